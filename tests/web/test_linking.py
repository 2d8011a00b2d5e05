"""The two scripts that the client's modules are joined into."""

import json
import re
import shutil
import subprocess
from graphlib import CycleError

import pytest

from service.web.files import FOLDER, read_client
from service.web.linking import Modules, Unlinkable
from tests.support.browser import IN_BROWSER

# Prints the modules whose strings and patterns TypeScript reads otherwise in a joined script.
_COMPARE = r"""
const ts = require("typescript");
const literals = (code) => {
    const found = [];
    const visit = (node) => {
        if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return;
        if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) found.push(node.text);
        ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile("module.js", code, ts.ScriptTarget.Latest));
    return found;
};
const { sources, joined } = JSON.parse(require("fs").readFileSync(0));
const own = (code) => JSON.stringify(literals(code).filter((text) => !(text in sources)));
console.log(JSON.stringify(Object.keys(joined).filter((name) => own(sources[name]) !== own(joined[name]))));
"""

ODD = r"""
const glob = ["/api/**", 'import("./a.js")', "import.meta.url"]; /** unsaid */
const help = `Say
  indented ${[1].map((n) => { return `${n / 2} // of \` 2`; })} /** and */
// more
import { it } from "./nowhere.js";
export const no = 1;`; // unsaid: "`
/* unsaid
import "./nowhere.js"; */
const quotes = /["'`/]\/*/.test(help) ? glob.length / 2 : (1 + 2)/3; // unsaid
function spaces() {
  return / \/\/ `/; // unsaid
}
"""


def scripts_of(first, **sources):
    modules = Modules({"loader.js": (FOLDER / "loader.js").read_text(), **sources})
    return modules.link(modules.needed_by(first), before_rest="count.js")


def parts_of(code, source_map):
    """Each module's lines, as the source map gives them."""
    lines = code.split("\n")
    for section in json.loads(source_map)["sections"]:
        start, mapped = section["offset"]["line"], section["map"]
        yield mapped["sources"][0], "\n".join(lines[start : start + mapped["mappings"].count(";") + 1])


def test_joining_keeps_every_line_and_changes_no_string():
    assets = {name: file.body.decode() for name, file in read_client().assets.items()}
    joined = {}
    for script in ("first.js", "rest.js"):
        joined.update(parts_of(assets[script], assets[f"{script}.map"]))
    sources = {name: assets[name] for name in joined}
    assert {"main.js", "pages/rules.js", "vendor/uqr.js"} < sources.keys()
    assert [name for name in joined if joined[name].count("\n") != sources[name].count("\n")] == []
    if not shutil.which("node"):
        pytest.skip("Node.js is not on PATH")

    sources["odd.js"] = ODD
    odd = scripts_of(["odd.js"], **{"odd.js": sources["odd.js"]})["first.js"]
    joined.update(parts_of(odd.code, odd.source_map))
    assert "unsaid" not in joined["odd.js"]
    sources["spoilt.js"], joined["spoilt.js"] = ODD, joined["odd.js"].replace("  indented", "indented")
    asked = json.dumps({"sources": sources, "joined": joined})
    answer = subprocess.check_output(["node", "-e", _COMPARE], input=asked, text=True, cwd=FOLDER.parents[1])
    assert json.loads(answer) == ["spoilt.js"]


@IN_BROWSER
async def test_joined_modules_behave_as_modules(visitors):
    sources = {
        "count.js": "export let count = 0;\nexport function raise() {\n  count++;\n}\n",
        "a/slow.js": 'export const { word = "late" } = await {};\nconst t = 1;\nexport { t as u };\n',
        "a/parts.js": "export const { a: named, ...others } = { a: 3, b: 4 };\n",
        "a/again.js": 'export { raise as bump } from "../count.js";\n',
        "never.js": 'throw new Error("ran unasked");\n',
        "a/late.js": """import {
  count, // It changes.
} from "../count.js";
import { bump } from "./again.js";
import * as slow from "./slow.js";
import { named, others } from "./parts.js";
const t = 2;
bump();
export const seen = [count, slow.word, slow.u, t, named, others.b, new URL(import.meta.url).pathname];
""",
        "start.js": 'import "./count.js";\nwindow.outcome = import("./a/late.js");\n',
    }
    scripts = {name: script.code for name, script in scripts_of(["start.js"], **sources).items()}
    assert ("never.js" in scripts["rest.js"], "count++" in scripts["rest.js"]) == (True, False)
    scripts["page"] = '<html data-start="start.js"><script type="module" src="first.js"></script>'

    async def serve(route):
        name = route.request.url.rpartition("/")[2]
        await route.fulfill(
            body=scripts[name], content_type="text/javascript" if "." in name else "text/html"
        )

    page = await visitors.arrive()
    await page.route("**/joined/*", serve)
    await page.goto("/joined/page")
    await page.wait_for_function("'outcome' in window")
    seen = await page.evaluate("outcome.then(({ seen }) => seen)")
    assert seen == [1, "late", 1, 2, 3, 4, "/joined/a/late.js"]

    # All modules see an exported variable, so one named `history` would hide the browser's from them.
    code = "".join(read_client().assets[name].body.decode() for name in ("first.js", "rest.js"))
    variables = re.findall(r"get (\w+)\(\){return \1}", code)
    assert "account" in variables
    assert await page.evaluate("names => names.filter(name => name in window)", variables) == []


def test_the_first_script_names_its_sections_outright_since_it_gets_no_others():
    code = read_client().assets["first.js"].body.decode()
    assert re.findall(r'(?<!function )\bphrases\((?!"[^"]+"\)).*', code) == []


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import { a } from "./none.js";', "b.js imports none.js, which does not exist"),
        ("export default 1;", "cannot be joined: export default 1;"),
        ('import a from "./a.js";', "cannot be joined: import a from"),
        ("export let count = 1;", "a.js and b.js both export a variable named count"),
        ('import { count as n } from "./a.js";', "b.js renames or passes on a variable of a.js"),
        ('export { count } from "./a.js";', "b.js renames or passes on a variable of a.js"),
        ('import { second } from "./a.js";', "b.js imports second, which a.js is not seen to export"),
        ("let n = 0;\nexport { n };", "b.js lists the variable n"),
        ("export let { n } = {};", "cannot be joined: export let"),
        ("export const { a: { b } } = {};", "cannot be joined: export const"),
        ('const icon = import.meta.resolve("./icon.svg");', "cannot be joined: import.meta.resolve"),
    ],
)
def test_what_cannot_be_joined_is_named(source, complaint):
    with pytest.raises(Unlinkable, match=complaint):
        scripts_of(
            [], **{"a.js": "export let count = 0;\nexport const first = 1, second = 2;", "b.js": source}
        )


def test_a_circle_of_imports_is_refused():
    with pytest.raises(CycleError, match=r"a\.js"):
        scripts_of([], **{"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'})

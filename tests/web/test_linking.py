"""The two scripts that the client's modules are joined into."""

import json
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

    sources["odd.js"] = 'const pattern = "/** and */";\n'
    odd = scripts_of(["odd.js"], **{"odd.js": sources["odd.js"]})["first.js"]
    joined.update(parts_of(odd.code, odd.source_map))
    asked = json.dumps({"sources": sources, "joined": joined})
    answer = subprocess.check_output(["node", "-e", _COMPARE], input=asked, text=True, cwd=FOLDER.parents[1])
    assert json.loads(answer) == ["odd.js"]


@IN_BROWSER
async def test_joined_modules_behave_as_modules(visitors):
    sources = {
        "count.js": "export let count = 0;\nexport function raise() {\n  count++;\n}\n",
        "a/slow.js": 'export const { word = "late" } = await {};\nconst t = 1;\nexport { t };\n',
        "a/again.js": 'export { raise as bump } from "../count.js";\n',
        "never.js": 'throw new Error("ran unasked");\n',
        "a/late.js": """import {
  count,
} from "../count.js";
import { bump } from "./again.js";
import * as slow from "./slow.js";
const t = 2;
bump();
export const seen = [count, slow.word, slow.t, t, new URL(import.meta.url).pathname];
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
    assert await page.evaluate("outcome.then(({ seen }) => seen)") == [1, "late", 1, 2, "/joined/a/late.js"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import { a } from "./none.js";', "b.js imports none.js, which does not exist"),
        ("export default 1;", "cannot be joined: export default 1;"),
        ('import a from "./a.js";', "cannot be joined: import a from"),
        ("export let count = 1;", "a.js and b.js both export a variable named count"),
        ('import { count as n } from "./a.js";', "b.js renames a variable of a.js"),
    ],
)
def test_what_cannot_be_joined_is_named(source, complaint):
    with pytest.raises(Unlinkable, match=complaint):
        scripts_of([], **{"a.js": "export let count = 0;", "b.js": source})


def test_a_circle_of_imports_is_refused():
    with pytest.raises(CycleError, match=r"a\.js"):
        scripts_of([], **{"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'})

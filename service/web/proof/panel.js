/** The Proof tab: one line on what is proved of a game, and beneath it all that was checked. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { icon } from "../frame/icons.js";
import { serverKey } from "./checks.js";
import { evidenceButton, howToVerify } from "./downloads.js";
import { isKeptForGood } from "./kept.js";
import { trust } from "./keys.js";
import { rememberedWitnesses } from "./witnesses.js";
import { inWords } from "./wording.js";

/** @typedef {import("./findings.js").Finding} Finding */
/** @typedef {import("./inspection.js").Inspection} Inspection */

const t = phrases("proof/panel");

const GROUPS = /** @type {const} */ ([
  ["fault", "warning"],
  ["notice", "flag"],
  ["sound", "check"],
  ["unchecked", "dash"],
]);

/** @type {(game: import("../game/live.js").LiveGame, inspection: Inspection) => { panel: HTMLElement, onopen(): void }} */
export function proofPanel(game, inspection) {
  const { id } = inspection;
  const [line, list, command] = [h("p.headline"), h("div.stack"), h("div.stack")];
  const panel = h(
    "div.stack.proof",
    { hidden: true },
    line,
    list,
    h("section.stack", h("h2", t("yourself")), h("p", t("replay")), evidenceButton(inspection), command),
  );

  function paint() {
    if (panel.hidden) return;
    const { findings, faults } = inspection;
    const text = headline(inspection);
    redraw(line, text, () => text);
    line.classList.toggle("fault", faults.length > 0);
    redraw(list, findings, () => [
      GROUPS.map(([state, mark]) => {
        const found = findings.filter((each) => each.state === state);
        const lines = new Set(found.map(({ claim, facts }) => inWords(claim, facts)));
        const items = [...lines].map((said) => h("li", icon(mark), h("span", said)));
        return items.length > 0 && h(`section.findings.${state}`, h("h2", t(state)), h("ul", items));
      }),
      !isKeptForGood(id) && h("p.refusal", t("unsaved")),
      faults.map(
        ({ claim, facts }) =>
          claim === "strangeKey" &&
          button(t("trust"), () => trustNewKey(`${facts?.key}`), { look: "danger" }),
      ),
    ]);
    const keys = rememberedWitnesses()?.map(({ key }) => key);
    redraw(command, keys ?? [], () => howToVerify(id, keys));
  }

  async function trustNewKey(/** @type {string} */ key) {
    if (!(await confirmed(t("trust"), t("onlyIf", { key }), t("trust"), "danger"))) return;
    trust(key);
    inspection.forgive(serverKey);
  }

  function onopen() {
    paint();
    inspection.examine();
    inspection.refresh();
  }

  inspection.addEventListener("change", paint);
  inspection.follow(game, () => !panel.hidden);
  return { panel, onopen };
}

/** Who signed, and who witnessed. A browser that can check neither has one whole sentence instead. */
function headline(/** @type {Inspection} */ { findings, faults, isUnanswered }) {
  if (faults.length > 0) return t("faulty");
  if (isUnanswered) return t("unanswered");
  const clauses = findings.filter(({ state }) => state === "summary");
  const [signed, witnessed] = clauses.map(({ claim, facts }) => inWords(claim, facts));
  if (witnessed) return t("headline", { signed, witnessed });
  return ["plainHttp", "oldBrowser"].includes(clauses[0]?.claim) ? signed : t("checking");
}

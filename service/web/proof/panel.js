/** Keeps checking a game, lists what was found, and raises the alarm over a fault. */
import { get, Problem } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { icon } from "../frame/icons.js";
import { examine } from "./checks.js";
import { recordButton, recordName } from "./downloads.js";
import { isKeptForGood, kept } from "./kept.js";
import { trust } from "./keys.js";
import { inWords } from "./wording.js";

/** @typedef {import("./checks.js").Finding} Finding */

const t = phrases("proof/panel");

const ICONS = /** @type {const} */ ({ fault: "warning", sound: "check", unchecked: "dash" });

export function proofPanel(/** @type {import("../game/live.js").LiveGame} */ game) {
  const { id } = game.view;
  const list = h("div.stack", h("p.muted", t("checking")));
  const alarm = h("div.alarm", { role: "alert" });
  /** @type {Pick<import("./checks.js").Exhibits, "record" | "kept"> | undefined} */
  let fetched;
  /** @type {Finding[]} A server that takes a lie back is not excused by it. */
  let faults = [];
  let queue = Promise.resolve();

  /** Each move is checked against the chain. The record, which costs the server more, is fetched when asked. */
  function check(afresh = false) {
    queue = queue.then(async () => paint(await findings(afresh)));
  }

  /** @returns {Promise<Finding[]>} */
  async function findings(/** @type {boolean} */ afresh) {
    try {
      const known = game.entries.length;
      if (afresh || !fetched) {
        fetched = { kept: kept(id), record: await get(`/games/${id}/record`) };
        const { length } = fetched.record.events;
        if (length < known) return [{ state: "fault", claim: "misplaced", facts: { seq: length + 1 } }];
      }
      return await examine({ ...fetched, view: game.view, seen: [...game.entries] });
    } catch (error) {
      return [
        error instanceof Problem
          ? { state: "unchecked", claim: "unfetched" }
          : { state: "fault", claim: "unreadable" },
      ];
    }
  }

  function paint(/** @type {Finding[]} */ found) {
    if (found.some(({ state }) => state === "fault")) faults = found.filter(({ state }) => state === "fault");
    const all = [...faults, ...found.filter(({ state }) => state !== "fault")];
    redraw(
      alarm,
      faults,
      () =>
        faults.length > 0 && [
          icon("warning"),
          h("p", h("b", t("alarm")), " ", inWords(faults[0].claim, faults[0].facts)),
        ],
    );
    redraw(list, all, () => [
      /** @type {const} */ (["fault", "sound", "unchecked"]).map((state) =>
        group(
          state,
          all.filter((each) => each.state === state),
        ),
      ),
      h("code.command", `vortejo verify ${recordName(id)}`),
      !isKeptForGood(id) && h("p.refusal", t("unsaved")),
      faults.some(({ claim }) => claim === "strangeKey") &&
        button(t("trust"), trustNewKey, { look: "danger" }),
    ]);
  }

  async function trustNewKey() {
    const key = fetched?.record.key ?? "";
    if (!(await confirmed(t("trust"), t("onlyIf", { key }), t("trust"), "danger"))) return;
    trust(key);
    faults = faults.filter(({ claim }) => claim !== "strangeKey");
    check();
  }

  const panel = h("div.stack", list, recordButton(id));
  game.addEventListener("caught-up", () => check(true));
  game.addEventListener("moved", () => check(game.isOver || !panel.hidden));
  return { panel, alarm, onopen: () => check(true) };
}

/** @type {(state: Finding["state"], findings: Finding[]) => Child} */
function group(state, findings) {
  const items = findings.map(({ claim, facts }) => h("li", icon(ICONS[state]), inWords(claim, facts)));
  return items.length > 0 && h(`section.findings.${state}`, h("h2", t(state)), h("ul", items));
}

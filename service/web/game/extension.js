/** Says that a deadline has been extended, and why. */
import { get } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explanation } from "../core/reconnection.js";
import { moment } from "../core/time.js";
import { whyMissing } from "../disputes/wording.js";
import { deadlineEvent } from "../proof/moves.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/extension");

/** The latest event that set the deadline, if it is an extension. */
export function presentExtension(/** @type {LiveGame} */ { entries }) {
  const set = deadlineEvent(entries);
  return set?.type === "DeadlineExtended" ? set : undefined;
}

/** @type {(game: LiveGame) => Child} */
export function extensionNote(game) {
  const extended = presentExtension(game);
  if (!extended) return null;
  const deadline = moment(extended.data.deadline);
  const why = (/** @type {Extension[]} */ all) =>
    all.filter(({ seq }) => seq === extended.seq).map(reasonFor);
  // Folded, so that a phone still has room for the rack and its buttons.
  return h("div.extension", { role: "status" }, folded(game, t("until", { deadline }), why));
}

/** @type {(game: LiveGame, count: number) => HTMLElement} Every extension that the game has had. */
export function extensionList(game, count) {
  const item = (/** @type {Extension} */ extension) =>
    h("li", h("p", t("until", { deadline: moment(extension.deadline) })), reasonFor(extension));
  return folded(game, t("all", { count }), (all) => h("ul.stack", all.map(item)));
}

const reasonFor = (/** @type {Extension} */ { reason }) =>
  h("small", { dir: "auto" }, reason.text ?? whyMissing(reason));

/** @type {(game: LiveGame, summary: string, draw: (all: Extension[]) => Child) => HTMLElement} It asks when unfolded. */
function folded({ path }, summary, draw) {
  const inside = h("div");
  const ontoggle = () =>
    details.open &&
    get(`${path}/extensions`).then(
      ({ extensions }) => fill(inside, draw(extensions)),
      (error) => fill(inside, h("p.refusal", explanation(error))),
    );
  const details = h("details", { ontoggle }, h("summary", summary), inside);
  return details;
}

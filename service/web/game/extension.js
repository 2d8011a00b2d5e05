/** Says that the present turn's deadline has been extended, and why. */
import { get, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/extension");

/** The latest event that set the deadline, if it is an extension. */
export function presentExtension(/** @type {LiveGame} */ { entries }) {
  const set = entries.findLast(({ event }) => ["TurnStarted", "DeadlineExtended"].includes(event.type));
  return set?.event.type === "DeadlineExtended" ? set.event : undefined;
}

/** @type {(game: LiveGame) => Child} */
export function extensionNote(game) {
  const extended = presentExtension(game);
  if (!extended) return null;
  const why = h("small", { dir: "auto" });
  get(`${game.path}/extensions`).then((/** @type {{ extensions: Extension[] }} */ { extensions }) => {
    fill(why, extensions.find(({ seq }) => seq === extended.seq)?.reason.text);
  }, tolerate);
  const deadline = moment(extended.data.deadline);
  // Folded, so that a phone still has room for the rack and its buttons.
  return h("div.extension", { role: "status" }, h("details", h("summary", t("until", { deadline })), why));
}

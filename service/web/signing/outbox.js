/** Keeps each action that this browser sends, so that it can send the same bytes again and look for them later. */
import { recall, remember } from "../core/storage.js";
import { canonical } from "../proof/bytes.js";
import { actionsBy, isMove, takesSignatures } from "./history.js";

/** @typedef {import("./history.js").Form} Form */
/**
 * @typedef {object} Sent
 * @property {Form} form
 * @property {number} seen The last event that the player had been shown.
 * @property {import("./history.js").Signed} [signed]
 * @property {number} [at] When it was last sent, by this device's clock.
 * @property {number} [stored] The event that its receipt names, once it has had its answer.
 */
/** @typedef {{ path: string, player: string, entries: Entry[] }} Party A player in a game, tournament or league. */

const nameFor = (/** @type {Omit<Party, "entries">} */ { path, player }) => `sent.${path}.${player}`;

/** @type {(party: Omit<Party, "entries">) => Sent[]} */
export const outboxOf = (party) => recall(nameFor(party)) ?? [];

/** @type {(party: Party, sent: Sent) => void} Puts it in, or in the place of its earlier state. */
export const keepSent = (party, sent) =>
  remember(nameFor(party), [...allBut(party, sent).filter((each) => !isSettled(party, each)), sent]);

/** @type {(party: Party, sent: Sent) => void} */
export const dropSent = (party, sent) => remember(nameFor(party), allBut(party, sent));

/** @type {(party: Party) => Sent[]} Those that have had no answer, and that the server could still store. */
export function unanswered(party) {
  const { entries, player } = party;
  const acted = actionsBy(entries, player).at(-1)?.seq ?? 0;
  const latest = (/** @type {string[]} */ ...types) =>
    entries.findLast(({ event }) => types.includes(event.type))?.event.seq ?? 0;
  const [ended, turn] = [latest("GameEnded", "GameCancelled", "SignUpOpened"), latest("TurnStarted")];
  const isTimely = (/** @type {Sent} */ { form, seen }) =>
    seen >= Math.max(acted, ended, isMove(form) ? turn : 0);
  return outboxOf(party).filter((sent) => !sent.stored && isTimely(sent));
}

/** @type {(party: Party, sent: Sent) => import("./history.js").Action | undefined} What the chain holds of it. */
export function recorded({ entries, player }, { form, seen, signed }) {
  const later = actionsBy(entries, player).filter(({ seq }) => seq > seen);
  if (signed) return later.find((action) => action.signed?.signature === signed.signature);
  // A swap's tiles may still be sealed.
  return later.slice(0, 1).find((action) => canonical({ ...form, ...action.form }) === canonical(form));
}

/** Whether the player chose the same, leaving aside the random bytes that each action is given. */
export function isSameChoice(/** @type {Form} */ one, /** @type {Form} */ other) {
  const [first, second] = [one, other].map((form) => canonical({ ...form, entropy: "", nonce: "" }));
  return first === second;
}

/** @type {(party: Party, sent: Sent) => Sent[]} */
const allBut = (party, { form, seen }) =>
  outboxOf(party).filter((each) => each.seen !== seen || canonical(each.form) !== canonical(form));

/**
 * Storage is small, and an answered move has no more to tell once the chain bears its signature.
 * @type {(party: Party, sent: Sent) => boolean}
 */
function isSettled(party, sent) {
  if (!sent.stored || !isMove(sent.form)) return false;
  return !takesSignatures(party.entries) || Boolean(sent.signed && recorded(party, sent));
}

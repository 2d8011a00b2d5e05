/** Draws what a player should know about their own seat or entry. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { lengthInWords, moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { canCheckSignatures } from "../proof/notes.js";
import { answer, examineSeat } from "./doubts.js";
import { historyOf } from "./history.js";
import { keyFor, shortName } from "./keyring.js";

/** @typedef {import("./outbox.js").Party} Party */
/** @typedef {{ inputs: unknown, draw: () => HTMLElement }} Note It is drawn again only if its inputs change. */

const t = phrases("signing/notes");
const deed = phrases("signing/deeds");

const MOST_LISTED = 3;

/** @type {(tone: "calm" | "grave", ...content: Child[]) => HTMLElement} */
export const seatNote = (tone, ...content) =>
  h(`div.seat-note.${tone}`, icon(tone === "calm" ? "key" : "warning"), h("div", content));

export function formInWords(/** @type {import("./history.js").Form} */ { type, tiles, seconds = 0, word }) {
  const laid = type === "place" ? /** @type {LaidTile[]} */ (tiles) : [];
  return deed.or(type, type, {
    letters: laid.map(({ letter }) => letter).join(" "),
    square: laid[0]?.square,
    time: lengthInWords(seconds),
    word,
  });
}

/** @type {(party: Party) => Promise<Note[]>} Says so if the seat is locked to a key that cannot sign here. */
export async function lockNotes({ entries, player }) {
  const lock = historyOf(entries).locks.get(player);
  if (!lock || (await keyFor(player, lock))) return [];
  const way = (await canCheckSignatures)
    ? [h("p", t("bring")), h("div.row", h("a.button.primary", { href: "/key" }, t("enter")))]
    : h("p", t("cannotSign"));
  return [{ inputs: lock, draw: () => seatNote("calm", h("b", t("locked", { key: shortName(lock) })), way) }];
}

/**
 * "Was this you?", and whatever the server left out of this device's own actions.
 * @param {Party} party
 * @param {(seq: number) => Child} remedy What the player can do about an action that was not theirs.
 * @param {() => void} onAnswer
 * @returns {Promise<Note[]>}
 */
export async function doubtNotes(party, remedy, onAnswer) {
  const { doubts, losses } = await examineSeat(party);

  function question(/** @type {import("./doubts.js").Doubt} */ doubt) {
    const { key, actions, isDenied } = doubt;
    /** @type {(label: string, wasMe: boolean) => HTMLElement} */
    const reply = (label, wasMe) =>
      button(label, () => {
        answer(party.player, doubt.marks, wasMe);
        onAnswer();
      });
    const facts = { count: actions.length, key: shortName(key ?? "") };
    const items = actions
      .slice(-MOST_LISTED)
      .map(({ form, seq }) => h("li", formInWords(form), " · ", moment(party.entries[seq - 1].event.at)));
    return seatNote(
      key && !isDenied ? "calm" : "grave",
      h("p", h("b", t(isDenied ? "denied" : "question")), " ", t(key ? "otherKey" : "unsigned", facts)),
      h("ul", items),
      isDenied
        ? [
            h("p", t("secure"), " ", h("a", { href: "/account" }, t("account"))),
            remedy(actions[actions.length - 1].seq),
            h("div.row", reply(t("afterAll"), true)),
          ]
        : [key && h("p", t("once")), h("div.row", reply(t("yes"), true), reply(t("no"), false))],
    );
  }

  return [
    ...losses.map((loss) => ({
      inputs: loss,
      draw: () => seatNote("grave", h("p", t(`${loss.lost}Lost`, { seq: loss.seq })), remedy(loss.seq)),
    })),
    ...doubts.map((doubt) => ({ inputs: [doubt.marks, doubt.isDenied], draw: () => question(doubt) })),
  ];
}

/** Checks the visitor's entry to a tournament against its events, and says what they should know. */
import { tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { droppedLockNotes } from "../leagues/carried-lock.js";
import { partyAt } from "../signing/actions.js";
import { fetchLostReceipts } from "../signing/delivery.js";
import { doubtNotes, lockNotes, seatNote } from "../signing/notes.js";
import { outboxOf } from "../signing/outbox.js";
import { gamesWithoutLock } from "../signing/paired-seats.js";

const t = phrases("tournaments/entry-warning");

/** @type {(path: string) => { element: HTMLElement, follow(tournament: Tournament): void }} */
export function entryWarning(path) {
  const element = h("div.seat-notes", { role: "status" });
  const player = account?.player.id ?? "";
  let followed = "";

  /** The record can be long, so it is read only for someone who has entered, and when their part changes. */
  function follow(/** @type {Tournament} */ { format, status, entrants, rounds }) {
    const part = entrants.find((entrant) => entrant.player.id === player)?.status;
    const sent = outboxOf({ path, player });
    const matters = (format > 1 && part) || sent.some(({ signed, stored }) => signed || !stored);
    const state = JSON.stringify([part, sent, rounds.map(({ tables }) => tables.length)]);
    if (!matters || state === followed) return;
    followed = state;
    const mayLeave = part === "active" && (status === "open" || status === "playing");
    check(mayLeave).catch((error) => {
      followed = "";
      tolerate(error);
    });
  }

  async function check(/** @type {boolean} */ mayLeave) {
    const mine = followed;
    const party = await partyAt(path, player);
    await fetchLostReceipts(party);
    const others = [
      ...(await droppedLockNotes(party)),
      ...(await gamesWithoutLock(party)).map(unlocked),
      ...(mayLeave ? await lockNotes(party) : []),
    ];

    async function paint() {
      const notes = [...(await doubtNotes(party, () => h("p", t("remedy")), paint)), ...others];
      if (mine === followed) redraw(element, notes, () => notes.map((note) => note.draw()));
    }
    await paint();
  }
  return { element, follow };
}

/** @type {(game: string) => import("../signing/notes.js").Note} */
const unlocked = (game) => ({
  inputs: game,
  draw: () => seatNote("grave", h("p", t("unlocked"), " ", h("a", { href: `/games/${game}` }, t("open")))),
});

/** Checks the visitor's sign-ups against the league's events, and says what they should know. */
import { tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { account } from "../core/session.js";
import { partyAt } from "../signing/actions.js";
import { fetchLostReceipts } from "../signing/delivery.js";
import { doubtNotes, lockNotes } from "../signing/notes.js";
import { outboxOf } from "../signing/outbox.js";
import { droppedLockNotes, remedy } from "./carried-lock.js";
import { isMe, ownDivision, pathOf } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @type {(league: import("./scene.js").League) => { element: HTMLElement, follow(scene: Scene): void }} */
export function signUpWarning(league) {
  const element = h("div.seat-notes", { role: "status" });
  const [path, player] = [pathOf(league), account?.player.id ?? ""];
  let followed = "";

  /** The record is read only for someone who has a part in it, and again when that part changes. */
  function follow(/** @type {Scene} */ { league: { sign_ups }, latest }) {
    const [isSignedUp, division] = [sign_ups.some(isMe), ownDivision(latest)?.tournament];
    const sent = outboxOf({ path, player });
    const state = JSON.stringify([isSignedUp, division, sent]);
    if (state === followed || !(isSignedUp || division || sent.length > 0)) return;
    followed = state;
    check(state, isSignedUp, division).catch((error) => {
      followed = "";
      tolerate(error);
    });
  }

  /** @type {(state: string, isSignedUp: boolean, division?: string) => Promise<void>} */
  async function check(state, isSignedUp, division) {
    const party = await partyAt(path, player);
    await fetchLostReceipts(party);
    const others = isSignedUp ? await lockNotes(party) : [];
    const entry = division && (await partyAt(`/tournaments/${division}`, player));
    if (entry) others.push(...(await droppedLockNotes(entry, party.entries)));

    async function paint() {
      const notes = [...(await doubtNotes(party, remedy, paint)), ...others];
      if (state === followed) redraw(element, notes, () => notes.map(({ draw }) => draw()));
    }
    await paint();
  }
  return { element, follow };
}

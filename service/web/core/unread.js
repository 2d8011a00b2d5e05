/** Counts the unread notices. One about the page in view has been seen, and does not count. */
import { get, post, tolerate } from "./api.js";
import { router } from "./router.js";
import { account } from "./session.js";
import { me, waiting } from "./waiting.js";

/** Fires `change` when `unread` has been counted again. */
export const inbox = new EventTarget();

export let unread = 0;

/** The feed says nothing of rounds, disputes or time that runs short. */
const RECOUNT_MS = 60_000;
const RECENT = 10;
/** All that the server counts. One act of an arbiter can bring a player that many. */
const COUNTED = 100;

let asked = 0;
let hasJustArrived = false;

export function watchUnread() {
  const again = () => !document.hidden && countUnread();
  waiting.addEventListener("change", () => (me ? again() : publish(0)));
  router.addEventListener("arrive", () => {
    hasJustArrived = true;
    if (me) again();
  });
  setInterval(again, RECOUNT_MS);
}

export async function countUnread() {
  const mine = ++asked;
  // Only these two always show what is new. Elsewhere, what was there on arrival counts as seen.
  const isLive = /^\/(games|tournaments)\//.test(location.pathname);
  const limit = hasJustArrived && location.pathname.startsWith("/disputes/") ? COUNTED : RECENT;
  /** @type {{ notices: Notice[], unread: number } | null | undefined} */
  const found = account && (await get(`/me/notices?kinds=all&limit=${limit}`).catch(tolerate));
  if (!found || !account || mine !== asked) return;
  const here = found.notices.filter((notice) => !notice.read && shownAt(notice) === location.pathname);
  const seen = isLive || hasJustArrived ? here : [];
  publish(Math.max(0, found.unread - seen.length));
  // A reminder goes when its move is made, so marking it would only add a write to every turn.
  const ids = seen.filter((notice) => !notice.reminder).map(({ id }) => id);
  if (ids.length) await post("/me/notices/read", { ids }).catch(tolerate);
  if (mine === asked) hasJustArrived = false;
}

/** A game's page shows neither a moderator's reason nor what came of a report. */
export const shownAt = (/** @type {Notice} */ { kind, page }) => (kind === "moderation" ? "/inbox" : page);

function publish(/** @type {number} */ count) {
  unread = count;
  inbox.dispatchEvent(new Event("change"));
}

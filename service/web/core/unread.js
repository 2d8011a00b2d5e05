/** Counts the unread notices. One about the page in view has been seen, and does not count. */
import { get, post, tolerate } from "./api.js";
import { router } from "./router.js";
import { account } from "./session.js";
import { me, waiting } from "./waiting.js";

/** Fires `change` when `unread` has been counted again. */
export const inbox = new EventTarget();

export let unread = 0;

/** The feed says nothing of tournaments, disputes or time that runs short. */
const RECOUNT_MS = 60_000;

let asked = 0;

export function watchUnread() {
  const again = () => !document.hidden && countUnread();
  waiting.addEventListener("change", () => (me ? again() : publish(0)));
  router.addEventListener("arrive", () => me && again());
  setInterval(again, RECOUNT_MS);
}

export async function countUnread() {
  const mine = ++asked;
  /** @type {{ notices: Notice[], unread: number } | null | undefined} */
  const found = account && (await get("/me/notices?kinds=all&limit=10").catch(tolerate));
  if (!found || !account || mine !== asked) return;
  const seen = found.notices.filter((notice) => !notice.read && notice.path === location.pathname);
  publish(Math.max(0, found.unread - seen.length));
  // A reminder goes when its move is made, so marking it would only add a write to every turn.
  const ids = seen.filter((notice) => !notice.reminder).map(({ id }) => id);
  if (ids.length) await post("/me/notices/read", { ids }).catch(tolerate);
}

function publish(/** @type {number} */ count) {
  unread = count;
  inbox.dispatchEvent(new Event("change"));
}

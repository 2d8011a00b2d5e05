/** Counts what waits for the signed-in player as an arbiter and as a moderator. */
import { get, tolerate } from "./api.js";
import { router } from "./router.js";
import { account, session } from "./session.js";

/** Fires `change` when `duties` has been counted again. */
export const desk = new EventTarget();

/** @type {Duties | null} A count is null without its role. */
export let duties = null;

export const isArbiter = () => typeof duties?.disputes === "number";

export const isModerator = () => typeof duties?.reports === "number";

const RECOUNT_MS = 60_000;

let asked = 0;

export function watchDuties() {
  const again = () => !document.hidden && countDuties();
  session.addEventListener("change", () => {
    publish(null);
    countDuties();
  });
  // Most players have no role, and are not worth a request on every page.
  router.addEventListener("arrive", () => (isArbiter() || isModerator()) && again());
  document.addEventListener("visibilitychange", again);
  setInterval(again, RECOUNT_MS);
  countDuties();
}

/** @returns {Promise<Duties | null>} The last count, if the server cannot be asked. */
export async function countDuties() {
  const [mine, asker] = [++asked, account];
  /** @type {Duties | null | undefined} */
  const found = asker && (await get("/me/duties").catch(tolerate));
  if (!found || asker !== account) return duties;
  if (mine === asked) publish(found);
  return found;
}

function publish(/** @type {Duties | null} */ next) {
  duties = next;
  desk.dispatchEvent(new Event("change"));
}

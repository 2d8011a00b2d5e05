/** What an installed app does beyond a page: it keeps itself for later, stays current, and wears a badge. */
import { watchRelease } from "../core/release.js";
import { router } from "../core/router.js";
import { account } from "../core/session.js";
import { me, waiting } from "../core/waiting.js";
import { registration } from "../core/worker.js";

export function startApp() {
  // The worker's downloads would otherwise hold up the first page.
  router.addEventListener("arrive", registration, { once: true });
  waiting.addEventListener("change", showBadge);
  watchRelease();
}

function showBadge() {
  if (account && !me) return;
  const count = me ? me.games.length + me.invitations.length : 0;
  // Only an installed app may have one, and some systems refuse it even then.
  navigator.setAppBadge?.(count).catch(() => {});
}

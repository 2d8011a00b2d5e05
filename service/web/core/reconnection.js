/** Notices that a server which could not be reached answers again, so that no page goes on saying that it cannot. */
import { get, Problem, tolerate } from "./api.js";
import { phrases } from "./language.js";
import { explain } from "./refusals.js";

const t = phrases("core/reconnection");

const RETRY_MS = 10_000;
/** A short answer that needs no token. Unlike `/healthz`, `vortejo open` relays it. */
const PROBE = "/sign-up";

/** As `explain`, for a refusal that stays on the page. */
export function explanation(/** @type {unknown} */ error) {
  const text = new Text(explain(error));
  onceReachable(error, text, () => (text.data = t("back")));
  return text;
}

/** @type {(error: unknown, shown: Node, then: () => unknown) => Promise<void>} It asks only while `shown` is on the page. */
export async function onceReachable(error, shown, then) {
  if (!(error instanceof Problem && error.code === "unreachable")) return;
  do await nextChance();
  while (shown.isConnected && (document.hidden || !(await get(PROBE).catch(tolerate))));
  if (shown.isConnected) then();
}

/** The device tells of its own connection's return, but not of the server's. */
async function nextChance() {
  const waiting = new AbortController();
  await new Promise((resolve) => {
    addEventListener("online", resolve, { signal: waiting.signal });
    setTimeout(resolve, RETRY_MS);
  });
  waiting.abort();
}

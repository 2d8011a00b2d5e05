/** Follows what waits for the signed-in player: their turns and their invitations. */
import { get, request, tolerate } from "./api.js";
import { account, session, setAccount } from "./session.js";
import { pause } from "./time.js";

/** Fires `change` when `me` has been read again, and `words` when there is news of a request for a word. */
export const waiting = new EventTarget();

/** @type {Me | null} */
export let me = null;

let following = new AbortController();
let asked = 0;

export function watchWaiting() {
  session.addEventListener("change", () => {
    publish(null);
    restart();
  });
  document.addEventListener("visibilitychange", restart);
  restart();
}

export async function refreshWaiting() {
  const mine = ++asked;
  const answer = account && (await get("/me").catch(tolerate));
  if (!answer || !account || mine !== asked) return;
  // The account may have been renamed, or declared a bot on another device.
  if (answer.player.id === account.player.id) setAccount({ ...account, player: answer.player });
  publish(answer);
}

function publish(/** @type {Me | null} */ next) {
  me = next;
  waiting.dispatchEvent(new Event("change"));
}

/** A browser has only six connections to a server, so a hidden tab gives its own up. */
function restart() {
  following.abort();
  following = new AbortController();
  if (account && !document.hidden) follow(following.signal);
}

async function follow(/** @type {AbortSignal} */ signal) {
  for (let failures = 0; !signal.aborted; failures++) {
    refreshWaiting();
    const response = await request("GET", "/me/feed", { signal }).catch(tolerate);
    const reader = response?.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    while (reader) {
      const lines = await reader.read().then(
        ({ value }) => value,
        () => undefined,
      );
      if (lines === undefined) break;
      failures = 0;
      const text = unfinished + lines;
      unfinished = text.slice(text.lastIndexOf("\n") + 1);
      if (text.includes('{"type":"word_request"')) waiting.dispatchEvent(new Event("words"));
      if (lines.replaceAll('{"type":"keep-alive"}', "").trim()) await refreshWaiting();
    }
    await pause(Math.min(30_000, 2000 * 2 ** failures));
  }
}

/** Keeps a page of lists up to date for as long as it is in view. */
import { tolerate } from "./api.js";
import { me, waiting } from "./waiting.js";

const REFRESH_MS = 10_000;

/** @type {(refresh: () => Promise<unknown>, signal: AbortSignal) => void} */
export function keepFresh(refresh, signal) {
  const again = () => !document.hidden && refresh().catch(tolerate);
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : again()), REFRESH_MS);
  waiting.addEventListener("change", () => me && again(), { signal });
  document.addEventListener("visibilitychange", again, { signal });
}

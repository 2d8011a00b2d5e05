/** Notices that the server has another release than this page, and loads that one. */
import { areDraftsSaved } from "./drafts.js";
import { router } from "./router.js";

const CHECK_MS = 60_000;

let isStale = false;

export function watchRelease() {
  router.addEventListener("leave", () => isStale && location.reload());
  for (const news of ["visibilitychange", "online"]) addEventListener(news, check);
  setInterval(check, CHECK_MS);
}

/** A server has the files of its own release alone. With no answer, nothing is known. */
async function check() {
  if (document.hidden) return;
  const own = new URL("../icon.svg", import.meta.url);
  const answer = await fetch(own, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  isStale = answer?.status === 404;
  if (isStale && !wouldLoseWork()) location.reload();
}

/** Then the new release waits for the next page, or the next check. */
function wouldLoseWork() {
  /** @type {NodeListOf<HTMLInputElement | HTMLTextAreaElement>} */
  const fields = document.querySelectorAll(":is(input, textarea):read-write");
  const isTypedIn = [...fields].some((field) => field.value !== field.defaultValue);
  const isTicked = document.querySelector("form input:is(:checked:not([checked]), [checked]:not(:checked))");
  return Boolean(
    isTypedIn || isTicked || !areDraftsSaved() || document.querySelector("dialog[open], :active"),
  );
}

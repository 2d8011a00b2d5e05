/** The page that the service worker shows when the server cannot be reached. It only reads, and waits. */
import { h } from "../core/dom.js";
import { language, phrases } from "../core/language.js";
import { pause } from "../core/time.js";
import "../frame/theme.js";
import { lastSeenGames } from "./last-seen.js";

const RETRY_MS = 5000;
const PATIENCE_MS = 30_000;

const t = phrases("offline/main");

const logo = new URL("../icon.svg", import.meta.url);
document.documentElement.lang = language;
document.title = `${t("title")} · Vortejo`;
document.body.append(
  h("header.top", h("span.brand", h("img", { src: logo.href, alt: "", width: 28, height: 28 }), "Vortejo")),
  h(
    "main",
    h(
      "div.page.failure",
      h("h1", t("title")),
      h("p.muted", t("lead")),
      h("button.button", { type: "button", onclick: () => location.reload() }, t("again")),
      lastSeenGames(),
    ),
  ),
);

/** It asks for this very page, since another might answer while this one does not, and reloads would never end. */
async function reloadIfBack() {
  if (document.hidden) return;
  const asked = { method: "HEAD", signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch(location.href, { ...asked, cache: "no-store" }).catch(() => undefined);
  if (answer && answer.status < 500) location.reload();
}

async function keepTrying() {
  for (;;) {
    await pause(RETRY_MS);
    await reloadIfBack();
  }
}

// A phone that wakes may be back in reach, and its timers have slept.
for (const news of ["online", "visibilitychange"]) addEventListener(news, reloadIfBack);
keepTrying();

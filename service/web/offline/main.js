/** The page that the service worker shows when the server cannot be reached. It only reads, and waits. */
import { h } from "../core/dom.js";
import { language, phrases } from "../core/language.js";
import { pause } from "../core/time.js";
import "../frame/theme.js";
import { lastSeenGames } from "./last-seen.js";

const RETRY_MS = 5000;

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

/** The worker lets this request through to the server, whatever release that now has. */
async function reloadIfBack() {
  const asked = { method: "HEAD", signal: AbortSignal.timeout(RETRY_MS) };
  const answer = await fetch("/", { ...asked, cache: "no-store" }).catch(() => undefined);
  if (answer?.ok) location.reload();
}

async function keepTrying() {
  for (;;) {
    await pause(RETRY_MS);
    if (!document.hidden) await reloadIfBack();
  }
}

addEventListener("online", reloadIfBack);
keepTrying();

/** Starts a page under /embed, which other sites may frame. It only reads, and has no router and no session. */
import { Problem } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { language, phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { watchRelease } from "../core/release.js";
import { setTitle } from "../core/router.js";
import { SERVER } from "../core/server.js";
import { notFound } from "../frame/failure.js";
import { notices } from "../frame/notices.js";
import "../frame/theme.js";
import { embeddedGame } from "./game.js";
import { embeddedSeason, embeddedTournament } from "./standings.js";

const t = phrases("embed/main");

const RETRY_MS = 5000;

const path = location.pathname.replace(/^\/embed/, "").replace(/\/$/, "");
const main = h("main");

/** @type {(signal: AbortSignal, fail: (error: unknown) => void) => Promise<Page>} */
async function load(signal, fail) {
  const [, kind, id, season] = /^\/([a-z]+)\/([\w-]+)(?:\/([1-9]\d{0,5}))?$/.exec(path) ?? [];
  if (kind === "games" && !season) return embeddedGame(id, signal, fail);
  if (kind === "tournaments" && !season) return embeddedTournament(id, signal);
  if (kind === "leagues") return embeddedSeason(id, season ? Number(season) : null, signal);
  throw notFound();
}

function show() {
  const visit = new AbortController();

  /** Nobody reloads a frame, so it tries again by itself. */
  function fail(/** @type {unknown} */ error) {
    visit.abort();
    if (!(error instanceof Problem)) throw error;
    fill(main, h("p.trouble", { role: "status" }, error.status === 404 ? t("missing") : explain(error)));
    if (error.isPassing || error.status === 429) setTimeout(show, RETRY_MS);
  }

  load(visit.signal, fail).then(({ title, content }) => {
    setTitle(title);
    fill(main, content);
  }, fail);
}

document.documentElement.lang = language;
// No other page of ours can be shown in a frame, so every link opens a new tab.
document.head.append(h("base", { target: "_blank" }));
document.body.classList.add("embedded");
document.body.append(main, h("footer", h("a", { href: SERVER + path }, t("open"))), notices);
show();
watchRelease();

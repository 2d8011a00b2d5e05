/** One league's page, which keeps itself up to date. */
import { catalogue } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { follow } from "../core/following.js";
import { phrases, readable } from "../core/language.js";
import { keepingFocus } from "../frame/focus.js";
import { shareButton } from "../sharing/dialog.js";
import { announcements } from "../talk/announcements.js";
import { description, download, promotionRules, terms } from "./about.js";
import { comingLineups } from "./lineups.js";
import { organiserPanel, toolsOpen } from "./organiser.js";
import { pathOf, readScene, yetToSignUp } from "./scene.js";
import { seasonTables } from "./season.js";
import { isOverdue, signUpCard } from "./sign-up.js";
import { signUpWarning } from "./sign-up-warning.js";
import { status } from "./status.js";

const t = phrases("leagues/screen");

/** @type {(id: string, season: number | null, signal: AbortSignal) => Promise<Page>} */
export async function screen(id, season, signal) {
  await catalogue();
  const { scene, act } = await follow(
    () => readScene(id, season),
    signal,
    () => keepingFocus(content, paint),
  );
  const first = scene().league;
  const [news, coming, about, tables, people, desk, facts] = Array.from({ length: 7 }, () => h("div.column"));
  const warning = signUpWarning(first);
  const announced = announcements(`/leagues/${first.id}`, signal);
  const shortcut = h("a.to-tools", { href: "#tools" }, t("tools"));
  const share = shareButton(pathOf(first) + (season ? `/${season}` : ""), first.name);
  desk.id = "tools";
  const today = [news, announced.element, coming, about];
  // Whoever asks for a past season has come for its tables.
  const main = season && season < first.season ? [tables, today] : [today, tables];
  const content = h(
    "div.page.league",
    h("div", h("h1", h("bdi", readable(first.name))), shortcut),
    h(
      "div.with-aside",
      h("div.column", warning.element, main, people),
      h("div.column", desk, promotionRules(first), facts, download(first), share),
    ),
  );

  function paint() {
    const present = scene();
    const { league, own, latest, shown } = present;
    const { next, sign_ups, invited, barred, organiser } = league;
    const isOrganiser = Boolean(own?.may.includes("describe"));
    const tools = toolsOpen(present);
    shortcut.hidden = tools.length === 0;
    warning.follow(present);
    announced.follow(own);
    redraw(news, [latest, !next], () => status(present));
    redraw(coming, [next, sign_ups, invited, own, isOverdue(present)], () => signUpCard(present, act));
    redraw(about, [league.description, organiser], () => description(league));
    redraw(
      tables,
      [shown, league.season, !next, isOrganiser],
      () => shown && seasonTables(league, shown, isOrganiser),
    );
    redraw(people, [next, sign_ups, invited, barred, own, yetToSignUp(present)], () =>
      comingLineups(present),
    );
    redraw(desk, tools, () => organiserPanel(present, act));
    redraw(facts, [organiser, league.co_organisers], () => terms(league));
  }

  paint();
  return { title: readable(first.name), content };
}

/** /inbox: the turns that wait, then all else that has happened. */
import { post, tolerate } from "../core/api.js";
import { catalogue, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { isolated, listOf, phrases, readable } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { show } from "../core/router.js";
import { account } from "../core/session.js";
import { countdown, lengthInWords, moment } from "../core/time.js";
import { countUnread, shownAt } from "../core/unread.js";
import { button } from "../frame/button.js";
import { paged } from "../frame/paged.js";
import { signInFirst } from "../frame/sign-in.js";
import { shortName } from "../signing/keyring.js";

const t = phrases("pages/inbox");
const sentence = phrases("notices");

const MOST_NAMED = 12;

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  if (!account) return signInFirst(t("title"));
  await catalogue();
  const readAll = button(t("readAll"), async () => {
    await post("/me/notices/read?kinds=all");
    await show();
    document.querySelector("main")?.focus();
  });
  /** @type {Set<string>} Opening the inbox reads those that have no other page. They stand out until it is left. */
  const readHere = new Set();

  /** @type {(listed: Notice[], pages: { unread: number }[]) => Child} */
  function draw(listed, [{ unread }]) {
    for (const notice of listed) if (!notice.read && shownAt(notice) === "/inbox") readHere.add(notice.id);
    const notices = listed.map((notice) => (readHere.has(notice.id) ? { ...notice, read: false } : notice));
    readAll.hidden = unread === 0 && notices.every(({ read }) => read);
    if (readAll.isConnected) countUnread();
    return notices.length ? h("ul.list.card.inbox", notices.map(row)) : h("p.empty", t("empty"));
  }
  const content = h(
    "div.page.narrow",
    h("div.heading.wrapping", h("h1", t("title")), readAll),
    await paged("/me/notices?kinds=all&limit=30", "notices", draw, null, signal),
    h("div.ways", h("a", { href: "/account" }, t("mail"))),
  );
  return { title: t("title"), content };
}

function row(/** @type {Notice} */ notice) {
  const onclick = () =>
    notice.read || post("/me/notices/read", { ids: [notice.id] }).then(countUnread, tolerate);
  const news = [!notice.read && h("span.spoken", t("unread")), headline(notice)];
  const when =
    notice.reminder && notice.deadline ? [t("left"), countdown(notice.deadline)] : moment(notice.at);
  return h(
    notice.read ? "li" : "li.unread",
    h(
      "div.about",
      notice.page === location.pathname ? h("p", news) : h("a.cover", { href: notice.page, onclick }, news),
      notice.result && h("p", presentResult(notice.result)),
      Boolean(notice.playing) && h("p", t("playing", { count: notice.playing ?? 0 })),
      notice.reason && h("small", { dir: "auto" }, readable(notice.reason)),
      notice.game &&
        notice.title &&
        h("small", t("inRound", { title: titleOf(notice), round: notice.round ?? 0 })),
      h("small", notice.ruleset && [rulesetTitle(notice.ruleset), " · "], when),
    ),
  );
}

function headline(/** @type {Notice} */ notice) {
  const people = someOf(notice.people.map(nameOf));
  const facts = {
    people,
    subject: notice.about ? t(`about.${notice.about}`, { people }) : "",
    by: notice.by ? nameOf(notice.by) : "",
    title: titleOf(notice),
    starts: notice.starts ? moment(notice.starts) : "",
    time: notice.seconds ? lengthInWords(notice.seconds) : "",
    round: notice.round ?? "",
    place: notice.place ?? "",
    entrants: notice.entrants ?? "",
    season: notice.season ?? "",
    division: notice.division ?? "",
    deadline: notice.deadline ? moment(notice.deadline) : "",
    key: shortName(notice.key ?? ""),
    name: isolated(notice.name ?? ""),
    word: notice.word ?? "",
    ...notice.tally,
  };
  // An ending that has since been ruled on is told without its outcome.
  const outcome = notice.result?.ruled_since ? null : notice.outcome;
  const variant = notice.first_key
    ? "first"
    : notice.lapsed
      ? "lapsed"
      : (notice.news ?? notice.act ?? outcome);
  const plain = sentence.or(notice.kind, notice.present_text, facts);
  return sentence.or(`${notice.kind}.${variant}`, plain, facts);
}

/** The divisions of a league all have its name. */
function titleOf(/** @type {Notice} */ { title, tournament, season, division }) {
  const name = isolated(title ?? "");
  return tournament && season && division ? t("division", { name, season, division }) : name;
}

function someOf(/** @type {string[]} */ names) {
  if (names.length <= MOST_NAMED) return listOf(names);
  return listOf([...names.slice(0, MOST_NAMED - 1), t("others", { count: names.length - MOST_NAMED + 1 })]);
}

function presentResult(/** @type {Api["NoticeResult"]} */ { winners, ruled_since }) {
  const names = listOf(winners.map(nameOf));
  const result = winners.length ? t(winners.length > 1 ? "share" : "wins", { names }) : t("void");
  return t(ruled_since ? "ruledSince" : "present", { result });
}

/** /inbox: the turns that wait, then all else that has happened. */
import { post, tolerate } from "../core/api.js";
import { catalogue, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { isolated, listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { show } from "../core/router.js";
import { account } from "../core/session.js";
import { countdown, moment } from "../core/time.js";
import { countUnread } from "../core/unread.js";
import { button } from "../frame/button.js";
import { paged } from "../frame/paged.js";
import { signInFirst } from "../frame/sign-in.js";
import { shortName } from "../signing/keyring.js";

const t = phrases("pages/inbox");
const sentence = phrases("notices");

/** @returns {Promise<Page>} */
export async function page() {
  if (!account) return signInFirst(t("title"));
  await catalogue();
  const readAll = button(t("readAll"), async () => {
    await post("/me/notices/read?kinds=all");
    await show();
    document.querySelector("main")?.focus();
  });
  readAll.hidden = true;

  function draw(/** @type {Notice[]} */ notices) {
    readAll.hidden = notices.every(({ read }) => read);
    return h("ul.list.card.inbox", notices.map(row));
  }
  const content = h(
    "div.page.narrow",
    h("div.heading.wrapping", h("h1", t("title")), readAll),
    await paged("/me/notices?kinds=all&limit=30", "notices", draw, t("empty")),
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
      notice.reason && h("small", { dir: "auto" }, notice.reason),
      h("small", notice.ruleset && [rulesetTitle(notice.ruleset), " · "], when),
    ),
  );
}

function headline(/** @type {Notice} */ notice) {
  const people = listOf(notice.people.map(nameOf));
  const facts = {
    people,
    subject: notice.about ? t(`about.${notice.about}`, { people }) : "",
    by: notice.by ? nameOf(notice.by) : "",
    title: isolated(notice.title ?? ""),
    deadline: notice.deadline ? moment(notice.deadline) : "",
    key: shortName(notice.key ?? ""),
    name: isolated(notice.name ?? ""),
  };
  // An ending that has since been ruled on is told without its outcome.
  const outcome = notice.result?.ruled_since ? null : notice.outcome;
  const variant = notice.first_key ? "first" : (notice.act ?? outcome);
  const plain = sentence.or(notice.kind, notice.present_text, facts);
  return sentence.or(`${notice.kind}.${variant}`, plain, facts);
}

function presentResult(/** @type {Api["NoticeResult"]} */ { winners, ruled_since }) {
  const names = listOf(winners.map(nameOf));
  const result = winners.length ? t(winners.length > 1 ? "share" : "wins", { names }) : t("void");
  return t(ruled_since ? "ruledSince" : "present", { result });
}

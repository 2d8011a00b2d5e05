/** /inbox: the turns that wait, then all else that has happened. */
import { post, tolerate } from "../core/api.js";
import { rulesetTitle } from "../core/catalogue.js";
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

const t = phrases({
  title: ["Inbox", "Sciigoj"],
  empty: [
    "Nothing yet. Your turns, invitations and results will come here.",
    "Ankoraŭ nenio. Viaj vicoj, invitoj kaj rezultoj aperos ĉi tie.",
  ],
  readAll: ["Mark all as read", "Marki ĉiujn legitaj"],
  unread: ["Unread: ", "Nelegita: "],
  left: ["Time left: ", "Restas: "],
  mail: ["Mail settings", "Retpoŝtaj agordoj"],
  your_turn: ["It is your turn against {people}", "Estas via vico kontraŭ {people}"],
  time_short: ["Your time against {people} is running out", "Via tempo kontraŭ {people} elĉerpiĝas"],
  invited: ["{people} invites you to a game", "{people} invitas vin al ludo"],
  tournament_invited: [
    "{people} invites you to the tournament {title}",
    "{people} invitas vin al la turniro {title}",
  ],
  dispute_opened: ["A game with {people} is disputed", "Estas protesto pri ludo kun {people}"],
  won: ["You won against {people}", "Vi venkis kontraŭ {people}"],
  drawn: [
    "You share first place in your game with {people}",
    "Vi dividas la unuan lokon en via ludo kun {people}",
  ],
  lost: ["You lost your game with {people}", "Vi malvenkis en via ludo kun {people}"],
  stands: ["Ruled: your result against {people} stands", "Decidite: via rezulto kontraŭ {people} restas"],
  changed: [
    "Ruled: your result against {people} is changed",
    "Decidite: via rezulto kontraŭ {people} ŝanĝiĝis",
  ],
  void: ["Ruled: your game with {people} is void", "Decidite: via ludo kun {people} estas senvalida"],
});

/** @returns {Promise<Page>} */
export async function page() {
  if (!account) return signInFirst(t("title"));
  const readAll = button(t("readAll"), async () => {
    await post("/me/notices/read");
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
    await paged("/me/notices?limit=30", "notices", draw, t("empty")),
    h("div.ways", h("a", { href: "/account" }, t("mail"))),
  );
  return { title: t("title"), content };
}

function row(/** @type {Notice} */ notice) {
  const facts = { people: listOf(notice.people.map(nameOf)), title: isolated(notice.title ?? "") };
  const onclick = () =>
    notice.read || post("/me/notices/read", { ids: [notice.id] }).then(countUnread, tolerate);
  const link = h(
    "a.cover",
    { href: notice.path, onclick },
    !notice.read && h("span.spoken", t("unread")),
    t.or(notice.outcome ?? notice.kind, notice.text, facts),
  );
  const when = notice.deadline ? [t("left"), countdown(notice.deadline)] : moment(notice.at);
  return h(
    notice.read ? "li" : "li.unread",
    h("div.about", link, h("small", rulesetTitle(notice.ruleset), " · ", when)),
  );
}

/** The bar at the top of every page. */
import { h, redraw } from "../core/dom.js";
import { desk, duties, watchDuties } from "../core/duties.js";
import { phrases } from "../core/language.js";
import { profilePath } from "../core/players.js";
import { router } from "../core/router.js";
import { account } from "../core/session.js";
import { inbox, unread, watchUnread } from "../core/unread.js";
import { me, waiting } from "../core/waiting.js";
import { button, iconButton } from "./button.js";
import { keepingFocus } from "./focus.js";
import { icon } from "./icons.js";
import { openMenu } from "./menu.js";
import { ENTRIES, links } from "./navigation.js";
import { afterPress } from "./press.js";
import { signIn } from "./sign-in.js";

const t = phrases("frame/header");

export function header() {
  const logo = h("img", {
    src: new URL("../icon.svg", import.meta.url).href,
    alt: "",
    width: 28,
    height: 28,
  });
  const navigation = h("nav", { "aria-label": t("site") });
  const personal = h("div.personal");

  function paint() {
    const others = otherWaitingGames();
    redraw(navigation, location.pathname, () => links(ENTRIES.filter((entry) => entry.top)));
    redraw(personal, [account?.player, others, unread, duties], () => [
      others.length > 0 && h("a.badge.strong", { href: others[0] }, t("waiting", { count: others.length })),
      account
        ? [h("a.whoami", { href: profilePath(account.player), dir: "auto" }, account.player.name), counters()]
        : button(t("signIn"), () => signIn("in"), { look: "quiet" }),
    ]);
  }

  const repaint = () => afterPress().then(() => keepingFocus(personal, paint));
  watchUnread();
  watchDuties();
  router.addEventListener("arrive", repaint);
  waiting.addEventListener("change", repaint);
  inbox.addEventListener("change", repaint);
  desk.addEventListener("change", repaint);
  paint();
  return h(
    "header.top",
    h("a.brand", { href: "/" }, logo, "Vortejo"),
    navigation,
    personal,
    iconButton("menu", t("menu"), openMenu),
  );
}

/** From the one after this page's, and round again, so that following the first each time visits them all. */
function otherWaitingGames() {
  const paths = [...(me?.games ?? []), ...(me?.invitations ?? [])].map((game) => `/games/${game.id}`);
  const here = paths.indexOf(location.pathname);
  return here < 0 ? paths : [...paths.slice(here + 1), ...paths.slice(0, here)];
}

/** A duty takes room only while something waits. */
function counters() {
  const [disputes, reports, words] = [duties?.disputes ?? 0, duties?.reports ?? 0, duties?.words ?? 0];
  return [
    disputes > 0 && counter("/disputes", "scales", t("disputes", { count: disputes }), disputes),
    words > 0 && counter("/word-requests", "book", t("words", { count: words }), words),
    reports > 0 && counter("/moderation", "flag", t("reports", { count: reports }), reports),
    counter("/inbox", "bell", unread ? t("unread", { count: unread }) : t("inbox"), unread),
  ];
}

/** @type {(href: string, sign: import("./icons.js").IconName, label: string, count: number) => HTMLElement} */
const counter = (href, sign, label, count) =>
  h(
    `a.button.quiet.round.counter.${sign === "bell" ? "bell" : "duty"}`,
    { href, title: label },
    h("span.spoken", label),
    icon(sign),
    count > 0 && h("b", { "aria-hidden": true }, count > 9 ? "9+" : count),
  );

/** The bar at the top of every page. */
import { h, redraw, svg } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { profilePath } from "../core/players.js";
import { router } from "../core/router.js";
import { account } from "../core/session.js";
import { inbox, unread, watchUnread } from "../core/unread.js";
import { me, waiting } from "../core/waiting.js";
import { button, iconButton } from "./button.js";
import { keepingFocus } from "./focus.js";
import { openMenu } from "./menu.js";
import { ENTRIES, links } from "./navigation.js";
import { signIn } from "./sign-in.js";

const t = phrases("frame/header");

const BELL = "M4.5 17h15c-1.5-1.5-2-3-2-7a5.5 5.5 0 0 0-11 0c0 4-.5 5.5-2 7zM10 20.5h4";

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
    const paths = [...(me?.games ?? []), ...(me?.invitations ?? [])].map((game) => `/games/${game.id}`);
    const others = paths.filter((path) => path !== location.pathname);
    redraw(navigation, location.pathname, () => links(ENTRIES.filter((entry) => entry.top)));
    redraw(personal, [account?.player, others, unread], () => [
      others.length > 0 && h("a.badge.strong", { href: others[0] }, t("waiting", { count: others.length })),
      account
        ? [h("a.whoami", { href: profilePath(account.player), dir: "auto" }, account.player.name), bell()]
        : button(t("signIn"), () => signIn("in"), { look: "quiet" }),
    ]);
  }

  const repaint = () => keepingFocus(personal, paint);
  watchUnread();
  router.addEventListener("arrive", repaint);
  waiting.addEventListener("change", repaint);
  inbox.addEventListener("change", repaint);
  paint();
  return h(
    "header.top",
    h("a.brand", { href: "/" }, logo, "Vortejo"),
    navigation,
    personal,
    iconButton("menu", t("menu"), openMenu),
  );
}

function bell() {
  const label = unread ? t("unread", { count: unread }) : t("inbox");
  return h(
    "a.button.quiet.round.bell",
    { href: "/inbox", title: label },
    h("span.spoken", label),
    svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: BELL })),
    unread > 0 && h("b", { "aria-hidden": true }, unread > 9 ? "9+" : unread),
  );
}

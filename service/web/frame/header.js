/** The bar at the top of every page. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { router } from "../core/router.js";
import { account } from "../core/session.js";
import { me, waiting } from "../core/waiting.js";
import { button, iconButton } from "./button.js";
import { openMenu } from "./menu.js";
import { ENTRIES, links } from "./navigation.js";
import { signIn } from "./sign-in.js";

const t = phrases({
  site: ["Site", "Retejo"],
  menu: ["Menu", "Menuo"],
  signIn: ["Sign in", "Ensaluti"],
  waiting: ["{count} waiting", "{count} atendas"],
});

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
    redraw(personal, [account?.player, others], () => [
      others.length > 0 && h("a.badge.strong", { href: others[0] }, t("waiting", { count: others.length })),
      account
        ? h("bdi.whoami", account.player.name)
        : button(t("signIn"), () => signIn("in"), { look: "quiet" }),
    ]);
  }

  router.addEventListener("arrive", paint);
  waiting.addEventListener("change", paint);
  paint();
  return h(
    "header.top",
    h("a.brand", { href: "/" }, logo, "Vortejo"),
    navigation,
    personal,
    iconButton("menu", t("menu"), openMenu),
  );
}

/** The menu: every page, language, theme and signing out. */
import { request } from "../core/api.js";
import { h } from "../core/dom.js";
import { forgetDrafts } from "../core/drafts.js";
import { chooseLanguage, LANGUAGES, language, phrases } from "../core/language.js";
import { explanation } from "../core/reconnection.js";
import { account, setAccount, suspended } from "../core/session.js";
import { button } from "./button.js";
import { ask, confirmed } from "./dialog.js";
import { choice } from "./form.js";
import { ENTRIES, links, ownEntries } from "./navigation.js";
import { chooseTheme, theme } from "./theme.js";

const t = phrases("frame/menu");

export function openMenu() {
  return ask(account?.player.name ?? t("menu"), (close) => {
    const languages = choice(t("language"), "language", Object.entries(LANGUAGES), language);
    const themes = choice(
      t("theme"),
      "theme",
      [
        ["auto", t("auto")],
        ["light", t("light")],
        ["dark", t("dark")],
      ],
      theme(),
    );
    return [
      h(
        "nav.menus",
        { "aria-label": t("menu"), onclick: close },
        h("div.menu", links(ENTRIES)),
        account && h("div.menu", links(ownEntries(account.player))),
      ),
      h("div", { onchange: (event) => chooseLanguage(event.target.value) }, languages),
      h("div", { onchange: (event) => chooseTheme(event.target.value) }, themes),
      (account ?? suspended) && button(t("signOut"), () => signOut(close)),
    ];
  });
}

/** With no word from the server the token may still be good. But whoever leaves a shared device must get out. */
async function signOut(/** @type {(answer: null) => void} */ closeMenu) {
  const leaving = account ?? suspended;
  if (!leaving) return closeMenu(null);
  const isAgreed = await request("DELETE", "/me/tokens/current", { token: leaving.token }).then(
    () => true,
    (error) =>
      error.code === "bad_token" ||
      confirmed(t("notSignedOut"), [explanation(error), " ", t("onlyHere")], t("forget"), "danger"),
  );
  if (!isAgreed) return;
  forgetDrafts(leaving.player.id);
  closeMenu(null);
  setAccount(null);
}

/** Where a player is signed in. */
import { call, get } from "../core/api.js";
import { fill, h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { panel } from "../frame/shelf.js";

const t = phrases("account/tokens");

/** Each claims to be the ones after it, so the first that matches is the one. */
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox\/|FxiOS/,
  Chrome: /Chrome\/|CriOS/,
  Safari: /Safari\//,
};
const SYSTEMS = {
  Android: /Android/,
  iOS: /iPhone|iPad/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  Linux: /Linux/,
};

export async function tokensPanel() {
  const place = h("div.stack");

  async function revoke(/** @type {string} */ id) {
    await call("DELETE", `/me/tokens/${id}`).finally(refresh);
  }

  function row(/** @type {Token} */ token) {
    const [client, when] = [clientInWords(token.client), moment(token.created)];
    const out = button(t("revoke"), () => revoke(token.id));
    set(out, { "aria-label": t("revokeOne", { client, when }) });
    const about = h("div.about", h("b", { title: token.client }, client), h("small", t("since", { when })));
    return h("li", about, token.current ? h("span.badge", t("here")) : out);
  }

  async function refresh() {
    /** @type {{ tokens: Token[] }} */
    const { tokens } = await get("/me/tokens");
    const all =
      tokens.length > 1 &&
      h(
        "div.row",
        button(t("others"), () => revoke("others")),
      );
    keepingFocus(place, () => fill(place, h("ul.list.flush", tokens.map(row)), all));
  }

  await refresh();
  return panel(t("title"), place);
}

function clientInWords(/** @type {string} */ agent) {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (signs) => Object.entries(signs).find(([, sign]) => sign.test(agent))?.[0],
  );
  return browser && system ? t("on", { browser, system }) : agent || t("unknown");
}

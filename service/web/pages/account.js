/** /account: the signed-in player's absence, push, mail, key, password, tokens, blocks and data. */
import { awayPanel } from "../account/away.js";
import { botSection } from "../account/bot.js";
import { dataPanel } from "../account/data.js";
import { keysPanel } from "../account/keys.js";
import { mailPanel } from "../account/mail.js";
import { ownerField } from "../account/owner-field.js";
import { pushPanel } from "../account/push.js";
import { tokensPanel } from "../account/tokens.js";
import { blocksPanel } from "../blocks/panel.js";
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { show } from "../core/router.js";
import { account } from "../core/session.js";
import { passwordField } from "../frame/fields.js";
import { form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { playerLink } from "../frame/player-link.js";
import { panel } from "../frame/shelf.js";
import { signInFirst } from "../frame/sign-in.js";

const t = phrases("pages/account");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ signal }) {
  if (!account) return signInFirst(t("title"));
  const { player } = account;
  const [away, push, mail, keys, tokens, blocks] = await Promise.all([
    awayPanel(player),
    pushPanel(),
    mailPanel(signal),
    keysPanel(player.id, signal),
    tokensPanel(),
    blocksPanel(),
  ]);
  const heading = h("div.title", h("h1", t("title")), h("p.muted", t("as"), playerLink(player)));
  return {
    title: t("title"),
    content: h(
      "div.page.narrow.account",
      heading,
      push,
      mail,
      away,
      keys,
      passwordPanel(player),
      tokens,
      blocks,
      botSection(),
      dataPanel(player),
    ),
  };
}

function passwordPanel(/** @type {Person} */ player) {
  const fields = [
    ownerField(player),
    h("div.columns", passwordField(t("present"), "current"), passwordField(t("new"), "new", "new_password")),
  ];
  const element = form(fields, t("change"), async (values) => {
    await post("/me/password", values);
    toast(t("changed"));
    await show();
    document.querySelector("main")?.focus({ preventScroll: true });
  });
  return panel(t("password"), element);
}

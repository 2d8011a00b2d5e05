/** Lets a player declare that a program plays for their account. */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account, setAccount } from "../core/session.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { passwordField } from "../frame/fields.js";
import { form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";

const t = phrases("account/bot");

export function botSection() {
  if (!account) return null;
  const { player } = account;
  if (player.automated) return panel(t("title"), h("p", t("declared")));
  const open = button(t("declare"), () => declare(player));
  return panel(t("title"), h("p.muted", t("what")), h("div.row", open));
}

function declare(/** @type {Person} */ player) {
  return ask(t("declare"), (close) => {
    const fields = [
      h("p", t("effect", { name: nameOf({ ...player, automated: true }) })),
      h("p", h("strong", t("final"))),
      passwordField(t("password"), "current"),
    ];
    const element = form(fields, t("forGood"), async (values) => {
      const declared = await post("/me/bot", values);
      close(null);
      if (account) setAccount({ ...account, player: declared });
      toast(t("done"));
    });
    element.querySelector(".primary")?.classList.replace("primary", "danger");
    return element;
  });
}

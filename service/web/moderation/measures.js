/** Says what an act on an account will do, asks for its reason, and says what came of it. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { button } from "../frame/button.js";
import { passwordField } from "../frame/fields.js";
import { field } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { accountPath, askAndPost, reasonField, showLink } from "./parts.js";

const t = phrases("moderation/measures");

const NEW_NAME = { name: "name", required: true, maxlength: 40, autocomplete: "off", spellcheck: "false" };

/**
 * @param {Api["ModeratedAccount"]["may"][number] | "mute" | "unmute"} measure
 * @param {Person} player
 * @param {HTMLElement} linkPlace Where a reset link is shown.
 * @param {(answered?: Api["ModeratedAccount"]) => Promise<void>} refresh
 */
export function measureButton(measure, player, linkPlace, refresh) {
  const name = nameOf(player);

  const fields = () => [
    h("p", t(`${measure}.effect`, { name })),
    measure === "rename" && field(t("newName"), h("input", NEW_NAME)),
    reasonField("told"),
    measure === "reset-link" && passwordField(t("password"), "current"),
  ];

  async function take() {
    const answer = await askAndPost(t(measure), fields(), `${accountPath(player)}/${measure}`);
    if (answer && measure === "reset-link") showLink(linkPlace, answer, t("link", { name }));
    else if (answer && measure !== "reset-link") {
      // A suspension has ended any link.
      if (answer.account.suspended) linkPlace.replaceChildren();
      toast(t(`${measure}.${answer.changed ? "done" : "needless"}`, { name: nameOf(answer.account.player) }));
    }
    await refresh(answer?.account);
  }
  return button(t(measure), take, measure === "suspend" ? { look: "danger" } : {});
}

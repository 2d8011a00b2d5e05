/** When an account was made, and the badges of its roles, its suspension and its mute. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";

const t = phrases("moderation/standing");

const MARKS = /** @type {const} */ (["moderator", "arbiter", "suspended", "muted"]);

export const standing = (/** @type {Api["ModeratedAccount"]} */ account) =>
  h(
    "div.row.marks",
    h("small", t("joined", { when: moment(account.joined) })),
    MARKS.map((mark) => account[mark] && h("span.badge", t(mark))),
  );

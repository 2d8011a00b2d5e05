/** Makes, lists and withdraws invitations to sign up. */
import { get, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { field } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { paged } from "../frame/paged.js";
import { accountLink, askAndPost, reasonField, reasonGiven, showLink } from "./parts.js";

const t = phrases("moderation/invitations");

const PATH = "/moderation/invitations";

/** @returns {Promise<Child>} */
export async function invitationsTab() {
  const [link, list] = [h("div.stack"), h("div")];
  let shown = 0;

  async function refresh() {
    const open = await paged(
      `${PATH}?limit=50`,
      "invitations",
      (found) => h("ul.list.card", found.map(row)),
      t("none"),
    );
    keepingFocus(list, () => fill(list, open));
  }

  async function make() {
    const uses = count("uses", 1, 1000);
    const numbers = h("div.pairs", field(t("uses"), uses), field(t("days"), count("days", 14, 365)));
    const made = await askAndPost(t("make"), [numbers, reasonField("logged")], PATH, (values) => ({
      reason: values.reason,
      uses: Number(values.uses),
      days: Number(values.days),
    }));
    if (made) {
      shown = made.number;
      showLink(link, made, t("link", { n: uses.valueAsNumber }));
    }
    await refresh().catch(tolerate);
  }

  async function withdraw(/** @type {number} */ number) {
    const fields = [h("p", t("effect")), reasonField("logged")];
    const answer = await askAndPost(t("withdraw"), fields, `${PATH}/${number}/withdraw`);
    if (answer) toast(t(answer.changed ? "withdrawn" : "gone"));
    if (answer && number === shown) link.replaceChildren();
    await refresh().catch(tolerate);
  }

  function row(/** @type {Api["SignUpInvitation"]} */ { number, maker, reason, uses, expires }) {
    const about = h(
      "div.about",
      h("b", t("left", { n: uses })),
      reasonGiven(reason),
      h("small", accountLink(maker), " · ", t("until", { when: moment(expires) })),
    );
    return h(
      "li",
      about,
      button(t("withdraw"), () => withdraw(number)),
    );
  }

  /** @type {[Admission, unknown]} */
  const [admission] = await Promise.all([get("/sign-up"), refresh()]);
  return [
    admission.sign_up === "open" && h("p.notice", t("open")),
    h("div.row", button(t("make"), make, { look: "primary" })),
    link,
    list,
  ];
}

/** @type {(name: string, value: number, max: number) => HTMLInputElement} */
const count = (name, value, max) => h("input", { name, type: "number", required: true, min: 1, max, value });

/** A player's mail address, and which notices are mailed to it. */
import { call, get, post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { ask, confirmed } from "../frame/dialog.js";
import { checkbox, passwordField } from "../frame/fields.js";
import { keepingFocus } from "../frame/focus.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";

const t = phrases("account/mail");
const choiceTitle = phrases("mail-choices");

/** Every other kind is listed under games. */
const GROUPS = {
  tournaments: ["tournament_invited", "round_started", "tournament_news", "league_news"],
  organising: ["invitation_declined", "entrants_changed", "organiser_news"],
  disputes: [
    "dispute_opened",
    "case_opened",
    "question_asked",
    "dispute_answered",
    "dispute_ruled",
    "dispute_appealed",
    "dispute_withdrawn",
  ],
  account: ["new_key", "moderation"],
};

export async function mailPanel() {
  /** @type {[Admission, Mailbox]} */
  const [{ mail }, first] = await Promise.all([get("/sign-up"), get("/me/mail?kinds=all")]);
  const place = h("div.stack");

  function paint(/** @type {Mailbox} */ { address, pending, kinds }) {
    async function give() {
      const changed = await askAddress(pending ?? "");
      if (changed) paint(changed);
    }
    async function remove() {
      if (!(await confirmed(t("remove"), t("removal"), t("remove"), "danger"))) return;
      await call("DELETE", "/me/mail");
      paint({ address: null, pending: null, kinds: [] });
    }
    const state = address ? h("p", t("inUse", { address })) : h("p.muted", t("why"));
    const giving = pending ? "again" : address ? "change" : "add";
    keepingFocus(place, () =>
      fill(
        place,
        mail ? state : h("p.muted", t("noMail")),
        mail && pending && h("p.notice", { role: "status" }, t("pending", { address: pending })),
        h("div.row", mail && button(t(giving), give), (address ?? pending) && button(t("removeIt"), remove)),
        mail &&
          address &&
          choices(t("when"), kinds, (chosen) => post("/me/mail/kinds?kinds=all", { kinds: chosen })),
      ),
    );
  }
  paint(first);
  return panel(t("title"), place);
}

/** @type {(value: string) => Promise<Mailbox | undefined>} */
function askAddress(value) {
  // Not type=email, which would refuse what people paste, such as "Ana <ana@example.org>".
  const input = h("input", {
    name: "address",
    value,
    required: true,
    inputmode: "email",
    autocomplete: "email",
  });
  const fields = [field(t("address"), input), passwordField(t("password"), "current")];
  return ask(t("title"), (answer) =>
    form(fields, t("send"), (values) => post("/me/mail?kinds=all", values).then(answer)),
  );
}

/** @type {(legend: string, chosen: string[], save: (kinds: string[]) => unknown) => HTMLElement} */
export function choices(legend, chosen, save) {
  // A chosen kind that has no phrase is listed too, or saving would switch it off.
  const grouped = Object.values(GROUPS).flat();
  const games = [...new Set([...choiceTitle.keys, ...chosen])].filter((kind) => !grouped.includes(kind));
  const groups = Object.entries({ games, ...GROUPS }).map(([name, kinds]) => group(name, kinds, chosen));
  groups[0].toggleAttribute("open");
  return form(h("fieldset.field", h("legend", legend), h("div", groups)), t("save"), async (values) => {
    await save(Object.keys(values));
    toast(t("saved"));
  });
}

/** @type {(name: string, kinds: string[], chosen: string[]) => HTMLElement} */
function group(name, kinds, chosen) {
  const tally = h("span.muted");
  const boxes = kinds.map((kind) => checkbox(choiceTitle.or(kind, kind), kind, chosen.includes(kind)));
  const details = h("details.mail-group", h("summary", t.or(`group.${name}`, name), " ", tally), boxes);
  function count() {
    tally.textContent = t("tally", { count: details.querySelectorAll(":checked").length, all: kinds.length });
  }
  details.addEventListener("change", count);
  count();
  return details;
}

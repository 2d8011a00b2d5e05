/** A player's mail address, and which notices are mailed to it. */
import { call, get, post } from "../core/api.js";
import { fill, h, redraw } from "../core/dom.js";
import { follow } from "../core/following.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { ask, confirmed } from "../frame/dialog.js";
import { checkbox, passwordField } from "../frame/fields.js";
import { keepingFocus } from "../frame/focus.js";
import { field, form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";

/** @typedef {import("../core/following.js").Act<Mailbox>} Act */

const t = phrases("account/mail");
const choiceTitle = phrases("mail-choices");

/** Every other kind is listed under games. */
const GROUPS = {
  tournaments: ["tournament_invited", "round_started", "tournament_news", "league_news", "announcement"],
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

/** It keeps itself up to date, since links are followed in other tabs and on other devices. */
export async function mailPanel(/** @type {AbortSignal} */ signal) {
  /** @type {Admission} */
  const { mail } = await get("/sign-up");
  const [addresses, wanted] = [h("div.stack"), h("div.stack")];
  /** @type {string | undefined} The kinds that the form shows. Only a change from elsewhere draws it again. */
  let listed;
  const read = () => /** @type {Promise<Mailbox>} */ (get("/me/mail?kinds=all"));
  const { scene, act } = await follow(read, signal, () => keepingFocus(element, paint));

  const save = (/** @type {string[]} */ chosen) =>
    act(async () => {
      listed = `${(await post("/me/mail/kinds?kinds=all", { kinds: chosen })).kinds}`;
    });

  function paint() {
    const mailbox = scene();
    redraw(addresses, mailbox, () => [confirmedPart(mailbox, mail, act), pendingPart(mailbox, mail, act)]);
    const kinds = mail && mailbox.address ? `${mailbox.kinds}` : undefined;
    if (kinds !== listed) fill(wanted, kinds !== undefined && choices(t("when"), mailbox.kinds, save));
    listed = kinds;
  }
  const element = panel(t("title"), addresses, wanted);
  paint();
  return element;
}

/** @type {(mailbox: Mailbox, isSending: boolean, act: Act) => Child} */
function confirmedPart({ address, pending, kinds, refused }, isSending, act) {
  const give =
    isSending && !pending && button(t(address ? "change" : "add"), () => act(() => askAddress("")));
  const lead = !isSending ? t("noMail") : !address && t("why");
  if (!address) return [h("p.muted", lead), give && h("div.row", give)];
  const loss = [t("removal", { address }), pending && t("pendingToo", { address: pending })].join(" ");
  const remove = async () =>
    (await confirmed(t("remove"), loss, t("remove"), "danger")) && act(() => call("DELETE", "/me/mail"));
  return [
    lead && h("p.muted", lead),
    h("p", t(!isSending ? "kept" : kinds.length > 0 ? "inUse" : "unused", { address })),
    isSending && refused && h("p.notice", { role: "status" }, t("refused", { address })),
    h("div.row", give, button(t("removeIt"), remove)),
  ];
}

/** @type {(mailbox: Mailbox, isSending: boolean, act: Act) => Child} */
function pendingPart({ pending, confirmation }, isSending, act) {
  if (!pending) return null;
  const state =
    isSending && confirmation
      ? t(`link.${confirmation}`, { address: pending })
      : t("unconfirmed", { address: pending });
  return h(
    "div.notice.stack.pending",
    h("p", { role: "status" }, state),
    h(
      "div.row",
      isSending && button(t("again"), () => act(() => askAddress(pending))),
      button(t("withdraw"), () => act(() => call("DELETE", "/me/mail/pending"))),
    ),
  );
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

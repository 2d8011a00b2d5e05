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
import { refused } from "./refusals.js";

const t = phrases({
  title: ["Mail", "Retpoŝto"],
  noMail: [
    "This server sends no mail. Notices come to your inbox.",
    "Ĉi tiu servilo ne sendas retpoŝton. Sciigoj aperas nur ĉi tie.",
  ],
  why: [
    "With an address you are reminded of your turn, and can reset a forgotten password. Nobody else sees it.",
    "Kun adreso vi ricevas memorigojn pri via vico, kaj povas anstataŭigi forgesitan pasvorton. Neniu alia vidas ĝin.",
  ],
  inUse: ["Mail goes to {address}.", "Mesaĝoj iras al {address}."],
  pending: [
    "To confirm {address}, open the link that was mailed to it. It works for a day.",
    "Por konfirmi {address}, malfermu la ligilon senditan tien. Ĝi validas unu tagon.",
  ],
  add: ["Add an address", "Aldoni adreson"],
  change: ["Change it", "Ŝanĝi ĝin"],
  again: ["Correct it or send again", "Korekti aŭ resendi"],
  address: ["Mail address", "Retadreso"],
  password: ["Your password", "Via pasvorto"],
  send: ["Mail me a link", "Sendi al mi ligilon"],
  removeIt: ["Remove it", "Forigi ĝin"],
  remove: ["Remove the address", "Forigi la adreson"],
  removal: [
    "You will get no mail, and only the operator will be able to reset your password.",
    "Vi ricevos neniun mesaĝon, kaj nur la administranto povos anstataŭigi vian pasvorton.",
  ],
  when: ["Mail me when", "Sendu mesaĝon, kiam"],
  save: ["Save my choices", "Konservi miajn elektojn"],
  saved: ["Your choices are saved.", "Viaj elektoj estas konservitaj."],
  your_turn: ["It is my turn", "Estas mia vico"],
  time_short: ["A quarter of my time is left", "Restas kvarono de mia tempo"],
  invited: ["I am invited to a game", "Oni invitas min al ludo"],
  tournament_invited: ["I am invited to a tournament", "Oni invitas min al turniro"],
  game_over: ["A game is over", "Ludo finiĝas"],
  dispute_opened: ["A dispute is opened", "Iu protestas"],
  dispute_ruled: ["A dispute is ruled on", "Protesto ricevas decidon"],
});

/** @type {NoticeKind[]} */
const KINDS = [
  "your_turn",
  "time_short",
  "invited",
  "tournament_invited",
  "game_over",
  "dispute_opened",
  "dispute_ruled",
];

export async function mailPanel() {
  /** @type {[Admission, Mailbox]} */
  const [{ mail }, first] = await Promise.all([get("/sign-up"), get("/me/mail")]);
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
        mail && address && choices(kinds),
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
    form(fields, t("send"), (values) => post("/me/mail", values).then(answer, refused)),
  );
}

function choices(/** @type {NoticeKind[]} */ chosen) {
  const boxes = KINDS.map((kind) => checkbox(t(kind), kind, chosen.includes(kind)));
  return form(h("fieldset.field", h("legend", t("when")), h("div", boxes)), t("save"), async (values) => {
    await post("/me/mail/kinds", { kinds: Object.keys(values) }).catch(refused);
    toast(t("saved"));
  });
}

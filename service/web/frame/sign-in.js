/** Signs a visitor up or in without leaving the page. */
import { get, post, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account, setAccount } from "../core/session.js";
import { ask } from "./dialog.js";
import { passwordField } from "./fields.js";
import { field, form } from "./form.js";

const t = phrases("frame/sign-in");

/** Whether the visitor is signed in, after asking them if they were not. */
export const requireAccount = async () => Boolean(account ?? (await signIn("up")));

/** @type {(first: "up" | "in") => Promise<Account | undefined>} */
export const signIn = (first) => ask(t("welcome"), (answer) => credentialsForm(first, answer));

export const signInForMail = () =>
  ask(t("in"), (answer) => [h("p.muted", t("mailed")), credentialsForm("in", answer)]);

/** @type {(title: string) => Page} Stands in for a player's own page, which signing in then draws. */
export function signInFirst(title) {
  const card = h("div.card.padded", credentialsForm("in"));
  return { title, content: h("div.page.slim", h("h1", title), h("p.muted", t("first")), card) };
}

/** @type {(first: "up" | "in", done?: (account: Account) => unknown, invitation?: string) => HTMLElement} */
export function credentialsForm(first, done, invitation) {
  const place = h("div.stack.credentials");
  const lead = h("div", h("p.muted", t("enough")));
  const name = h("input", {
    name: "name",
    required: true,
    maxlength: 40,
    autocomplete: "username",
    spellcheck: "false",
  });

  function draw(/** @type {"up" | "in"} */ way) {
    const isNew = way === "up";
    const fields = [
      isNew && lead,
      field(t("name"), name),
      passwordField(t("password"), isNew ? "new" : "current"),
    ];
    fill(
      place,
      form(fields, t(way), async (credentials) => {
        const signedIn = await (isNew
          ? post("/players", { invitation, ...credentials })
          : post("/tokens", credentials));
        setAccount(signedIn);
        done?.(signedIn);
      }),
      h(
        "div.ways",
        h(
          "button.link",
          { type: "button", onclick: () => draw(isNew ? "in" : "up") },
          t(isNew ? "toIn" : "toUp"),
        ),
        !isNew && h("a", { href: "/reset", onclick: closeDialogs }, t("forgot")),
      ),
    );
    name.focus();
    if (isNew && !invitation) get("/sign-up").then(askForInvitation, tolerate);
  }

  function askForInvitation(/** @type {Admission} */ admission) {
    if (admission.sign_up === "open" || lead.querySelector("input")) return;
    const pasted = h("input", {
      name: "invitation",
      required: true,
      autocomplete: "off",
      spellcheck: "false",
    });
    fill(lead, field(t("invitation"), pasted, t("byInvitation")));
  }
  draw(first);
  return place;
}

function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export const welcome = t("welcome");

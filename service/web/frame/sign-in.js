/** Signs a visitor up or in without leaving the page. */
import { post } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account, setAccount } from "../core/session.js";
import { ask } from "./dialog.js";
import { field, form } from "./form.js";

const t = phrases({
  welcome: ["Welcome to Vortejo", "Bonvenon al Vortejo"],
  up: ["Sign up", "Registriĝi"],
  in: ["Sign in", "Ensaluti"],
  name: ["Name", "Nomo"],
  password: ["Password", "Pasvorto"],
  enough: ["A name and a password are all it takes.", "Sufiĉas nomo kaj pasvorto."],
  length: ["At least 8 characters", "Almenaŭ 8 signoj"],
  toIn: ["I already have an account", "Mi jam havas konton"],
  toUp: ["I am new here", "Mi estas nova ĉi tie"],
});

/** Whether the visitor is signed in, after asking them if they were not. */
export const requireAccount = async () => Boolean(account ?? (await signIn("up")));

/** @type {(first: "up" | "in") => Promise<Account | undefined>} */
export const signIn = (first) => ask(t("welcome"), (answer) => credentialsForm(first, answer));

/** @type {(first: "up" | "in", done: (account: Account) => unknown, invitation?: string) => HTMLElement} */
export function credentialsForm(first, done, invitation) {
  const place = h("div.stack");
  const name = h("input", {
    name: "name",
    required: true,
    maxlength: 40,
    autocomplete: "username",
    spellcheck: "false",
  });

  function draw(/** @type {"up" | "in"} */ way) {
    const isNew = way === "up";
    const autocomplete = isNew ? "new-password" : "current-password";
    const password = h("input", { name: "password", type: "password", required: true, autocomplete });
    const fields = [field(t("name"), name), field(t("password"), password, isNew ? t("length") : undefined)];
    fill(
      place,
      isNew && h("p.muted", t("enough")),
      form(fields, t(way), async (credentials) => {
        const signedIn = await (isNew
          ? post("/players", { ...credentials, invitation })
          : post("/tokens", credentials));
        setAccount(signedIn);
        done(signedIn);
      }),
      h(
        "button.link",
        { type: "button", onclick: () => draw(isNew ? "in" : "up") },
        t(isNew ? "toIn" : "toUp"),
      ),
    );
    name.focus();
  }
  draw(first);
  return place;
}

export const welcome = t("welcome");

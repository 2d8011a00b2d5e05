/** Lets a player take their data, or erase it. */
import { post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { go } from "../core/router.js";
import { save } from "../core/save.js";
import { setAccount } from "../core/session.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { passwordField } from "../frame/fields.js";
import { form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";
import { refused } from "./refusals.js";

const t = phrases({
  title: ["Your data", "Viaj datumoj"],
  what: [
    "One file holds all that this server knows about you.",
    "Unu dosiero enhavas ĉion, kion ĉi tiu servilo scias pri vi.",
  ],
  export: ["Download my data", "Elŝuti miajn datumojn"],
  erase: ["Erase my account", "Forviŝi mian konton"],
  gone: [
    "Your name, address, statements and inbox are deleted, and cannot be brought back. You surrender your games in play and leave your tournaments.",
    "Viaj nomo, adreso, deklaroj kaj sciigoj estos nerehaveble forigitaj. Vi rezignos viajn nunajn ludojn kaj forlasos viajn turnirojn.",
  ],
  stays: [
    "Your moves and results stay without your name, so that your opponents' games can still be checked.",
    "Viaj movoj kaj rezultoj restos sen via nomo, por ke la ludoj de viaj kontraŭuloj restu kontroleblaj.",
  ],
  password: ["Your password", "Via pasvorto"],
  forGood: ["Erase it for good", "Forviŝi ĝin por ĉiam"],
  erased: ["Your account is erased.", "Via konto estas forviŝita."],
});

/** The server allows each of these a minute. */
const patiently = () => ({ signal: AbortSignal.timeout(65_000) });

export function dataPanel(/** @type {Person} */ player) {
  const download = async () =>
    save(`vortejo-${player.id}.json`, await (await request("GET", "/me/export", patiently())).blob());
  return panel(
    t("title"),
    h("p.muted", t("what")),
    h("div.row", button(t("export"), download, { icon: "download" }), button(t("erase"), erase)),
  );
}

function erase() {
  return ask(t("erase"), (close) => {
    const fields = [h("p", t("gone")), h("p.muted", t("stays")), passwordField(t("password"), "current")];
    const element = form(fields, t("forGood"), async (values) => {
      await post("/me/erase", values, patiently()).catch(refused);
      close(null);
      history.replaceState(null, "", "/");
      setAccount(null);
      toast(t("erased"));
      await go("/");
    });
    element.querySelector(".primary")?.classList.replace("primary", "danger");
    return element;
  });
}

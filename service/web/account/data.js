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

const t = phrases("account/data");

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
      await post("/me/erase", values, patiently());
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

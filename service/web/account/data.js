/** Lets a player take their data, or erase it. */
import { call, get, post, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { forgetDrafts } from "../core/drafts.js";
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
import { forgetKeys } from "../signing/keyring.js";
import { beyondReach, gamesInPlay, leave, tournamentsEntered } from "../signing/leaving.js";
import { bequestList } from "./bequests.js";

const t = phrases("account/data");

/** The server allows each of these a minute. */
const patiently = () => ({ signal: AbortSignal.timeout(65_000) });

export function dataPanel(/** @type {Person} */ player) {
  const download = async () =>
    save(`vortejo-${player.id}.json`, await (await request("GET", "/me/export", patiently())).blob());
  return panel(
    t("title"),
    h("p.muted", t("what")),
    h(
      "div.row",
      button(t("export"), download, { icon: "download" }),
      button(t("erase"), () => erase(player)),
    ),
  );
}

async function erase(/** @type {Person} */ player) {
  const places = [...(await tournamentsEntered(player.id)), ...(await gamesInPlay(player.id))];
  const locked = await beyondReach(places, player.id);
  const organised = await get("/me/erase/tournaments");
  return ask(t("erase"), (close) => {
    const fields = [
      h("p", t("gone")),
      locked,
      bequestList(organised, () => close(null)),
      h("p.muted", t("stays"), " ", t("reasons")),
      passwordField(t("password"), "current"),
    ];
    const element = form(fields, t("forGood"), async (values) => {
      await leaveEverything(player, values.password);
      await post("/me/erase", values, patiently());
      forgetKeys(player.id);
      forgetDrafts(player.id);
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

/** @type {(player: Person, password: string) => Promise<void>} */
async function leaveEverything({ id, name }, password) {
  const [tournaments, games] = [await tournamentsEntered(id), await gamesInPlay(id)];
  if (tournaments.length + games.length === 0) return;
  await requirePassword(name, password);
  await leave(games, id, "surrender");
  await leave(tournaments, id, "withdraw");
  // A surrender can end a round, and the next may have started before the withdrawal was stored.
  const started = (await gamesInPlay(id)).filter(({ path }) => !games.some((game) => game.path === path));
  await leave(started, id, "surrender");
}

/**
 * A slip in the password must not cost any game, so it is tried first, by signing in and out.
 * @type {(name: string, password: string) => Promise<void>}
 */
async function requirePassword(name, password) {
  const { token } = await post("/tokens", { name, password }).catch((error) => {
    throw error.code === "wrong_password" ? Object.assign(error, { code: "not_your_password" }) : error;
  });
  await call("DELETE", "/me/tokens/current", { token });
}

/** The buttons for what the server says that an organiser can do to a league now. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";
import { askFor, playerField } from "../tournaments/asking.js";
import { chooseCoOrganisers, handOver, nameOrganiser, stepDown } from "../tournaments/co-organisers.js";
import { descriptionField, guestsField, withGuests } from "../tournaments/fields.js";
import { command } from "./commands.js";
import { changeDates, startNow } from "./dates.js";
import { newcomers, orderNewcomers } from "./ordering.js";
import { guests, pathOf, yetToSignUp } from "./scene.js";

const t = phrases("leagues/organiser");
const shared = phrases("tournaments/organiser");

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {keyof typeof TOOLS} Tool */

const removable = (/** @type {Scene} */ scene) =>
  [...scene.league.sign_ups.map(({ player }) => player), ...yetToSignUp(scene), ...guests(scene)].sort(
    (a, b) => a.name.localeCompare(b.name),
  );

/** @type {(scene: Scene) => Tool[]} Those that the server allows, but for any with nobody to choose. */
export function toolsOpen(scene) {
  /** @type {Set<string>} */
  const may = new Set(scene.own?.may);
  if (may.has("appoint")) may.add("hand_over");
  if (newcomers(scene.league).length < 2) may.delete("order");
  if (removable(scene).length === 0) may.delete("remove");
  return /** @type {Tool[]} */ (Object.keys(TOOLS)).filter((tool) => may.has(tool));
}

/** @type {(scene: Scene, act: import("./scene.js").Act) => Child} */
export function organiserPanel(scene, act) {
  const open = toolsOpen(scene);
  const use = (/** @type {Tool} */ tool) =>
    act(async (present) => toolsOpen(present).includes(tool) && TOOLS[tool](present));
  const role = open.includes("appoint") ? "title" : open.includes("step_down") ? "assisting" : "orphaned";
  return (
    open.length > 0 &&
    panel(
      shared(role),
      h(
        "div.acts",
        open.map((tool) => button(t(tool), () => use(tool))),
      ),
      open.includes("schedule") && !open.includes("start") && h("small", t("notYet")),
      open.includes("describe") && h("small", t("inDivisions")),
    )
  );
}

/** @satisfies {Record<string, (scene: Scene) => Promise<unknown>>} */
const TOOLS = {
  invite: ({ league }) =>
    askFor(t("invite"), [guestsField(true), h("p", t("inviting"))], shared("send"), async (values) => {
      await withGuests(values.guests, (names) =>
        command(league, "invite", { invited: names.length ? names : [values.guests] }),
      );
      toast(t("invited"));
    }),

  order: ({ league }) => orderNewcomers(league),
  schedule: ({ league }) => changeDates(league),
  start: startNow,

  remove(scene) {
    const fields = [playerField(removable(scene), nameOf), h("p", t("removing"))];
    return askFor(t("remove"), fields, t("removeNow"), async (values) => {
      await command(scene.league, "remove", values);
      toast(t("removed"));
    });
  },

  describe: ({ league }) =>
    askFor(t("describe"), descriptionField(league.description ?? ""), shared("save"), (values) =>
      command(league, "describe", values),
    ),

  appoint: ({ league }) => chooseCoOrganisers(pathOf(league), league),
  hand_over: ({ league }) => handOver(pathOf(league)),
  replace_organiser: ({ league }) => nameOrganiser(pathOf(league)),
  step_down: ({ league }) => stepDown(pathOf(league)),

  close: async ({ league }) =>
    (await confirmed(t("close"), t("closing"), t("close"), "danger")) && command(league, "close"),
};

/** The buttons for what the server says that an organiser can do to a tournament now. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";
import { askFor } from "./asking.js";
import { chooseCoOrganisers, handOver, nameOrganiser, stepDown } from "./co-organisers.js";
import { command } from "./entry.js";
import { descriptionField, guestsField, instantFrom, startField, withGuests } from "./fields.js";
import { extend, giveTime, othersActive } from "./giving-time.js";
import { postpone } from "./postponing.js";
import { countForfeits, disqualifiable, disqualify, removable, remove } from "./sending-away.js";
import { expected } from "./state.js";
import { entrantCount, shortfall } from "./wording.js";

const t = phrases("tournaments/organiser");

/** @typedef {import("./following.js").Scene} Scene */
/** @typedef {keyof typeof ACTS} Act */

/** @type {(scene: Scene) => Act[]} Those that the server allows, but for any with nobody to choose. */
export function actsOpen({ tournament, own }) {
  /** @type {string[]} */
  const may = own?.may ?? [];
  /** @type {Partial<Record<Act, boolean>>} */
  const isUseful = {
    start: tournament.entrants.length > 1,
    give_time: othersActive(tournament).length > 0,
    remove: removable(tournament).length > 0,
    disqualify: disqualifiable(tournament).length > 0,
  };
  return /** @type {Act[]} */ (Object.keys(ACTS)).filter(
    (act) => may.includes(act === "hand_over" ? "appoint" : act) && (isUseful[act] ?? true),
  );
}

/** @type {(scene: Scene, act: import("./following.js").Following["act"]) => Child} */
export function organiserPanel(scene, act) {
  const buttons = actsOpen(scene).map((each) =>
    button(
      t(each),
      () => act(async (present) => actsOpen(present).includes(each) && ACTS[each](present)),
      each === "start" ? { look: "primary" } : {},
    ),
  );
  return buttons.length > 0 && panel(t(roleIn(scene)), h("div.acts", buttons));
}

function roleIn(/** @type {Scene} */ { tournament, own }) {
  if (own?.may.includes("replace_organiser")) return "orphaned";
  return tournament.organiser.id === account?.player.id ? "title" : "assisting";
}

const pathOf = (/** @type {Scene} */ { tournament }) => `/tournaments/${tournament.id}`;

/** @satisfies {Record<string, (scene: Scene) => Promise<unknown>>} */
const ACTS = {
  async start({ tournament }) {
    const count = expected(tournament).length;
    const effect = [
      t("plan", { entrants: entrantCount(tournament.entrants.length), count: tournament.planned_rounds }),
      shortfall(tournament),
      t(tournament.format > 1 ? "lateByInvitation" : "nobodyLate"),
      count > 0 && t("absent", { count }).trim(),
    ];
    if (await confirmed(t("start"), effect.filter(Boolean).join(" "), t("start")))
      await command(tournament.id, "start");
  },

  invite({ tournament: { id, status, system } }) {
    const fields = [
      guestsField(true),
      status !== "open" && h("p", t(system === "swiss" ? "lateSwiss" : "lateRobin")),
    ];
    return askFor(t("invite"), fields, t("send"), async ({ guests }) => {
      await withGuests(guests, (invited) =>
        command(id, "invite", { invited: invited.length ? invited : [guests] }),
      );
      toast(t("invited"));
    });
  },

  schedule: ({ tournament: { id, starts } }) =>
    askFor(t("schedule"), startField(starts), t("save"), (values) =>
      command(id, "schedule", { starts: instantFrom(values.starts) }),
    ),

  give_time: ({ tournament, away }) => giveTime(tournament, away),
  extend: ({ tournament }) => extend(tournament),
  postpone: ({ tournament }) => postpone(tournament),
  remove: ({ tournament }) => remove(tournament),
  forfeit: ({ tournament, own }) => countForfeits(tournament, own?.forfeitable ?? []),
  disqualify: ({ tournament }) => disqualify(tournament),

  describe: ({ tournament: { id, description } }) =>
    askFor(t("describe"), descriptionField(description ?? ""), t("save"), (values) =>
      command(id, "describe", values),
    ),

  appoint: (scene) => chooseCoOrganisers(pathOf(scene), scene.tournament),
  hand_over: (scene) => handOver(pathOf(scene)),
  replace_organiser: (scene) => nameOrganiser(pathOf(scene)),
  step_down: (scene) => stepDown(pathOf(scene)),

  cancel: async ({ tournament: { id } }) =>
    (await confirmed(t("cancel"), t("cancelling"), t("cancel"), "danger")) && command(id, "cancel"),
};

/** What the organiser can do to a tournament, at each of its stages. */
import { insist } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { duration } from "../core/time.js";
import { button } from "../frame/button.js";
import { ask, confirmed } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { panel } from "../frame/shelf.js";
import { randomHex } from "../proof/bytes.js";
import { keepReceipt } from "../proof/kept.js";
import { command } from "./entry.js";
import { guestsField, instantFrom, startField, withGuests } from "./fields.js";
import { awaited, inPlay } from "./state.js";
import { entrantCount } from "./wording.js";

const t = phrases("tournaments/organiser");

const EXTENSIONS = [300, 3600, 43_200, 86_400, 172_800, 259_200, 604_800, 1_209_600];

/** @typedef {(tournament: Tournament) => Promise<unknown>} Act It gives something true if it changed anything. */

/** @type {(tournament: Tournament) => (keyof typeof ACTS)[]} */
export function actsOpen(tournament) {
  const isOpen = tournament.status === "open";
  const isAlive = isOpen || tournament.status === "playing";
  const offered = {
    start: isOpen && tournament.entrants.length > 1,
    invite: isOpen,
    schedule: isOpen,
    extend: inPlay(tournament).length > 0,
    remove: isAlive && removable(tournament).length > 0,
    cancel: isAlive,
  };
  return /** @type {Json} */ (Object.entries(offered).flatMap(([act, isOffered]) => (isOffered ? act : [])));
}

/** @type {(present: () => Tournament, changed: () => Promise<unknown>) => Child} */
export function organiserPanel(present, changed) {
  const buttons = actsOpen(present()).map((act) =>
    button(
      t(act),
      async () => (await ACTS[act](present())) && changed(),
      act === "start" ? { look: "primary" } : {},
    ),
  );
  return buttons.length > 0 && panel(t("title"), h("div.acts", buttons));
}

/** @type {(title: string, fields: Child, action: string, submit: (values: Record<string, string>) => Promise<unknown>) => Promise<boolean>} */
const askFor = (title, fields, action, submit) =>
  ask(title, (answer) => form(fields, action, (values) => submit(values).then(() => answer(true))));

/** @satisfies {Record<string, Act>} */
const ACTS = {
  invite: ({ id }) =>
    askFor(t("invite"), guestsField(true), t("send"), async ({ guests }) => {
      await withGuests(guests, (invited) =>
        command(id, "invite", { invited: invited.length ? invited : [guests] }),
      );
      toast(t("invited"));
    }),

  schedule: ({ id, starts }) =>
    askFor(t("schedule"), startField(starts), t("save"), (values) =>
      command(id, "schedule", { starts: instantFrom(values.starts) }),
    ),

  async start(tournament) {
    const count = awaited(tournament).length;
    const effect =
      t("starting", { entrants: entrantCount(tournament.entrants.length) }) +
      (count ? t("absent", { count }) : "");
    return (await confirmed(t("start"), effect, t("start"))) && command(tournament.id, "start");
  },

  remove(tournament) {
    const who = select("player", [["", t("choose")], ...removable(tournament)]);
    who.required = true;
    const effect = t(tournament.status === "open" ? "removalBefore" : "removalAfter");
    return askFor(t("remove"), [field(t("player"), who), h("p", effect)], t("removeNow"), async (values) => {
      await command(tournament.id, "remove", values);
      toast(t("removed"));
    });
  },

  extend(tournament) {
    /** @type {[string, string][]} */
    const games = inPlay(tournament).map(({ game, players, round }) => [
      game,
      t("game", { names: players.map(nameOf).join(" – "), round }),
    ]);
    const fields = [
      field(t("which"), select("game", [["", t("every")], ...games])),
      field(
        t("time"),
        select(
          "seconds",
          EXTENSIONS.map((seconds) => [seconds, duration(seconds)]),
          86_400,
        ),
        t("timeHint"),
      ),
      field(t("reason"), h("input", { name: "reason", required: true, maxlength: 2000 }), t("reasonHint")),
    ];
    const headers = { "Idempotency-Key": randomHex(16) };
    return askFor(t("extend"), fields, t("add"), async ({ game, seconds, reason }) => {
      const body = { game: game || null, seconds: Number(seconds), reason };
      const path = `/tournaments/${tournament.id}/extend`;
      const { extended } = await insist(path, body, { headers });
      for (const each of extended) keepReceipt(each.game, each.receipt);
      toast(t("extended", { count: extended.length }));
    });
  },

  cancel: async ({ id }) =>
    (await confirmed(t("cancel"), t("cancelling"), t("cancel"), "danger")) && command(id, "cancel"),
};

/** @type {(tournament: Tournament) => [id: string, label: string][]} */
function removable(tournament) {
  const active = tournament.entrants.filter(({ status }) => status === "active");
  return /** @type {Json} */ ([
    ...active.map(({ player }) => [player.id, nameOf(player)]),
    ...awaited(tournament).map((guest) => [guest.id, t("guest", { name: nameOf(guest) })]),
  ]);
}

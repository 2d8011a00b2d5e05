/** Removing an entrant, counting a leaver's games as forfeits, and disqualifying. */
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { toast } from "../frame/notices.js";
import { askFor, playerField } from "./asking.js";
import { command } from "./entry.js";
import { reasonField } from "./fields.js";
import { active, awaited } from "./state.js";

const t = phrases("tournaments/sending-away");

export const removable = (/** @type {Tournament} */ tournament) => [
  ...active(tournament),
  ...awaited(tournament),
];

export const disqualifiable = (/** @type {Tournament} */ { entrants }) =>
  entrants.flatMap(({ player, status }) => (status === "disqualified" ? [] : player));

/** It goes on to offer the forfeits, if the player has left games that would hold the others up. */
export async function remove(/** @type {Tournament} */ tournament) {
  const { id, status, format } = tournament;
  const guests = awaited(tournament);
  const label = (/** @type {Person} */ player) =>
    guests.includes(player) ? t("guest", { name: nameOf(player) }) : nameOf(player);
  const effect = t(status === "open" ? "before" : format > 1 ? "afterLast" : "after");
  /** @type {OwnPart | undefined} */
  let own;
  let removed = "";
  await askFor(
    t("remove"),
    [
      playerField(removable(tournament), label),
      h("p", effect),
      status !== "open" && guests.length > 0 && h("p.muted", t("lateGuest")),
    ],
    t("removeNow"),
    async (values) => {
      await command(id, "remove", values);
      removed = values.player;
      own = await get(`/tournaments/${id}/me`).catch(tolerate);
      toast(t("removed"));
    },
  );
  if (own?.forfeitable.includes(removed)) await countForfeits(tournament, [removed]);
}

/** @type {(tournament: Tournament, leavers: string[]) => Promise<boolean>} */
export function countForfeits({ id, entrants, forfeit_spread: spread }, leavers) {
  const players = entrants.map(({ player }) => player).filter((player) => leavers.includes(player.id));
  const fields = [
    playerField(players, nameOf, players.length === 1 ? players[0].id : ""),
    h("p", t("forfeiting"), spread > 0 && ` ${t("spread", { spread })}`),
    h("p.muted", t("otherwise")),
  ];
  return askFor(t("forfeit"), fields, t("forfeitNow"), async (values) => {
    await command(id, "forfeit", values);
    toast(t("forfeited"));
  });
}

export function disqualify(/** @type {Tournament} */ tournament) {
  const fields = [
    playerField(disqualifiable(tournament)),
    reasonField(),
    h("p", t(tournament.system === "swiss" ? "disqualifyingSwiss" : "disqualifyingRobin")),
  ];
  return askFor(t("disqualify"), fields, t("disqualifyNow"), async (values) => {
    await command(tournament.id, "disqualify", values);
    toast(t("disqualified"));
  });
}

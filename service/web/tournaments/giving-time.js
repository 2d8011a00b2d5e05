/** An organiser's two ways to add time: to the moves that are due, and to one entrant's bank. */
import { insist } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { lengthInWords, moment, now } from "../core/time.js";
import { field, select } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { randomHex } from "../proof/bytes.js";
import { keepReceipt } from "../proof/kept.js";
import { askFor, playerField } from "./asking.js";
import { ADDED_SECONDS, DAY, durationSelect } from "./durations.js";
import { command } from "./entry.js";
import { reasonField } from "./fields.js";
import { active, hasTimeLimit, inPlay } from "./state.js";

const t = phrases("tournaments/giving-time");

export function extend(/** @type {Tournament} */ tournament) {
  /** @type {[string, string][]} */
  const games = inPlay(tournament).map(({ game, players, round }) => [
    game,
    t("game", { names: players.map(nameOf).join(" – "), round }),
  ]);
  const fields = [
    field(t("which"), select("game", [["", t("every")], ...games])),
    field(t("time"), durationSelect("seconds", ADDED_SECONDS, DAY), t("thisMove")),
    reasonField(),
    limitNote(tournament),
  ];
  const headers = { "Idempotency-Key": randomHex(16) };
  return askFor(t("extend"), fields, t("add"), async ({ game, seconds, reason }) => {
    const body = { game: game || null, seconds: Number(seconds), reason };
    const { extended } = await insist(`/tournaments/${tournament.id}/extend`, body, { headers });
    for (const each of extended) keepReceipt(each.game, each.receipt);
    toast(t("extended", { count: extended.length }));
  });
}

export const othersActive = (/** @type {Tournament} */ tournament) =>
  active(tournament).filter(({ id }) => id !== account?.player.id);

/** @type {(tournament: Tournament, away: Record<string, string>, chosen?: string) => Promise<boolean>} */
export function giveTime(tournament, away, chosen) {
  const players = othersActive(tournament);
  const givenTo = (/** @type {string} */ id) =>
    tournament.entrants.find(({ player }) => player.id === id)?.time_given ?? 0;
  const first = chosen ?? players.find(({ id }) => away[id] && !givenTo(id))?.id ?? "";
  const who = playerField(
    players,
    (player) => (away[player.id] ? t("away", { name: nameOf(player) }) : nameOf(player)),
    first,
  );
  const amount = h("div");

  function propose(/** @type {string} */ id) {
    const [until, given] = [away[id], givenTo(id)];
    const absence = until ? Math.max(1, Math.ceil((Date.parse(until) - now()) / 1000 / DAY)) * DAY : DAY;
    const lengths = [...new Set([...ADDED_SECONDS, absence])].sort((a, b) => a - b);
    const facts = [
      until && t("until", { when: moment(until) }),
      given && t("given", { time: lengthInWords(given) }),
    ];
    fill(
      amount,
      field(t("time"), durationSelect("seconds", lengths, absence), facts.filter(Boolean).join(" ")),
    );
  }
  who.addEventListener("change", (/** @type {Json} */ event) => propose(event.target.value));
  propose(first);

  const fields = [who, amount, h("p", t("effect")), limitNote(tournament)];
  const headers = { "Idempotency-Key": randomHex(16) };
  return askFor(t("give"), fields, t("giveNow"), async ({ player, seconds }) => {
    await command(tournament.id, "time", { player, seconds: Number(seconds) }, { headers });
    toast(t("gave", { time: lengthInWords(Number(seconds)) }));
  });
}

const limitNote = (/** @type {Tournament} */ tournament) =>
  hasTimeLimit(tournament) && h("p.muted", t("limitStays"));

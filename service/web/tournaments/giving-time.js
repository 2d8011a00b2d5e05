/** An organiser's two ways to add time: to the moves that are due, and to one entrant's bank. */
import { get, insist, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { lengthInWords, moment, now } from "../core/time.js";
import { field, select } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { lastsUntil } from "../game/away.js";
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

  let latest = first;

  async function propose(/** @type {string} */ id) {
    latest = id;
    const [until, given] = [away[id], givenTo(id)];
    if (!until) return offer(id, DAY);
    if (!given) return offer(id, Math.max(DAY, daysBetween(now(), until)));
    offer(id, null);
    const lasts = await coveredUntil(tournament, id, given).catch(tolerate);
    if (lasts && latest === id) offer(id, daysBetween(lasts, until));
  }

  /** @type {(id: string, needed: number | null) => void} `needed` is null while it is unknown. */
  function offer(id, needed) {
    const [until, given] = [away[id], givenTo(id)];
    const lengths = [...new Set([...ADDED_SECONDS, needed || DAY])].sort((a, b) => a - b);
    const length = durationSelect("seconds", lengths, needed || DAY);
    length.required = true;
    if (!needed) {
      length.prepend(h("option", { value: "" }, t("choose")));
      length.value = "";
    }
    const facts = [
      until && t("until", { when: moment(until) }),
      given && t("given", { time: lengthInWords(given) }),
      needed === 0 && t("covered"),
    ];
    fill(amount, field(t("time"), length, facts.filter(Boolean).join(" ")));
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

/** @type {(since: number, until: string) => number} In seconds, rounded up to whole days. */
const daysBetween = (since, until) => Math.max(0, Math.ceil((Date.parse(until) - since) / 1000 / DAY)) * DAY;

/**
 * The earliest that an entrant could lose on time. Their games show what is left of the time that was given.
 * @type {(tournament: Tournament, id: string, given: number) => Promise<number>}
 */
async function coveredUntil(tournament, id, given) {
  /** @type {{ games: ListedGame[] }} */
  const { games } = await get(`/games?tournament=${tournament.id}&player=${id}&status=playing&limit=100`);
  const seatIn = (/** @type {ListedGame} */ { seats }) => seats.findIndex(({ player }) => player?.id === id);
  const ends = games.map((game) => lastsUntil(game, seatIn(game)));
  return ends.length > 0 ? Math.min(...ends) : now() + given * 1000;
}

const limitNote = (/** @type {Tournament} */ tournament) =>
  hasTimeLimit(tournament) && h("p.muted", t("limitStays"));

/** Says who wins now, and what became of each ruling. */
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf, whoWon } from "../core/players.js";
import { table } from "../frame/table.js";

/** @typedef {readonly number[]} Ranks One for each seat, or none if the game has no result. */

const t = phrases("disputes/results");

/** @type {(a: Ranks, b: Ranks) => boolean} */
export const isSame = (a, b) => a.join() === b.join();

/**
 * Whoever reads it, it gives names, since it also tells of results that no longer count.
 * @type {(standing: Pick<Parties, "seats">, ranks: Ranks, how: "given" | "kept" | "overruled" | "own") => string}
 */
export function resultInWords({ seats }, ranks, how) {
  const names = seats.filter((_, seat) => ranks[seat] === 1).map(({ player }) => nameOf(player));
  if (names.length === 0) return t(`${how}.void`);
  if (names.length === seats.length) return t(`${how}.draw`);
  return t(`${how}.${names.length === 1 ? "one" : "shared"}`, { names: listOf(names) });
}

/** @type {(standing: CaseStanding, ranks: Ranks) => string | false} Only where the winners do not say it all. */
export function placesInWords({ seats }, ranks) {
  if (ranks.filter((place) => place > 1).length < 2) return false;
  const order = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
  return order.map((seat) => `${ranks[seat]}.\u00a0${nameOf(seats[seat].player)}`).join(", ");
}

/** @type {(standing: CaseStanding, ruling: ShownRuling) => boolean} One that a later ruling upheld is not. */
export const isOverruled = (standing, ruling) => !isSame(ruling.ranks, standing.ranks);

/** @type {(standing: CaseStanding, ruling: ShownRuling) => string} */
export function rulingInWords(standing, ruling) {
  const inForce = ruling.changed ? "given" : "kept";
  return resultInWords(standing, ruling.ranks, isOverruled(standing, ruling) ? "overruled" : inForce);
}

/** @type {(game: Pick<Parties, "seats">, result: { winners: number[] }) => string} */
export const nowInWords = (game, result) => t("now", { result: whoWon(game, result) });

export const resultNow = (/** @type {CaseStanding} */ standing) =>
  h("p.result-now", nowInWords(standing, standing));

export function scoreboard(/** @type {CaseStanding} */ standing) {
  const { seats, ranks, own_ranks: own } = standing;
  const rows = seats.map(({ player, score }, seat) => [h("bdi", nameOf(player)), score, ranks[seat] ?? "–"]);
  return [
    resultNow(standing),
    table(t("scores"), [t("player"), t("score"), t("place")], rows),
    !isSame(ranks, own) && h("p.muted", resultInWords(standing, own, "own")),
  ];
}

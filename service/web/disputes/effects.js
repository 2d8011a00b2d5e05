/** What an arbiter can do to a result, and how each is asked of the server. */
import { isSame } from "./results.js";

/** @typedef {import("./results.js").Ranks} Ranks */

/** Numbers places as a record does: two equal winners are 1, 1, 3. */
export const ranked = (/** @type {Ranks} */ places) =>
  places.map((place) => 1 + places.filter((other) => other < place).length);

/**
 * The present result first. Where a seat is made the winner, the others keep the order that they have.
 * @type {(standing: CaseStanding) => Ranks[]}
 */
export function offeredResults({ ranks, own_ranks: own }) {
  const order = ranks.length ? ranks : own;
  const wins = order.map((_, winner) => ranked(order.with(winner, 0)));
  const all = [ranks, ...wins, own, order.map(() => 1), []];
  return all.filter((each, at) => all.findIndex((other) => isSame(each, other)) === at);
}

/** @type {(standing: CaseStanding, ranks: Ranks) => Omit<Api["NewRuling"], "reason">} */
export function rulingFor(standing, ranks) {
  const seen = standing.seq;
  if (isSame(ranks, standing.ranks)) return { seen, outcome: "upheld" };
  if (isSame(ranks, standing.own_ranks)) return { seen, outcome: "stands" };
  return ranks.length ? { seen, outcome: "changed", ranks: [...ranks] } : { seen, outcome: "void" };
}

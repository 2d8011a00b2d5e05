/** Finds the players and their moves among a game's entries. */
import { dataOf } from "../core/entries.js";
import { account } from "../core/session.js";

const MOVES = ["TilesPlaced", "TilesSwapped", "TurnPassed", "PlayerSurrendered"];

export const isMove = (/** @type {Entry} */ { event }) => MOVES.includes(event.type);

/** The number that the list of moves gives to the last one up to this event. Timeouts are in that list too. */
export const moveAt = (/** @type {Entry[]} */ entries, /** @type {number} */ seq) =>
  entries.slice(0, seq).filter((entry) => isMove(entry) || entry.event.type === "PlayerTimedOut").length;

/** The latest event that set the deadline: a turn's start, an extension, or a gift to the mover. */
export const deadlineEvent = (/** @type {Entry[]} */ entries) =>
  /** @type {Extract<Entry["event"], { type: "TurnStarted" | "DeadlineExtended" | "TimeGiven" }> | undefined} */ (
    entries.findLast(({ event }) => "deadline" in event.data && event.data.deadline)?.event
  );

/** The `seq` of the visitor's latest move or join, or 0 if they have no seat. */
export function myLastAction(/** @type {Entry[]} */ entries) {
  const seat = dataOf(entries, "PlayerJoined").find(({ player }) => player === account?.player.id)?.seat;
  const actions = entries.filter((entry) => isMove(entry) || entry.event.type === "PlayerJoined");
  return actions.findLast(({ event }) => "seat" in event.data && event.data.seat === seat)?.event.seq ?? 0;
}

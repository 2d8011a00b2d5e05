/** The lengths of time that an organiser is offered. */
import { duration } from "../core/time.js";
import { select } from "../frame/form.js";

const HOUR = 3600;
export const DAY = 24 * HOUR;

/** A round is long enough if both players take half their time over each of 15 moves. */
const MOVES_IN_A_ROUND = 15;

const days = (/** @type {number[]} */ ...counts) => counts.map((count) => count * DAY);

export const ROUND_SECONDS = [HOUR, 3 * HOUR, 6 * HOUR, ...days(1, 2, 7, 14, 21, 30, 60, 120, 240)];
export const ADDED_SECONDS = [300, HOUR, 12 * HOUR, ...days(1, 2, 3, 7, 14, 21, 30)];

export const roundFor = (/** @type {number} */ moveSeconds) =>
  ROUND_SECONDS.find((seconds) => seconds >= MOVES_IN_A_ROUND * moveSeconds) ?? Math.max(...ROUND_SECONDS);

/** @type {(name: string, lengths: number[], chosen: number) => HTMLSelectElement} */
export const durationSelect = (name, lengths, chosen) =>
  select(
    name,
    lengths.map((seconds) => [seconds, duration(seconds)]),
    chosen,
  );

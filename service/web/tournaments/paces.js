/** The times that an organiser is offered, and which of them suit each other. */

const MINUTE = 60;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const USUAL_PACE = 2 * DAY;

/** Each time for a move, with the bank and the time for a round that are suggested beside it. */
export const PACES = new Map([
  [10, { bank: 15 * MINUTE, round: HOUR }],
  [MINUTE, { bank: 5 * MINUTE, round: HOUR }],
  [3 * MINUTE, { bank: 15 * MINUTE, round: 3 * HOUR }],
  [10 * MINUTE, { bank: 30 * MINUTE, round: 6 * HOUR }],
  [HOUR, { bank: 12 * HOUR, round: 2 * DAY }],
  [12 * HOUR, { bank: DAY, round: 14 * DAY }],
  [DAY, { bank: 3 * DAY, round: 21 * DAY }],
  [2 * DAY, { bank: 3 * DAY, round: 30 * DAY }],
  [3 * DAY, { bank: 7 * DAY, round: 60 * DAY }],
  [7 * DAY, { bank: 14 * DAY, round: 120 * DAY }],
]);

const days = (/** @type {number[]} */ ...counts) => counts.map((count) => count * DAY);

export const BANK_SECONDS = [5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 12 * HOUR, ...days(1, 3, 7, 14, 30)];
export const ROUND_SECONDS = [30 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, ...days(1, 2, 7, 14, 21, 30, 60, 120)];
export const ADDED_SECONDS = [5 * MINUTE, HOUR, 12 * HOUR, ...days(1, 2, 3, 7, 14, 21, 30)];

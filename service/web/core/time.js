/** Tells the time by the server's clock, since a phone's may be wrong. */
import { h } from "./dom.js";
import { dateLocale, dateStyle, listOf, phrases } from "./language.js";

const t = phrases("core/time");

let skew = 0;

export const now = () => Date.now() + skew;

export const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A Date header drops the fraction of its second, so a clock that agrees with it is left alone. */
export function setClock(/** @type {string | null} */ header) {
  const told = Date.parse(header ?? "") + 500;
  if (Math.abs(told - now()) > 1500) skew = told - Date.now();
}

/** A length of time in its largest whole unit. */
export function duration(/** @type {number} */ seconds) {
  if (seconds % 86_400 === 0) return t("days", { n: seconds / 86_400 });
  if (seconds % 3600 === 0) return t("hours", { n: seconds / 3600 });
  return seconds % 60 === 0 ? t("minutes", { n: seconds / 60 }) : t("seconds", { n: seconds });
}

/** A length of time in full: "9 days and 3 hours". */
export function lengthInWords(/** @type {number} */ seconds) {
  const parts = [86_400, 3600, 60, 1].map((unit, at, units) => {
    const rest = seconds % (units[at - 1] ?? Infinity);
    return rest - (rest % unit);
  });
  return listOf(parts.filter(Boolean).map(duration)) || t("seconds", { n: 0 });
}

/** @type {(terms: { move_seconds: number, bank_seconds?: number }) => string} Of a game or a tournament. */
export const clockInWords = ({ move_seconds: move, bank_seconds: bank }) =>
  t(bank ? "withBank" : "perMove", { move: duration(move), bank: duration(bank ?? 0) });

export function moment(/** @type {string} */ instant, withSeconds = false) {
  return new Date(instant).toLocaleString(dateLocale, {
    dateStyle,
    timeStyle: withSeconds ? "medium" : "short",
  });
}

/** Whole seconds, as a clock shows them. */
export function onClock(/** @type {number} */ left) {
  const [days, hours, minutes] = [left / 86_400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  if (days || hours) return days ? t("daysLeft", { days, hours }) : t("hoursLeft", { hours, minutes });
  return `${minutes}:${`${left % 60}`.padStart(2, "0")}`;
}

/**
 * An element that keeps showing the time left, or only a part of it.
 * @param {string} deadline
 * @param {{ before?: number, last?: number }} [part] What comes `before` the last so many seconds, or only those.
 */
export function countdown(deadline, { before, last } = {}) {
  const part = { "data-before": before, "data-last": last };
  return tick(h("time.countdown", { datetime: deadline, title: moment(deadline), ...part }));
}

function tick(/** @type {HTMLTimeElement} */ element) {
  const [before, last] = [Number(element.dataset.before ?? 0), Number(element.dataset.last ?? Infinity)];
  const left = Math.max(0, Math.floor((Date.parse(element.dateTime) - now()) / 1000));
  const isRunning = before <= left && left < last;
  const text = onClock(Math.min(Math.max(0, left - before), last));
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("running", isRunning);
  element.classList.toggle("urgent", isRunning && left < 20);
  return element;
}

setInterval(() => {
  for (const element of document.querySelectorAll("time.countdown")) {
    tick(/** @type {HTMLTimeElement} */ (element));
  }
}, 500);

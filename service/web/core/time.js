/** Tells the time by the server's clock, since a phone's may be wrong. */
import { h } from "./dom.js";
import { dateLocale, dateStyle, phrases } from "./language.js";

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

export function moment(/** @type {string} */ instant, withSeconds = false) {
  return new Date(instant).toLocaleString(dateLocale, {
    dateStyle,
    timeStyle: withSeconds ? "medium" : "short",
  });
}

/** An element that keeps showing the time left. */
export function countdown(/** @type {string} */ deadline) {
  return tick(h("time.countdown", { datetime: deadline, title: moment(deadline) }));
}

function tick(/** @type {HTMLTimeElement} */ element) {
  const left = Math.max(0, Math.floor((Date.parse(element.dateTime) - now()) / 1000));
  const [days, hours, minutes] = [left / 86_400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  let text = `${minutes}:${`${left % 60}`.padStart(2, "0")}`;
  if (days || hours) text = days ? t("daysLeft", { days, hours }) : t("hoursLeft", { hours, minutes });
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("urgent", left < 20);
  return element;
}

setInterval(() => {
  for (const element of document.querySelectorAll("time.countdown")) {
    tick(/** @type {HTMLTimeElement} */ (element));
  }
}, 500);

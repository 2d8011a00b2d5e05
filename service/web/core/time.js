/** Tells the time by the server's clock, since a phone's may be wrong. */
import { h } from "./dom.js";
import { language, phrases } from "./language.js";

const t = phrases({
  days: ["{n} {n|day|days}", "{n} {n|tago|tagoj}"],
  hours: ["{n} {n|hour|hours}", "{n} {n|horo|horoj}"],
  minutes: ["{n} {n|minute|minutes}", "{n} {n|minuto|minutoj}"],
  seconds: ["{n} {n|second|seconds}", "{n} {n|sekundo|sekundoj}"],
  daysLeft: ["{days} d {hours} h", "{days} t {hours} h"],
});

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
  // Few browsers have Esperanto's month names, and Sweden's short form is the international one.
  const [locale, dateStyle] = language === "eo" ? ["sv", "short"] : ["en-GB", "medium"];
  return new Date(instant).toLocaleString(
    locale,
    /** @type {Json} */ ({ dateStyle, timeStyle: withSeconds ? "medium" : "short" }),
  );
}

/** An element that keeps showing the time left. */
export function countdown(/** @type {string} */ deadline) {
  return tick(h("time.countdown", { datetime: deadline, title: moment(deadline) }));
}

function tick(/** @type {HTMLTimeElement} */ element) {
  const left = Math.max(0, Math.floor((Date.parse(element.dateTime) - now()) / 1000));
  const [days, hours, minutes] = [left / 86_400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  let text = `${minutes}:${`${left % 60}`.padStart(2, "0")}`;
  if (days || hours) text = days ? t("daysLeft", { days, hours }) : `${hours} h ${minutes} min`;
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("urgent", left < 20);
  return element;
}

setInterval(() => {
  for (const element of document.querySelectorAll("time.countdown")) {
    tick(/** @type {HTMLTimeElement} */ (element));
  }
}, 500);

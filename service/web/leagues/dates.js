/** An organiser's two ways to say when the next season starts: by new dates, and now. */
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { go } from "../core/router.js";
import { lengthInWords, moment, now } from "../core/time.js";
import { confirmed } from "../frame/dialog.js";
import { toast } from "../frame/notices.js";
import { askFor } from "../tournaments/asking.js";
import { DAY } from "../tournaments/durations.js";
import { instantFrom, timeField } from "../tournaments/fields.js";
import { command } from "./commands.js";
import { lineups, pathOf, yetToSignUp } from "./scene.js";

const t = phrases("leagues/dates");

/** @typedef {import("./scene.js").League} League */

/** @type {(instant: string | number, seconds: number) => string} */
export const after = (instant, seconds) =>
  new Date(new Date(instant).getTime() + 1000 * seconds).toISOString();

/** A week from now, at six in the evening by this device's time zone. */
export const proposedStart = () => after(new Date(now() + 7000 * DAY).setHours(18, 0, 0, 0), 0);

const lengthOf = (/** @type {League} */ { next, season_seconds }) =>
  next?.starts && next.ends ? (Date.parse(next.ends) - Date.parse(next.starts)) / 1000 : season_seconds;

export function changeDates(/** @type {League} */ league) {
  const { next, season, season_ends } = league;
  const starts = next?.starts ?? proposedStart();
  const ends = after(starts, lengthOf(league));
  const fields = [
    timeField("starts", t("starts"), "", { value: starts, required: true }),
    timeField("ends", t("ends"), t("endsHint"), { value: ends, required: true }),
    h("p", t("effect"), season_ends && ` ${t("presentStays", { season, when: moment(season_ends) })}`),
  ];
  return askFor(t("title", { season: season + 1 }), fields, t("save"), async (values) => {
    await command(league, "schedule", { starts: instantFrom(values.starts), ends: instantFrom(values.ends) });
    toast(t("saved"));
  });
}

export async function startNow(/** @type {import("./scene.js").Scene} */ scene) {
  const { league, latest } = scene;
  const season = league.season + 1;
  const sizes = lineups(league).map(({ length }) => `${length}`);
  const missing = yetToSignUp(scene).length;
  const disputes = latest?.divisions.reduce((sum, { open_disputes }) => sum + open_disputes, 0) ?? 0;
  const effect = [
    t("plan", { count: sizes.length, sizes: listOf(sizes), length: lengthInWords(lengthOf(league)) }),
    latest && t("fixes"),
    missing > 0 && t("missing", { count: missing }),
    disputes > 0 && t("disputes", { count: disputes }),
    t("final"),
  ];
  const title = t("start", { season });
  if (!(await confirmed(title, effect.filter(Boolean).join(" "), title))) return;
  await command(league, "start", { season });
  toast(t("started", { season }));
  await go(pathOf(league));
}

/** A tournament's terms and progress in words. */
import { phrases } from "../core/language.js";

const t = phrases("tournaments/wording");

export const systemTitle = (/** @type {TournamentHeading["system"]} */ system) => t(system);
export const entrantCount = (/** @type {number} */ count) => t("entrants", { count });
export const cyclesTitle = (/** @type {number} */ count) =>
  t(count === 1 ? "once" : count === 2 ? "twice" : "times", { count });
export const departure = (/** @type {Presence} */ status) => status !== "active" && t(status);

/** Says so if there are fewer rounds than the organiser asked for. */
export const shortfall = (/** @type {Tournament} */ { rounds_asked: asked, planned_rounds, entrant_count }) =>
  entrant_count > 1 && (asked ?? 0) > planned_rounds && t("shortfall", { asked: asked ?? 0 });

export function stage(/** @type {TournamentHeading} */ tournament) {
  const { status, together, round, planned_rounds } = tournament;
  if (status === "open" && tournament.invitation_only) return t("guests");
  return status === "playing" && round && !together ? t("round", { round, planned_rounds }) : t(status);
}

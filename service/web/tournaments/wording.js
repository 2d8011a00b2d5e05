/** A tournament's terms and progress in words. */
import { phrases } from "../core/language.js";

const t = phrases("tournaments/wording");

export const systemTitle = (/** @type {TournamentHeading["system"]} */ system) => t(system);
export const entrantCount = (/** @type {number} */ count) => t("entrants", { count });
export const cyclesTitle = (/** @type {number} */ count) => t(count === 1 ? "once" : count === 2 ? "twice" : "times", { count });
export const departure = (/** @type {Presence} */ status) => status !== "active" && t(status);

export function stage(/** @type {TournamentHeading} */ tournament) {
  const { status, together, round, planned_rounds } = tournament;
  if (status === "open" && tournament.invitation_only) return t("guests");
  return status === "playing" && round && !together ? t("round", { round, planned_rounds }) : t(status);
}

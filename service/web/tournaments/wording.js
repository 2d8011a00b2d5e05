/** A tournament's terms and progress in words. */
import { phrases } from "../core/language.js";

const t = phrases({
  "round-robin": ["Round robin", "Ĉiu kontraŭ ĉiu"],
  swiss: ["Swiss", "Svisa sistemo"],
  open: ["Taking entries", "Malferma"],
  guests: ["By invitation", "Laŭ invito"],
  round: ["Round {round} of {planned_rounds}", "Raŭndo {round} el {planned_rounds}"],
  playing: ["Being played", "Ludata"],
  ended: ["Finished", "Finita"],
  cancelled: ["Cancelled", "Nuligita"],
  withdrawn: ["withdrew", "retiriĝis"],
  removed: ["removed", "forigita"],
  entrants: ["{count} {count|entrant|entrants}", "{count} {count|ludanto|ludantoj}"],
});

export const systemTitle = (/** @type {TournamentHeading["system"]} */ system) => t(system);
export const entrantCount = (/** @type {number} */ count) => t("entrants", { count });
export const departure = (/** @type {Presence} */ status) => status !== "active" && t(status);

export function stage(/** @type {TournamentHeading} */ tournament) {
  const { status, together, round, planned_rounds } = tournament;
  if (status === "open" && tournament.invitation_only) return t("guests");
  return status === "playing" && round && !together ? t("round", { round, planned_rounds }) : t(status);
}

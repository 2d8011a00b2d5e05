/** Says why something was refused, in the player's language. */
import { Problem } from "./api.js";
import { isolated, phrases } from "./language.js";

const t = phrases("refusals");
const more = phrases("core/refusals");

/** A refusal with no phrase here keeps the server's English. Anything else is a bug, and is thrown on. */
export function explain(/** @type {unknown} */ error) {
  if (!(error instanceof Problem)) throw error;
  const refusal = t.or(error.code, error.message, error.facts);
  const reason = error.code === "suspended" && error.facts.reason;
  return reason ? more("because", { refusal, reason: isolated(`${reason}`) }) : refusal;
}

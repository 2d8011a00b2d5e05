/** Says exactly what a check found. */
import { phrases } from "../core/language.js";

export const inWords = phrases("proof/wording");

/** @typedef {Parameters<typeof inWords>[0]} Claim */

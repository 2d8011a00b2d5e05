/** The words of the rules pages. */
import { phrases } from "../core/language.js";

export const heading = phrases("rules/headings");

export const text = phrases("rules/text");

/** Lets a few pages keep the words for refusals that only they can meet. */
import { Problem } from "./api.js";

/**
 * Gives a handler for `catch` that puts a refusal into these words, for `explain` to fall back on.
 * @param {{ or(key: string, fallback: string, facts?: Facts): string }} words
 * @returns {(error: unknown) => never}
 */
export const restating = (words) => (error) => {
  if (error instanceof Problem) error.message = words.or(error.code, error.message, error.facts);
  throw error;
};

/** Writes the numbers of ratings and standings. */

/** With a true minus sign, which a screen reader speaks. */
export const signed = (/** @type {number} */ number) => `${number > 0 ? "+" : ""}${number}`.replace("-", "−");

/** 2.5 as 2½. */
export const halves = (/** @type {number} */ number) => `${number}`.replace(/(^0)?\.5$/, "½");

/** A rating as it is shown everywhere: with a question mark while it is provisional. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases("players/rating");

export const ratingFigure = (/** @type {Rating} */ { rating, provisional }) =>
  h(
    "b.rating",
    rating,
    provisional && [h("span", { "aria-hidden": true }, "?"), h("span.spoken", t("provisional"))],
  );

export const PROVISIONAL_NOTE = t("note");

export const reratingNotice = (/** @type {{ rerating?: boolean }} */ { rerating }) =>
  Boolean(rerating) && h("p.notice", t("rerating"));

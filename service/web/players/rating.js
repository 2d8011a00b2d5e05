/** A rating as it is shown everywhere: with a question mark while it is provisional. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";

const t = phrases({
  provisional: [", provisional", ", provizora"],
  note: [
    "A rating with a question mark is provisional: it rests on fewer than ten games.",
    "Rango kun demandosigno estas provizora: ĝi baziĝas sur malpli ol dek ludoj.",
  ],
});

export const ratingFigure = (/** @type {Rating} */ { rating, provisional }) =>
  h(
    "b.rating",
    rating,
    provisional && [h("span", { "aria-hidden": true }, "?"), h("span.spoken", t("provisional"))],
  );

export const PROVISIONAL_NOTE = t("note");

/** Says what the server tells of a ruleset, for one whose rules nobody has written out. */
import { dictionaryTitle, optionTitle } from "../core/catalogue.js";
import { listOf, phrases } from "../core/language.js";

const t = phrases("rules/outline");

/** @type {(rules: Ruleset) => Record<"lead" | "board" | "turn" | "swap" | "options", string>} */
export function outline({ board, rack, least_seats: least, most_seats: most, ...rules }) {
  const { columns, rows, stars, shape } = board;
  const options = Object.entries(rules.options).map(
    ([name, values]) => `${optionTitle(name)} (${values.map(optionTitle).join(", ")})`,
  );
  return {
    lead: t(most > least ? "leadSeveral" : "lead", {
      least,
      most,
      dictionary: dictionaryTitle(rules.dictionary),
    }),
    board: [
      t(shape, { columns, rows }),
      stars.length > 0 && t("stars", { count: stars.length, stars: listOf(stars) }),
    ]
      .filter(Boolean)
      .join(" "),
    turn: t(shape === "squares" ? "laySquares" : "layTriangles", { rack }),
    swap: rules.swap_minimum === null ? t("noSwap") : t("swap", { least: rules.swap_minimum }),
    options: options.length ? t("options", { options: listOf(options) }) : "",
  };
}

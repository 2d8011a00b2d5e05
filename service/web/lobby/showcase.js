/** A card for each game, with a picture and the shortest way into it. */
import { sketch } from "../board/picture.js";
import { dictionaryNamed, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { outline } from "../rules/outline.js";
import { newGame } from "./new-game.js";
import { startGame } from "./seating.js";

const t = phrases("lobby/showcase");
const pitch = phrases("ruleset-pitches");

/** @type {Record<string, string[]>} */
const SKETCHES = {
  vortludo: [". . . . . Ĝ . .", ". V O R T O . .", ". . . . . J . 3f", "3l . . 2w . O . ."],
  triwordz: [
    ". . . . . . . . . . . .",
    ". . . S T O N E . . . .",
    ". . . . . . . T E N . .",
    ". . . . . . . . . . . .",
  ],
  classic: ["3w . . P . . 2l .", ". 2w . L . 3l . .", ". . W O R D S .", "2l . . T . . . 2w"],
};

/** For a ruleset with no sketch of its own: its title in tiles. */
function spelledOut(/** @type {Ruleset} */ { title, board }) {
  const empty = Array(board.shape === "squares" ? 8 : 12).fill(".");
  const letters =
    title
      .toUpperCase()
      .match(/\p{Lu}/gu)
      ?.slice(0, empty.length) ?? [];
  const word = empty.toSpliced((empty.length - letters.length) >> 1, letters.length, ...letters);
  return [empty, word, empty, empty].map((row) => row.join(" "));
}

export function showcase(/** @type {Catalogue} */ { rulesets }) {
  const cards = rulesets.map((rules) => {
    const kinds = dictionaryNamed(rules.dictionary)?.tiles ?? [];
    const ways = [
      button(t("bot"), () => startGame({ ruleset: rules.name, bots: [2] }), { look: "primary" }),
      button(t("friend"), () => newGame({ ruleset: rules.name, against: "friend" })),
    ];
    return h(
      "li.card",
      sketch(rules, kinds, SKETCHES[rules.name] ?? spelledOut(rules)),
      h(
        "div.pitch",
        h("h2", h("a", { href: `/rules/${rules.name}` }, rulesetTitle(rules.name))),
        h("p.muted", pitch.or(rules.name, outline(rules).lead)),
      ),
      h("div.row", { role: "group", "aria-label": rulesetTitle(rules.name) }, ways),
    );
  });
  return h("ul.showcase", cards);
}

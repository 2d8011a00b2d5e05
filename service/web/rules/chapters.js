/** Each rules page: its sections, with their pictures. */
import { legend } from "../board/legend.js";
import { picture, sketch } from "../board/picture.js";
import { BLANK, tile } from "../board/tile.js";
import { dictionaryNamed } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { hasXSystem } from "../play/typed-letter.js";
import { outline } from "./outline.js";

const heading = phrases("rules/headings");
const text = phrases("rules/text");
const caption = phrases("rules/captions");

/** @typedef {{ rules: Ruleset, kinds: TileKind[] }} Pieces */

/** @type {(name: Parameters<typeof heading>[0], words: Child[], figure?: Child) => HTMLElement} */
const section = (name, words, figure) =>
  h(
    "section.chapter",
    h(
      "div.stack",
      h("h2", heading(name)),
      words.map((each) => (typeof each === "string" ? h("p", each) : each)),
    ),
    figure,
  );

/** @type {(pieces: Pieces, rows: string[], words: string) => HTMLElement} */
const figure = ({ rules, kinds }, rows, words) =>
  h("figure", sketch(rules, kinds, rows), h("figcaption", words));

/** @type {(pieces: Pieces, word: string) => HTMLElement} A word of four letters, with the values of the real tiles. */
function scoring(pieces, word) {
  const [a, b, c, d] = [...word].map(
    (letter) => pieces.kinds.find((kind) => kind.letter === letter)?.value ?? 0,
  );
  const rows = [". . . . . . . .", `. ${word[0]}!3l ${word[1]}! ${word[2]}!2w ${word[3]}! . . .`];
  return figure(pieces, rows, `${word}: (${a}×3 + ${b} + ${c} + ${d}) × 2 = ${(a * 3 + b + c + d) * 2}`);
}

/** @type {(rules: Ruleset) => string[]} How to lay tiles, with only what this board and its dictionaries have. */
function handling({ board, dictionaries }) {
  const usable = dictionaries.flatMap((name) => dictionaryNamed(name) ?? []);
  const isCrossword = board.shape === "squares";
  const keys = [
    text(isCrossword ? "keys" : "triangleKeys"),
    usable.some(({ tiles }) => tiles.some(({ letter }) => letter === BLANK)) && text("blankKey"),
    usable.some(({ alphabet }) => hasXSystem(alphabet)) && text("hatKeys"),
  ];
  return [text(isCrossword ? "touch" : "triangleTouch"), keys.filter(Boolean).join(" ")];
}

/** @type {(pieces: Pieces) => Child} */
const closing = ({ rules, kinds }) => [
  rules.board.shape === "squares" && section("words", [text("words")]),
  section("every", [text("every")]),
  section("keys", handling(rules)),
  section("tiles", [
    h(
      "ul.tally",
      kinds.map((kind) => h("li", tile(kind), h("span", `×${kind.count}`))),
    ),
  ]),
];

/** @type {Record<string, (pieces: Pieces) => Child>} By name and version, since the words hold for one version. */
const WRITTEN = {
  "vortludo 1": (pieces) => [
    h("p.lead", text("vortludoLead")),
    section(
      "board",
      [
        text("vortludoBoard"),
        legend(pieces.rules.board, ["letter3", "word2", "flame"]),
        text("vortludoOptions"),
      ],
      figure(
        pieces,
        [". . . . . . . .", ". 3l . . . . 3f .", ". . . . . . . .", ". . . . 2w . . ."],
        caption("found"),
      ),
    ),
    section(
      "turn",
      [text("lay"), text("swap")],
      figure(
        pieces,
        [". . . . Ĉ! . . .", ". . . . I! . . .", ". . . . U! . . .", ". . K A J . . ."],
        caption("crossing", { word: "ĈIUJ" }),
      ),
    ),
    section("score", [text("sum", { bonus: 40 })], scoring(pieces, "DOMO")),
    section("end", [text("vortludoEnd"), text("racks")]),
    closing(pieces),
  ],
  "triwordz 1": (pieces) => [
    h("p.lead", text("triwordzLead")),
    section(
      "board",
      [text("triwordzBoard")],
      figure(
        pieces,
        [". . . . . . . . .", ". A . . T . . . .", ". . . . . O . . .", ". . . . . . . O ."],
        caption("facing"),
      ),
    ),
    section("turn", [text("triwordzTurn")]),
    section(
      "score",
      [text("triwordzScore")],
      figure(pieces, [". . . . . . . . .", ". . T O N E! . . .", ". . . . . . . . ."], caption("tone")),
    ),
    section("end", [text("triwordzEnd")]),
    closing(pieces),
  ],
  "classic 1": (pieces) => [
    h("p.lead", text("classicLead")),
    section(
      "board",
      [text("classicBoard"), legend(pieces.rules.board, ["letter2", "letter3", "word2", "word3"])],
      figure(
        pieces,
        ["3w . . 2l . . . 3w", ". 2w . . . 3l . .", ". . 2w . . . 2l .", "2l . . 2w . . . 2l"],
        caption("corner"),
      ),
    ),
    section(
      "turn",
      [text("lay"), text("swap")],
      figure(
        pieces,
        [". . . P! . . . .", ". . . L! . . . .", ". . W O R D S .", ". . . T! . . . ."],
        caption("crossing", { word: "PLOT" }),
      ),
    ),
    section("score", [text("sum", { bonus: 50 })], scoring(pieces, "HOME")),
    section("end", [text("classicEnd"), text("racks")]),
    closing(pieces),
  ],
};

/** @type {(pieces: Pieces) => Child} A board of squares is taken to be a crossword's. */
function outlined(pieces) {
  const { rules, kinds } = pieces;
  const { lead, board, options, turn, swap } = outline(rules);
  const empty = picture(rules.board, { board: [], bonuses: {}, last: [] }, kinds, "");
  return [
    h("p.lead", lead),
    section(
      "board",
      [board, legend(rules.board, []), options || null],
      h("figure", empty, h("figcaption", caption("bare"))),
    ),
    section("turn", [turn, swap]),
    rules.board.shape === "squares" && [
      section("score", [text("anySum")]),
      section("end", [text("anyEnd"), text("anyRacks")]),
    ],
    closing(pieces),
  ];
}

const writtenFor = (/** @type {Ruleset} */ { name, rules }) => WRITTEN[`${name} ${rules}`];

export const isWritten = (/** @type {Ruleset} */ rules) => Boolean(writtenFor(rules));

export const chaptersOf = (/** @type {Pieces} */ pieces) => (writtenFor(pieces.rules) ?? outlined)(pieces);

export const proofChapter = () => [
  h("p.lead", text("proofLead")),
  section("deal", [text("deal")]),
  section("chain", [text("chain")]),
  section("check", [text("check"), h("code.command", "vortejo verify record.json")]),
  section("limits", [text("limits")]),
];

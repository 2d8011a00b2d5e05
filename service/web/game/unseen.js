/** The tiles that the viewer has not seen, and the key to the board. */
import { legend } from "../board/legend.js";
import { tile } from "../board/tile.js";
import { rulesPath } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { unseen } from "./position.js";

const t = phrases("game/unseen");

/** @type {(game: import("./live.js").LiveGame) => Child} */
export function unseenTiles(game) {
  const tiles = unseen(game);
  const { pool, bonuses } = game.view;
  const kinds = game.kinds.map((kind) => {
    const left = tiles.filter((each) => each === kind).length;
    return h("li", { "data-gone": left === 0 }, tile(kind), h("span", `×${left}`));
  });
  return [
    h("p", t("count", { count: tiles.length, pool, racks: tiles.length - pool })),
    h("ul.tally", kinds),
    legend(game.rules.board, Object.values(bonuses)),
    h("a", { href: rulesPath(game.rules) }, t("rules")),
  ];
}

/** Keeps the tiles that are laid out but not played, so that they outlast a reload or a visit to another page. */
import { BLANK } from "../board/tile.js";
import { Draft as KeptText } from "../core/drafts.js";

const NONE = "[]";

/** @type {(draft: import("./draft.js").Draft, game: import("../game/live.js").LiveGame) => void} For a draft that has its rack. */
export function keepTiles(draft, game) {
  const kept = new KeptText(`${game.path}/tiles`);
  let saved = kept.text("tiles") ?? NONE;

  /** Only a change is saved, so that a second tab with no tiles laid wipes nothing. */
  function save() {
    const tiles = JSON.stringify(draft.tiles);
    if (tiles === saved) return;
    saved = tiles;
    if (tiles === NONE) kept.drop();
    else kept.write("tiles", tiles);
  }

  for (const { square, letter, blank } of /** @type {LaidTile[]} */ (JSON.parse(saved))) {
    const tile = draft.unlaid.find(
      (each) => each.letter === (blank ? BLANK : letter) && draft.takes(each, square),
    );
    if (tile) draft.lay(tile, square, letter);
  }
  save();
  draft.addEventListener("change", save);
}

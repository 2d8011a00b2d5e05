/** Keeps the rack's order and the tiles that are laid out, so that they outlast a reload or a visit to another page. */
import { BLANK } from "../board/tile.js";
import { Draft as KeptText } from "../core/drafts.js";
import { isAlike } from "../game/position.js";

const NOTHING = JSON.stringify({ laid: [], order: [] });

/** @type {(draft: import("./draft.js").Draft, game: import("../game/live.js").LiveGame) => void} For a draft that has its rack. */
export function keepTiles(draft, game) {
  const kept = new KeptText(`${game.path}/tiles`);
  let saved = kept.text("hand") ?? NOTHING;

  /** Only a change is saved, so that a second tab in which nothing was touched wipes nothing. */
  function save() {
    const dealt = game.view.seats[game.seat]?.rack ?? [];
    const isAsDealt = draft.rack.every((tile, at) => dealt[at] && isAlike(tile, dealt[at]));
    const hand = JSON.stringify({ laid: draft.tiles, order: isAsDealt ? [] : draft.rack });
    if (hand === saved) return;
    saved = hand;
    if (hand === NOTHING) kept.drop();
    else kept.write("hand", hand);
  }

  /** @type {{ laid: LaidTile[], order: Tile[] }} */
  const { laid, order } = JSON.parse(saved);
  draft.arrange(order);
  for (const { square, letter, blank } of laid) {
    const tile = draft.unlaid.find(
      (each) => each.letter === (blank ? BLANK : letter) && draft.takes(each, square),
    );
    if (tile) draft.lay(tile, square, letter);
  }
  save();
  draft.addEventListener("change", save);
}

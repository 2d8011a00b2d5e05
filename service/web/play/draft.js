/** A move being put together: the rack's order, the tiles laid out, and where the next will go. */
import { fits, neighbour, stepOf } from "../board/squares.js";
import { BLANK } from "../board/tile.js";
import { isAlike } from "../game/position.js";

/** @typedef {{ tile: Tile, square: string, letter: string }} Laid */
/** @typedef {Pick<Draft, "laid" | "cursor" | "passed" | "spelled">} Mark */

/** Fires `change`. Whether a move is legal is for the server to say. */
export class Draft extends EventTarget {
  /** @type {Tile[]} Each tile is an object of its own for as long as it is held. */
  rack = [];
  /** @type {Laid[]} In the order of laying. */
  laid = [];
  /** @type {Tile | null} */
  chosen = null;
  /** @type {string | null} */
  cursor = null;
  /** @type {Direction} */
  direction = "across";
  /** @type {LaidTile[]} The tiles that the cursor has just jumped. */
  passed = [];
  /** How many of those the player has typed as well. */
  spelled = 0;
  /** @type {Map<string, LaidTile>} */
  #taken = new Map();
  #options;

  /**
   * @param {Layout} layout
   * @param {Record<string, string>} options
   */
  constructor(layout, options) {
    super();
    this.layout = layout;
    this.#options = options;
    this.isOneAtATime = layout.shape === "triangles";
  }

  /** @returns {LaidTile[]} */
  get tiles() {
    return this.laid.map(({ tile, square, letter }) => ({
      square,
      letter,
      ...(tile.letter === BLANK && { blank: true }),
    }));
  }

  get unlaid() {
    return this.rack.filter((tile) => !this.laid.some((each) => each.tile === tile));
  }

  get step() {
    return stepOf(this.#options, this.direction);
  }

  /** @returns {Mark} Where the typing stands, to `rewind` to. */
  get mark() {
    const { laid, cursor, passed, spelled } = this;
    return { laid: [...laid], cursor, passed, spelled };
  }

  rewind(/** @type {Mark} */ mark) {
    Object.assign(this, mark);
    this.#tell();
  }

  at(/** @type {string | null} */ square) {
    return this.laid.find((each) => each.square === square);
  }

  takes(/** @type {Tile} */ tile, /** @type {string} */ square) {
    return !this.#taken.has(square) && fits(this.layout, tile, square);
  }

  /** Follows the game, keeping the player's order of the rack and whatever can stay on the board. */
  follow(/** @type {Tile[]} */ rack, /** @type {LaidTile[]} */ board) {
    const mine = this.laid.filter(({ square, letter }) =>
      board.some((tile) => tile.square === square && tile.letter === letter),
    );
    const fresh = rack.map((tile) => ({ ...tile }));
    const isPlayed = (/** @type {Tile} */ tile) => Number(mine.some((each) => each.tile === tile));
    const held = [...this.rack]
      .sort((a, b) => isPlayed(a) - isPlayed(b))
      .filter((tile) => {
        const at = fresh.findIndex((each) => isAlike(each, tile));
        return at >= 0 && fresh.splice(at, 1);
      });
    this.rack = [...held, ...fresh];
    this.#taken = new Map(board.map((tile) => [tile.square, tile]));
    this.laid = this.laid.filter(({ tile, square }) => held.includes(tile) && !this.#taken.has(square));
    if (this.chosen && !held.includes(this.chosen)) this.chosen = null;
    if (this.cursor && this.#taken.has(this.cursor)) this.#moveTo(null);
    this.#tell();
  }

  lay(/** @type {Tile} */ tile, /** @type {string} */ square, letter = tile.letter) {
    const staying = this.laid.filter(
      (each) => each.tile !== tile && each.square !== square && !this.isOneAtATime,
    );
    this.laid = [...staying, { tile, square, letter }];
    this.chosen = null;
    if (this.cursor !== square) this.#moveTo(null);
    else if (!this.isOneAtATime) this.#advance(neighbour(this.layout, square, this.step));
    this.#tell();
  }

  takeBack(/** @type {Tile} */ tile) {
    this.laid = this.laid.filter((each) => each.tile !== tile);
    this.#moveTo(this.cursor);
    this.#tell();
  }

  /** Takes back the latest tile, and puts the cursor where it was. */
  undo() {
    this.#moveTo(this.laid.pop()?.square ?? this.cursor);
    this.#tell();
  }

  recall() {
    this.laid = [];
    this.chosen = null;
    this.#moveTo(null);
    this.direction = "across";
    this.#tell();
  }

  choose(/** @type {Tile | null} */ tile) {
    this.chosen = tile;
    this.#tell();
  }

  point(/** @type {string} */ square) {
    this.#moveTo(this.#taken.has(square) ? null : square);
    this.#tell();
  }

  /** A typed word may also begin on a tile of the board. */
  beginAt(/** @type {string} */ square) {
    this.#moveTo(this.isOneAtATime && this.#taken.has(square) ? null : square);
    this.#tell();
  }

  /** Moves a cursor that stands on a tile of the board to the next free square. */
  leaveTile() {
    if (!this.cursor || !this.#taken.has(this.cursor)) return;
    this.#advance(this.cursor);
    this.#tell();
  }

  /** Notes that the next of the passed tiles has been typed. */
  spell() {
    this.spelled++;
    this.#tell();
  }

  turn() {
    this.direction = this.direction === "across" && !this.isOneAtATime ? "down" : "across";
    this.#moveTo(this.cursor);
    this.#tell();
  }

  reorder(/** @type {Tile} */ tile, /** @type {number} */ place) {
    this.rack = this.rack.filter((each) => each !== tile).toSpliced(place, 0, tile);
    this.takeBack(tile);
  }

  /** Puts the rack in that order, with any tiles that it does not name at the end. */
  arrange(/** @type {Tile[]} */ order) {
    const others = [...this.rack];
    const named = order.flatMap((tile) => {
      const at = others.findIndex((each) => isAlike(each, tile));
      return at < 0 ? [] : others.splice(at, 1);
    });
    this.rack = [...named, ...others];
    this.#tell();
  }

  shuffle() {
    const keys = new Map(this.rack.map((tile) => [tile, Math.random()]));
    this.rack.sort((a, b) => Number(keys.get(a)) - Number(keys.get(b)));
    this.#tell();
  }

  /** @type {(square: string | null, passed?: LaidTile[]) => void} */
  #moveTo(square, passed = []) {
    this.cursor = square;
    this.passed = passed;
    this.spelled = 0;
  }

  /** @type {(square: string | null, passed?: LaidTile[]) => void} To the first free square from there on. */
  #advance(square, passed = []) {
    const tile = square && (this.#taken.get(square) ?? this.at(square));
    if (tile) this.#advance(neighbour(this.layout, tile.square, this.step), [...passed, tile]);
    else this.#moveTo(square, passed);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

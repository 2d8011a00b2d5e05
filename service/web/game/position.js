/** A game at any moment. Events carry their outcome, so winding back needs no rule and no request. */
import { BLANK } from "../board/tile.js";
import { dataOf } from "../core/entries.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

/** @type {(game: LiveGame) => Position} */
export function present({ view, entries }) {
  const placed = dataOf(entries.slice(0, view.seq), "TilesPlaced").at(-1);
  return { ...view, last: squaresOf(placed?.tiles ?? []) };
}

/** @type {(game: LiveGame, move: number) => Position} After that many moves. */
export function after(game, move) {
  const seq = game.turns[move] ? game.turns[move].seq - 1 : game.view.seq;
  const seats = game.view.seats.map(({ player }) => ({
    player,
    score: 0,
    out: false,
    tiles: 0,
    bank: game.view.bank_seconds ?? 0,
    ids: /** @type {string[]} */ ([]),
  }));
  /** @type {LaidTile[]} */
  const board = [];
  /** @type {Position["bonuses"]} */
  const bonuses = {};

  /** @type {(seat: number, count: number, ids?: string[]) => void} */
  function changeRack(seat, count, ids = []) {
    seats[seat].tiles += count;
    seats[seat].ids = count > 0 ? [...seats[seat].ids, ...ids] : without(seats[seat].ids, ids);
  }

  for (const { event } of game.entries.slice(0, seq)) {
    const { type, data } = event;
    if (type === "GameStarted" || type === "TilesPlaced") Object.assign(bonuses, data.bonuses);
    if (type === "TilesDrawn") changeRack(data.seat, data.count, game.unsealed.get(event.seq));
    if (type === "TilesSwapped" || type === "TilesReturned")
      changeRack(data.seat, -data.count, game.unsealed.get(event.seq));
    if (type === "PlayerSurrendered" || type === "PlayerTimedOut") seats[data.seat].out = true;
    if (type === "TimeGiven") seats[data.seat].bank += data.seconds;
    if (type === "BankUsed") seats[data.seat].bank -= data.seconds;
    if (type === "TilesPlaced") {
      board.push(...data.tiles);
      seats[data.seat].score += data.score;
      changeRack(data.seat, -data.used.length, data.used);
    }
  }
  return {
    board,
    bonuses,
    seats: seats.map(({ ids, ...seat }) => ({
      ...seat,
      rack: game.isOver ? tilesOf(game.kinds, ids) : undefined,
    })),
    pool: everyTile(game).length - board.length - seats.reduce((sum, seat) => sum + seat.tiles, 0),
    last: squaresOf(game.turns[move - 1]?.play?.tiles ?? []),
  };
}

/** @type {(game: LiveGame) => Tile[]} Those in the pool and on other players' racks. */
export function unseen(game) {
  const { view, entries, kinds } = game;
  const played = dataOf(entries.slice(0, view.seq), "TilesPlaced").flatMap(({ used }) => used);
  const mine = (view.seats[game.seat]?.rack ?? []).map(
    (tile) => kinds.find((kind) => isAlike(kind, tile))?.id ?? BLANK,
  );
  return tilesOf(kinds, without(everyTile(game), [...played, ...mine]));
}

/** @type {(a: Tile, b: Tile) => boolean} */
export const isAlike = (a, b) => a.letter === b.letter && a.faces === b.faces;

/** @type {(kinds: TileKind[], ids: string[]) => TileKind[]} */
export const tilesOf = (kinds, ids) => ids.flatMap((id) => kinds.find((kind) => kind.id === id) ?? []);

/** @type {(game: LiveGame) => string[]} */
const everyTile = (game) => game.kinds.flatMap(({ id, count }) => Array(count).fill(id));

const squaresOf = (/** @type {LaidTile[]} */ tiles) => tiles.map(({ square }) => square);

/** @type {(ids: string[], taken: string[]) => string[]} */
function without(ids, taken) {
  const left = [...ids];
  for (const id of taken) if (left.includes(id)) left.splice(left.indexOf(id), 1);
  return left;
}

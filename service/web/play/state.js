/** All that the rack, the buttons and the draft on the board are drawn from. */
import { BLANK } from "../board/tile.js";
import { phrases } from "../core/language.js";
import { Draft } from "./draft.js";
import { keepTiles } from "./kept-tiles.js";
import { Preview } from "./preview.js";

/** @typedef {{ tile: Tile, x: number, y: number, aim: string | null }} Dragged `aim` is where it would land. */

const t = phrases("play/input");

/** Fires `change`, and touches no element. */
export class HandState extends EventTarget {
  /** Why the latest key, tap or move was refused. It goes when the draft changes. */
  complaint = "";
  /** Whether the complaint is that a move could not reach the server. */
  isCut = false;
  /** @type {Dragged | null} */
  dragged = null;
  /** Whether the laid tiles are on their way to the server. */
  isPlacing = false;
  preview = new Preview(() => this.change({}));
  #seq = 0;

  /**
   * @param {import("../game/live.js").LiveGame} game
   * @param {import("../words/requests.js").Requests} requests
   */
  constructor(game, requests) {
    super();
    this.game = game;
    this.requests = requests;
    requests.addEventListener("change", () => this.change({}));
    this.draft = new Draft(game.rules.board, game.view.options);
    this.draft.addEventListener("change", () => {
      this.preview.ask(game, this.draft.tiles);
      this.change({ complaint: "" });
    });
    // Had the move been stored, catching up would have changed the draft.
    game.addEventListener("caught-up", () => this.isCut && this.change({ complaint: t("unsent") }));
  }

  get alphabet() {
    return [...new Set(this.game.kinds.map(({ letter }) => letter))].filter((letter) => letter !== BLANK);
  }

  get isMyTurn() {
    return this.game.view.to_move === this.game.seat;
  }

  get hasLaid() {
    return this.draft.laid.length > 0;
  }

  get mayPlay() {
    return this.isMyTurn && this.hasLaid;
  }

  change(/** @type {Partial<Pick<HandState, "complaint" | "isCut" | "dragged" | "isPlacing">>} */ fields) {
    Object.assign(this, "complaint" in fields && { isCut: false }, fields);
    this.dispatchEvent(new Event("change"));
  }

  /** Takes in the rack and the board, if the game has moved on. */
  follow() {
    const { view, seat, isPlaying } = this.game;
    if (view.seq === this.#seq) return;
    const isFirst = this.#seq === 0;
    this.#seq = view.seq;
    this.draft.follow((isPlaying && view.seats[seat].rack) || [], view.board);
    if (isFirst) keepTiles(this.draft, this.game);
  }
}

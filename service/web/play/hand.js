/** All that a player has under the board: what the move would score, the rack, and the buttons. */
import { squareOf, worthOf } from "../board/board.js";
import { BLANK } from "../board/tile.js";
import { Problem } from "../core/api.js";
import { h, redraw, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { button } from "../frame/button.js";
import { whoseTurn } from "../game/commentary.js";
import { Draft } from "./draft.js";
import { drag, preventFling } from "./drag.js";
import { keyboard } from "./keyboard.js";
import { Preview } from "./preview.js";
import { askBlank, askSwap, confirmPass, confirmSurrender } from "./questions.js";
import { rack } from "./rack.js";

const t = phrases("play/view");

export class Hand {
  #game;
  #preview = new Preview(() => this.#paint());
  #complaint = "";
  #seq = 0;
  #verdict = h("p.verdict", { role: "status" });
  #score = h("span.worth", { "aria-hidden": true });
  #buttons = {
    recall: button(t("recall"), () => this.draft.recall(), { look: "tool", icon: "recall" }),
    shuffle: button(t("shuffle"), () => this.draft.shuffle(), { look: "tool", icon: "shuffle" }),
    swap: button(t("swap"), () => this.#swap(), { look: "tool", icon: "swap" }),
    pass: button(t("pass"), async () => (await confirmPass()) && this.#send({ type: "pass" }), {
      look: "tool",
      icon: "pass",
    }),
    surrender: button(
      t("surrender"),
      async () => (await confirmSurrender()) && this.#send({ type: "surrender" }),
      { look: "tool", icon: "flag" },
    ),
    play: button([t("play"), this.#score], () => this.#send({ type: "place", tiles: this.draft.tiles }), {
      look: "primary",
    }),
  };

  /**
   * @param {import("../game/live.js").LiveGame} game
   * @param {import("../board/board.js").Board} board
   * @param {() => boolean} isInPlay False for a watcher, and while an earlier move is shown.
   */
  constructor(game, board, isInPlay) {
    this.#game = game;
    this.board = board;
    this.draft = new Draft(board.layout, game.view.options);
    this.rack = rack(this);
    this.element = h(
      "div.hand",
      this.#verdict,
      this.rack.element,
      h("div.tools", Object.values(this.#buttons)),
    );
    this.draft.addEventListener("change", () => {
      this.#complaint = "";
      this.#preview.ask(game, this.draft.tiles);
      this.#paint();
    });
    set(board.grid, {
      onclick: (event) => isInPlay() && this.#touch(squareOf(event.target)),
      onpointerdown: (event) => isInPlay() && drag(this, event, this.draft.at(squareOf(event.target))?.tile),
      ontouchmove: preventFling,
    });
    const onKey = keyboard(this);
    addEventListener("keydown", (event) => isInPlay() && onKey(event), { signal: game.signal });
  }

  get alphabet() {
    return [...new Set(this.#game.kinds.map(({ letter }) => letter))].filter((letter) => letter !== BLANK);
  }

  update() {
    const { view, seat } = this.#game;
    if (view.seq === this.#seq) return;
    this.#seq = view.seq;
    this.draft.follow(view.seats[seat]?.rack ?? [], view.board);
  }

  /** @type {(square: string) => import("../board/cell.js").Look} What the draft adds to a square's look. */
  lookAt(square) {
    const { tiles, cursor, chosen, step, isOneAtATime } = this.draft;
    const tile = tiles.find((each) => each.square === square);
    if (tile) return { tile, value: worthOf(this.#game.kinds, tile.letter), state: "draft" };
    const way = isOneAtATime ? "here" : step[1] ? "down" : step[0] > 0 ? "right" : "left";
    return {
      cursor: square === cursor ? way : undefined,
      fits: Boolean(chosen?.faces && this.draft.takes(chosen, square)),
    };
  }

  /** A press on a tile of the rack. */
  pick(/** @type {Tile} */ tile) {
    const { draft } = this;
    if (!draft.unlaid.includes(tile)) draft.takeBack(tile);
    else if (draft.cursor && !draft.at(draft.cursor) && draft.takes(tile, draft.cursor))
      this.put(tile, draft.cursor);
    else draft.choose(tile === draft.chosen ? null : tile);
  }

  /** @type {(tile: Tile, square: string, letter?: string) => Promise<void>} */
  async put(
    tile,
    square,
    letter = this.draft.laid.find((each) => each.tile === tile)?.letter ?? tile.letter,
  ) {
    if (!this.draft.takes(tile, square)) return this.complain(phrases("play/input")("unfit", { square }));
    const meant = letter === BLANK ? await askBlank(this.alphabet) : letter;
    if (meant && this.draft.rack.includes(tile) && this.draft.takes(tile, square))
      this.draft.lay(tile, square, meant);
  }

  play() {
    this.#buttons.play.click();
  }

  complain(/** @type {string} */ text) {
    this.#complaint = text;
    this.#paint();
  }

  #touch(/** @type {string | null} */ square) {
    const { draft } = this;
    const laid = draft.at(square);
    if (!square) return;
    if (draft.chosen) this.put(draft.chosen, square);
    else if (laid) draft.takeBack(laid.tile);
    else if (draft.cursor === square) draft.turn();
    else draft.point(square);
  }

  async #swap() {
    const letters = await askSwap(this.draft.rack);
    if (letters) await this.#send({ type: "swap", letters });
  }

  async #send(/** @type {Record<string, unknown>} */ action) {
    this.#preview.cancel();
    try {
      await this.#game.act(action);
      this.draft.recall();
    } catch (error) {
      this.complain(explain(error));
    }
  }

  #paint() {
    const { view, seat, rules } = this.#game;
    const { recall, shuffle, swap, pass, play } = this.#buttons;
    const { outcome } = this.#preview;
    const [isMine, hasLaid] = [view.to_move === seat, this.draft.laid.length > 0];
    set(recall, { hidden: !hasLaid && !this.draft.isOneAtATime, disabled: !hasLaid });
    set(shuffle, { hidden: hasLaid || this.draft.isOneAtATime });
    set(swap, {
      hidden: rules.swap_minimum === null,
      disabled: !isMine || view.pool < Number(rules.swap_minimum),
    });
    set(pass, { hidden: rules.swap_minimum === null, disabled: !isMine });
    set(play, { disabled: !isMine || !hasLaid });
    this.#score.textContent = outcome && !(outcome instanceof Problem) ? `${outcome.score}` : "";
    this.rack.paint();
    redraw(this.#verdict, [this.#complaint, outcome, hasLaid, view.to_move, this.#hint], () =>
      this.#verdictOn(outcome, isMine, hasLaid),
    );
  }

  get #hint() {
    if (this.draft.isOneAtATime) return t("triangle");
    if (this.draft.cursor) return t("pointed");
    return t(this.#game.view.board.length ? "square" : "star");
  }

  /** @type {(outcome: Preview["outcome"], isMine: boolean, hasLaid: boolean) => Child} */
  #verdictOn(outcome, isMine, hasLaid) {
    if (this.#complaint) return h("span.refusal", this.#complaint);
    if (outcome instanceof Problem) return h("span.muted", explain(outcome));
    if (!outcome)
      return !hasLaid && [h("b.turn", whoseTurn(this.#game)), isMine && h("span.muted", this.#hint)];
    const words = outcome.words.map(({ word }) => word).join(" · ") || t("noWord");
    const mayHide = Object.keys(this.board.layout.colours).length > 0;
    return [
      h("b", words),
      h("span", t("points", { score: outcome.score })),
      mayHide && h("small", t("hidden")),
    ];
  }
}

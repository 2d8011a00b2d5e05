/** Which move is on the board, and the controls that wind through the game. */
import { fill, h, isForPage, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { iconButton } from "../frame/button.js";
import { icon } from "../frame/icons.js";
import { linkedMove, showInAddress } from "../sharing/addresses.js";

const t = phrases("game/replay");

const AUTOPLAY_MS = 1300;

/** Fires `change` when another move is chosen. The address follows it: ?move=12 is move 12. */
export class Replay extends EventTarget {
  /** @type {BestPlay | null} A play to show in place of the chosen move. */
  suggestion = null;
  /** @type {number | null} Null follows the game. */
  #chosen = linkedMove();
  #timer = 0;
  #addressTimer = 0;
  #game;
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("move"),
    oninput: (event) => this.go(event.target.valueAsNumber),
  });
  #toggle = iconButton("play", t("play"), () => this.#autoplay(!this.#timer));
  #count = h("span.count", { "aria-hidden": true });

  element = h(
    "div.replay",
    { role: "group", "aria-label": t("replay") },
    iconButton("first", t("first"), () => this.go(0)),
    iconButton("back", t("back"), () => this.go(this.move - 1)),
    this.#toggle,
    iconButton("forward", t("forward"), () => this.go(this.move + 1)),
    iconButton("last", t("last"), () => this.go(Infinity)),
    h("div.slider", this.#slider, this.#count),
  );

  /** @param {import("./live.js").LiveGame} game */
  constructor(game) {
    super();
    this.#game = game;
    const { signal } = game;
    addEventListener("keydown", (event) => this.#onKey(event), { signal });
    addEventListener("hashchange", () => this.go(linkedMove() ?? (location.hash ? this.move : Infinity)), {
      signal,
    });
    signal.addEventListener("abort", () => this.#autoplay(false));
  }

  /** How many moves have been made in the position shown. */
  get move() {
    return Math.min(this.#chosen ?? Infinity, this.#game.turns.length);
  }

  get isPresent() {
    return this.move === this.#game.turns.length && !this.suggestion;
  }

  go(/** @type {number} */ move, /** @type {BestPlay | null} */ suggestion = null) {
    this.#autoplay(false);
    this.#show(move, suggestion);
  }

  paint() {
    const [move, moves] = [this.move, this.#game.turns.length];
    set(this.#slider, { max: moves, "aria-valuetext": t("at", { move, moves }) });
    this.#slider.valueAsNumber = move;
    this.#count.textContent = `${move} / ${moves}`;
  }

  #show(/** @type {number} */ move, /** @type {BestPlay | null} */ suggestion) {
    this.#chosen = move < this.#game.turns.length ? Math.max(0, move) : null;
    this.suggestion = suggestion;
    this.dispatchEvent(new Event("change"));
    // Safari refuses an address that changes as fast as a slider does.
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => {
      if (!this.#game.signal.aborted) showInAddress(this.#chosen);
    }, 300);
  }

  #autoplay(/** @type {boolean} */ isOn) {
    if (isOn === Boolean(this.#timer)) return;
    clearInterval(this.#timer);
    this.#timer = isOn ? setInterval(() => this.#advance(), AUTOPLAY_MS) : 0;
    const name = isOn ? "pause" : "play";
    set(this.#toggle, { "aria-label": t(name), title: t(name) });
    fill(this.#toggle, icon(name));
    if (isOn) this.#show(this.isPresent ? 0 : this.move + 1, null);
  }

  #advance() {
    this.#show(this.move + 1, null);
    if (this.isPresent) this.#autoplay(false);
  }

  #onKey(/** @type {KeyboardEvent} */ event) {
    const move = { ArrowLeft: this.move - 1, ArrowRight: this.move + 1, Home: 0, End: Infinity }[event.key];
    if (move === undefined || this.element.hidden || !isForPage(event)) return;
    event.preventDefault();
    this.go(move);
  }
}

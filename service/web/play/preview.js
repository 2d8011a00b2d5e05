/** Asks the server what the tiles laid so far would score. */
import { Problem, post } from "../core/api.js";

/** Long enough that a word typed briskly is asked about once. */
const SETTLE_MS = 180;
const RETRY_MS = 2000;
const UNLISTED = "not_in_dictionary";

export class Preview {
  /** @type {Play | Problem | null} Null while there is nothing to ask, or no answer yet. */
  outcome = null;
  #question = "";
  #timer = 0;
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  ask(/** @type {import("../game/live.js").LiveGame} */ game, /** @type {LaidTile[]} */ tiles) {
    const question = JSON.stringify([game.view.board.length, game.view.allowed_words, tiles]);
    if (question === this.#question) return;
    this.#question = question;
    this.outcome = null;
    clearTimeout(this.#timer);
    if (tiles.length === 0) return;
    const send = async () => {
      if (game.signal.aborted) return;
      const outcome = await post(`${game.path}/preview`, { type: "place", tiles }).catch((error) => {
        if (error instanceof Problem) return error;
        throw error;
      });
      if (question !== this.#question) return;
      this.outcome = outcome;
      if (this.#isCut) this.#timer = setTimeout(send, RETRY_MS);
      this.#onAnswer();
    };
    this.#timer = setTimeout(send, SETTLE_MS);
  }

  get #isCut() {
    return this.outcome instanceof Problem && this.outcome.isPassing;
  }

  /** The word for which the tiles are refused, if that is why. */
  get refusedWord() {
    const { outcome } = this;
    return outcome instanceof Problem && outcome.code === UNLISTED ? `${outcome.facts.word}` : undefined;
  }

  /** Takes the refusal of the move itself as the answer, since that may come first. */
  heed(/** @type {unknown} */ error) {
    if (error instanceof Problem && error.code === UNLISTED) this.outcome = error;
  }

  /** Drops a question that has had no answer, since the move itself is about to be sent. */
  cancel() {
    if (this.outcome && !this.#isCut) return;
    clearTimeout(this.#timer);
    this.outcome = null;
    this.#question = "";
  }
}

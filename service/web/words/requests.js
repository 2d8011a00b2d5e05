/** The words that have been asked for and allowed in a game, as far as the server lets the visitor see them. */
import { get, insist, tolerate } from "../core/api.js";
import { desk, isArbiter } from "../core/duties.js";
import { keepFresh } from "../core/refresh.js";
import { waiting } from "../core/waiting.js";
import { toast } from "../frame/notices.js";
import { takesSignatures, wordPath } from "../signing/history.js";
import { allowedInWords, requestInWords } from "./wording.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */

/** @type {Api["GameWords"]} */
const NONE = { allowed: [], requests: [], left: 0, allowers: [] };

/** Fires `change` when it has been read again, and tells the visitor of what no button asks them about. */
export class Requests extends EventTarget {
  found = NONE;

  #game;
  #askedAt = "";
  #asked = 0;
  /** @type {Set<string> | undefined} What was so when the page opened is not news. */
  #told;

  constructor(/** @type {LiveGame} */ game) {
    super();
    this.#game = game;
    const { signal } = game;
    game.addEventListener("change", () => this.#state() !== this.#askedAt && this.#read());
    desk.addEventListener("change", () => this.#state() !== this.#askedAt && this.#read(), { signal });
    game.addEventListener("caught-up", () => this.#told && this.#read());
    waiting.addEventListener("words", () => this.#read(), { signal });
    // An arbiter's feed says nothing of other people's games.
    keepFresh(async () => this.#isArbiter && game.view.status === "playing" && this.#read(), signal);
  }

  /** @returns {Api["WordRequest"] | undefined} The visitor's own. */
  mine(/** @type {string} */ word) {
    const { view, seat } = this.#game;
    return this.found.requests.find(
      (each) => each.word === word && each.by.id === view.seats[seat].player?.id,
    );
  }

  ask(/** @type {string} */ word) {
    return this.#send(`${this.#game.path}/words`, { word });
  }

  decline(/** @type {string} */ word) {
    return this.#send(`${wordPath(this.#game.path, word)}/decline`);
  }

  /** A refusal may mean that someone else has answered. */
  allow(/** @type {string} */ word) {
    return this.#game.allow(word).finally(() => this.#read());
  }

  get #isArbiter() {
    return this.#game.seat < 0 && isArbiter();
  }

  /** What the answer depends on, apart from the requests themselves. */
  #state() {
    const { view, isLoaded } = this.#game;
    return JSON.stringify([isLoaded, view.status, view.allowed_words, this.#isArbiter]);
  }

  /** @type {(path: string, body?: Json) => Promise<void>} */
  async #send(path, body) {
    const found = await insist(path, body).catch((error) => {
      this.#read();
      throw error;
    });
    this.#asked++;
    this.#adopt(found, false);
  }

  async #read() {
    const { view, entries, path, isLoaded, isPlaying, rules, signal } = this.#game;
    if (!isLoaded || !takesSignatures(entries) || rules.board.shape !== "squares") return;
    this.#askedAt = this.#state();
    const mine = ++this.#asked;
    const mayMatter =
      isPlaying || this.#isArbiter || view.allowed_words?.length || this.found.requests.length;
    const found = mayMatter ? await get(`${path}/words`).catch(tolerate) : NONE;
    if (mine !== this.#asked || signal.aborted) return;
    if (found) this.#adopt(found, true);
    else this.#askedAt = "";
  }

  /** @type {(found: Api["GameWords"], isNews: boolean) => void} */
  #adopt(found, isNews) {
    const quiet = found.requests.filter(({ awaits_you, status }) => !awaits_you && status !== "allowed");
    const lines = [
      ...quiet.filter(({ status }) => status !== "lapsed").map(requestInWords),
      ...found.allowed.map(allowedInWords),
    ];
    const news = lines.filter((line) => this.#told && !this.#told.has(line));
    if (isNews && news.length) toast(news.join("\n"));
    [this.found, this.#told] = [found, new Set(lines)];
    this.dispatchEvent(new Event("change"));
  }
}

/** The messages of a game, or the announcements of a tournament or league, kept up to date. */
import { call, get, insist, Problem, tolerate } from "../core/api.js";
import { me, waiting } from "../core/waiting.js";
import { afterPress } from "../frame/press.js";
import { watchView } from "./in-view.js";

const LONGEST_PAGE = 500;
const RETRY_MS = 5000;

/** Fires `change` when it has been read again, or could not be. */
export class Conversation extends EventTarget {
  /** @type {Api["Conversation"] | undefined} Its newest messages, and at least all the unread ones. */
  found;
  /** @type {Problem | undefined} Why the last reading failed. */
  failure;

  #signal;
  #step;
  #wanted;
  #asked = 0;
  #markedTo = 0;

  /**
   * Nothing is asked before the first `read`.
   * @param {string} path
   * @param {number} step How many messages are shown at first, and how many more on request.
   * @param {AbortSignal} signal
   */
  constructor(path, step, signal) {
    super();
    this.path = path;
    this.#signal = signal;
    this.#step = this.#wanted = step;
    // Each line of the player's feed causes this, and so does each new connection to it.
    waiting.addEventListener("change", () => me && this.#asked && this.read(), { signal });
  }

  get newest() {
    return this.found?.messages[0]?.id ?? 0;
  }

  async read() {
    const mine = ++this.#asked;
    const isLatest = () => mine === this.#asked && !this.#signal.aborted;
    try {
      const found = await this.#pages();
      await afterPress();
      if (!isLatest()) return;
      [this.found, this.failure] = [found, undefined];
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (!isLatest()) return;
      this.failure = error;
      if (error.isPassing) setTimeout(() => isLatest() && this.read(), RETRY_MS);
    }
    this.dispatchEvent(new Event("change"));
  }

  async readEarlier() {
    this.#wanted += this.#step;
    await this.read();
    if (this.failure) throw this.failure;
  }

  /** @type {(text: string, key: string) => Promise<void>} The same key stores it once. */
  send(text, key) {
    return this.#after(insist(this.path, { text }, { headers: { "Idempotency-Key": key } }));
  }

  erase(/** @type {number} */ message) {
    return this.#after(call("DELETE", `/messages/${message}`));
  }

  mute(/** @type {boolean} */ isMuted) {
    return this.#after(call(isMuted ? "POST" : "DELETE", `${this.path}/mute`));
  }

  /** Marks the messages as read whenever this element, which shows them, is on the screen. */
  markWhenSeen(/** @type {HTMLElement} */ element) {
    const signal = this.#signal;
    let isInView = false;
    const mark = () => isInView && !document.hidden && this.#markRead();
    watchView(element, signal, (isNow) => {
      isInView = isNow;
      mark();
    });
    this.addEventListener("change", mark);
    document.addEventListener("visibilitychange", mark, { signal });
  }

  async #markRead() {
    const through = this.newest;
    if (!this.found?.unread || through === this.#markedTo) return;
    this.#markedTo = through;
    try {
      await insist(`${this.path}/read`, { through });
      await this.read();
    } catch (error) {
      tolerate(error);
      this.#markedTo = 0;
    }
  }

  /** Even a request that failed may have been stored, and a refusal may mean that things have changed. */
  async #after(/** @type {Promise<unknown>} */ sent) {
    await sent.finally(() => void this.read());
  }

  /** @returns {Promise<Api["Conversation"]>} */
  async #pages() {
    const page = (after = "") =>
      get(`${this.path}?limit=${Math.min(this.#wanted, LONGEST_PAGE)}&after=${after}`);
    const found = await page();
    this.#wanted = Math.max(this.#wanted, found.unread);
    while (found.next && found.messages.length < this.#wanted) {
      const { messages, next } = await page(found.next);
      Object.assign(found, { messages: [...found.messages, ...messages], next });
    }
    return found;
  }
}

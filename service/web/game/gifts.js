/** The time that has been given in a game, and what the server says that the visitor may still give. */
import { get, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { dataOf } from "../core/entries.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { lengthInWords, moment } from "../core/time.js";
import { toast } from "../frame/notices.js";
import { takesSignatures } from "../signing/history.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */
/** @typedef {Api["Gift"]} Gift */

const t = phrases("game/gifts");

/** Fires `change` when it has been read again, and tells the visitor of each new gift. */
export class Gifts extends EventTarget {
  /** @type {Gift[]} */
  all = [];
  /** @type {Gift["role"] | null} In which the visitor may give time. */
  role = null;
  /** @type {number[]} The seconds that the visitor may still give each seat. */
  room = [];

  #game;
  #askedAt = "";
  #readAt = "";
  /** @type {number | undefined} The gifts up to this event are not news. */
  #told;

  constructor(/** @type {LiveGame} */ game) {
    super();
    this.#game = game;
    for (const news of ["change", "caught-up"]) game.addEventListener(news, () => this.#read());
  }

  /** Whether `role` and `room` are for the game as the page shows it. */
  get isFresh() {
    return this.#readAt === this.#state();
  }

  /** What the answer depends on. */
  #state() {
    const { view, entries } = this.#game;
    return JSON.stringify([
      view.status,
      dataOf(entries, "TimeGiven").length,
      view.seats.map(({ out }) => out),
    ]);
  }

  async #read() {
    const { view, entries, path, isLoaded, signal } = this.#game;
    const state = this.#state();
    if (!isLoaded || state === this.#askedAt || !takesSignatures(entries)) return;
    this.#askedAt = state;
    this.#told ??= entries.length;
    const mayMatter = dataOf(entries, "TimeGiven").length > 0 || (account && view.status === "playing");
    const found = mayMatter ? await get(`${path}/time`).catch(tolerate) : { role: null, room: [], gifts: [] };
    if (state !== this.#askedAt || signal.aborted) return;
    if (!found) {
      this.#askedAt = "";
      return;
    }
    [this.role, this.room, this.all, this.#readAt] = [found.role, found.room, found.gifts, state];
    const news = this.all.filter(({ seq }) => seq > (this.#told ?? 0));
    if (news.length) toast(news.map((gift) => giftInWords(view, gift)).join("\n"));
    this.#told = news.at(-1)?.seq ?? this.#told;
    this.dispatchEvent(new Event("change"));
  }
}

/** @type {(view: Parties, gift: Gift) => string} */
const giftInWords = ({ seats }, { role, by, seat, seconds }) =>
  t(role, { by: nameOf(by), name: nameOf(seats[seat].player), time: lengthInWords(seconds) });

/** @type {(view: View, gifts: Gift[]) => HTMLElement} */
export function giftList(view, gifts) {
  const items = gifts.map((gift) => h("li", h("p", giftInWords(view, gift)), h("small", moment(gift.at))));
  return h("details", h("summary", t("all", { count: gifts.length })), h("ul.stack", items));
}

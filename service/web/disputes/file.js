/** One dispute and the others of its game, kept up to date. */
import { get, tolerate } from "../core/api.js";

/** Fires `change` whenever it has asked the server again. */
export class CaseFile extends EventTarget {
  /** Whether the last look failed, so that what is shown may be out of date. */
  isOffline = false;
  #asked = 0;

  /**
   * @param {Dispute[]} all The game's disputes.
   * @param {number} id
   */
  constructor(all, id) {
    super();
    this.all = all;
    this.id = id;
    this.path = `/games/${this.dispute.game}/disputes/${id}`;
  }

  get dispute() {
    return this.all[this.id - 1];
  }

  get others() {
    return this.all.filter(({ id }) => id !== this.id);
  }

  async refresh() {
    const mine = ++this.#asked;
    const found = await disputesOf(this.dispute.game).catch(tolerate);
    if (mine !== this.#asked) return;
    this.all = found ?? this.all;
    this.isOffline = !found;
    this.dispatchEvent(new Event("change"));
  }

  /** Takes the server's answer to something that was sent. */
  async adopt(/** @type {Dispute} */ changed) {
    if (changed.standing.seq >= this.dispute.standing.seq) this.all = this.all.with(this.id - 1, changed);
    await this.refresh();
  }
}

/** @type {(game: string) => Promise<Dispute[]>} */
export const disputesOf = async (game) => (await get(`/games/${game}/disputes`)).disputes;

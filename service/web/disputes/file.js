/** One dispute and the others of its game, kept up to date. */
import { get, tolerate } from "../core/api.js";
import { countDuties, isArbiter } from "../core/duties.js";

/** Fires `change` whenever it has asked the server again. */
export class CaseFile extends EventTarget {
  /** Whether the last look failed, so that what is shown may be out of date. */
  isOffline = false;
  #asked = 0;
  #stages;

  /**
   * @param {Dispute[]} all The game's disputes.
   * @param {number} id
   */
  constructor(all, id) {
    super();
    this.all = all;
    this.id = id;
    this.#stages = stagesOf(all);
    this.path = `/games/${this.dispute.game}/disputes/${id}`;
  }

  get dispute() {
    return this.all[this.id - 1];
  }

  get others() {
    return this.all.filter(({ id }) => id !== this.id);
  }

  /** In all the game's disputes. */
  get rulings() {
    return this.all.flatMap(({ rulings }) => rulings);
  }

  async refresh() {
    const mine = ++this.#asked;
    const found = await disputesOf(this.dispute.game).catch(tolerate);
    if (mine !== this.#asked) return;
    this.all = found ?? this.all;
    this.isOffline = !found;
    this.dispatchEvent(new Event("change"));
    if (isArbiter() && stagesOf(this.all) !== this.#stages) countDuties();
    this.#stages = stagesOf(this.all);
  }

  /** Takes the server's answer to something that was sent. */
  async adopt(/** @type {Dispute} */ changed) {
    if (changed.standing.seq >= this.dispute.standing.seq) this.all = this.all.with(this.id - 1, changed);
    await this.refresh();
  }
}

/** All that bears on an arbiter's count of waiting disputes. */
const stagesOf = (/** @type {Dispute[]} */ all) =>
  all.map(({ status, rulings }) => status + rulings.length).join();

/** @type {(game: string) => Promise<Dispute[]>} */
export const disputesOf = async (game) => (await get(`/games/${game}/disputes`)).disputes;

/** Keeps what a player has typed into a form, in this browser and for their account, until it is sent. */
import { account } from "./session.js";
import { forget, recall, remember } from "./storage.js";

const MOST_DRAFTS = 50;

const nameFor = (/** @type {string | undefined} */ player) => `drafts.${player}`;

export const forgetDrafts = (/** @type {string} */ player) => forget(nameFor(player));

export class Draft {
  #stored = nameFor(account?.player.id);
  #name;
  /** @type {Map<HTMLTextAreaElement | HTMLSelectElement, string>} Controls with one key show one value. */
  #keys = new Map();

  /** @param {string} name Says which form it is, and about what. */
  constructor(name) {
    this.#name = name;
  }

  /**
   * Gives the control its last value back, and keeps each new one.
   * @template {HTMLTextAreaElement | HTMLSelectElement} Control
   * @param {Control} control
   * @returns {Control}
   */
  keep(control, key = control.name) {
    control.value = this.#all()[this.#name]?.[key] ?? control.value;
    this.#keys.set(control, key);
    control.addEventListener("input", () => {
      this.#write({ ...this.#all()[this.#name], [key]: control.value });
      for (const [other, own] of this.#keys)
        if (own === key && other !== control) other.value = control.value;
    });
    return control;
  }

  drop() {
    this.#write();
    for (const control of this.#keys.keys()) control.value = "";
  }

  /** @returns {Record<string, Record<string, string> | undefined>} Oldest first. */
  #all() {
    return recall(this.#stored) ?? {};
  }

  /** @param {Record<string, string>} [values] */
  #write(values) {
    const others = Object.entries(this.#all()).filter(([name]) => name !== this.#name);
    remember(this.#stored, { ...Object.fromEntries(others.slice(1 - MOST_DRAFTS)), [this.#name]: values });
  }
}

/** Keeps what a player has typed into a form, in this browser and for their account, until it is sent. */
import { account } from "./session.js";
import { forget, isSaved, recall, remember } from "./storage.js";

const MOST_DRAFTS = 50;

const nameFor = (/** @type {string | undefined} */ player) => `drafts.${player}`;

export const forgetDrafts = (/** @type {string} */ player) => forget(nameFor(player));

/** Whether they would outlast a reload. */
export const areDraftsSaved = () => isSaved(nameFor(account?.player.id));

export class Draft {
  #stored = nameFor(account?.player.id);
  #name;
  /** @type {Set<HTMLTextAreaElement | HTMLSelectElement>} */
  #controls = new Set();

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
    control.value = this.text(key) ?? control.value;
    this.#controls.add(control);
    control.addEventListener("input", () => this.write(key, control.value));
    return control;
  }

  /** @type {(key: string, text: string) => void} */
  write(key, text) {
    this.#store({ ...this.#all()[this.#name], [key]: text });
  }

  /** What is kept under that key. */
  text(/** @type {string} */ key) {
    return this.#all()[this.#name]?.[key];
  }

  drop() {
    this.#store();
    for (const control of this.#controls) control.value = "";
  }

  /** @returns {Record<string, Record<string, string> | undefined>} Oldest first. */
  #all() {
    return recall(this.#stored) ?? {};
  }

  /** @param {Record<string, string>} [values] */
  #store(values) {
    const others = Object.entries(this.#all()).filter(([name]) => name !== this.#name);
    remember(this.#stored, { ...Object.fromEntries(others.slice(1 - MOST_DRAFTS)), [this.#name]: values });
  }
}

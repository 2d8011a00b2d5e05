/** Keeps what a page shows up to date, and reads it again after each of the visitor's acts. */
import { afterPress } from "../frame/press.js";
import { damage } from "../proof/damage.js";
import { get, isDamage, tolerate } from "./api.js";
import { keepFresh } from "./refresh.js";
import { replacePage, show } from "./router.js";
import { account } from "./session.js";
import { refreshWaiting } from "./waiting.js";

/**
 * @template Scene
 * @typedef {(deed: (scene: Scene) => Promise<unknown>) => Promise<void>} Act
 */

/**
 * @template Scene
 * @param {(before?: Scene) => Promise<Scene>} read
 * @param {AbortSignal} signal
 * @param {() => void} paint
 * @returns {Promise<{ scene: () => Scene, act: Act<Scene> }>}
 */
export async function follow(read, signal, paint) {
  /** @type {Scene} */
  let scene = await read();
  let [asked, shown] = [0, 0];
  /** @type {Promise<unknown>} */
  let catchingUp = Promise.resolve();

  async function refresh() {
    const mine = ++asked;
    const found = await read(scene).catch((error) => {
      if (isDamage(error) && !signal.aborted) replacePage(damage(error));
      throw error;
    });
    if (mine < shown) return;
    [scene, shown] = [found, mine];
    await afterPress();
    paint();
  }

  /** @type {Act<Scene>} The button is free again at once, and its next press waits here, or it would be lost. */
  async function act(deed) {
    await catchingUp;
    try {
      await deed(scene);
    } finally {
      // Even a dismissed dialog may have changed something, if its answer was lost.
      // Signing up in order to join draws the page anew, so it may be another that has to show the change.
      catchingUp = (signal.aborted ? show() : refresh()).then(() => void refreshWaiting(), tolerate);
    }
  }

  keepFresh(refresh, signal);
  return { scene: () => scene, act };
}

/** A token that has just been refused leaves the visitor signed out, and the page is still theirs to see. */
export const ownPart = (/** @type {string} */ path) =>
  account && get(`${path}/me`).catch((error) => (account ? Promise.reject(error) : null));

/** Asks a player about actions in their seat that bear none of their keys. */
import { h } from "../core/dom.js";

/** @type {(game: import("../game/live.js").LiveGame) => HTMLElement} */
export const seatWarning = () => h("div");

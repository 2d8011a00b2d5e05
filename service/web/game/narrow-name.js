/** A player's name for a narrow place, where it may be cut short but a bot's number may not. */
import { h } from "../core/dom.js";
import { botNumber, nameOf } from "../core/players.js";

/** @type {(player: Person | null) => Child} */
export function narrowName(player) {
  const number = botNumber(player);
  return [h("bdi", nameOf(player).replace(number, "")), number && h("span.bot-number", number)];
}

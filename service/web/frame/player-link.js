/** A player's name, leading to their profile if they have one. */
import { h } from "../core/dom.js";
import { nameOf, profilePath } from "../core/players.js";

/** The name that the API gives in place of an erased one. Nobody can sign up under it. */
const ERASED = "(erased)";

export const isErased = (/** @type {Person} */ { name }) => name === ERASED;

export function playerLink(/** @type {Person | null} */ player) {
  const name = h("bdi", nameOf(player));
  if (!player || player.bot || isErased(player)) return name;
  return h("a", { href: profilePath(player) }, name);
}

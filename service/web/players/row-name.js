/** The name at the head of a table's row. The visitor's own row is marked. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { playerLink } from "../frame/player-link.js";

const t = phrases("players/row-name");

/** @type {(player: Person, query?: string) => HTMLElement} */
export function rowName(player, query = "") {
  const link = playerLink(player);
  if (link instanceof HTMLAnchorElement) Object.assign(link, { className: "player", search: query });
  if (player.id === account?.player.id) {
    link.classList.add("own");
    link.append(h("span.spoken", t("you")));
  }
  return link;
}

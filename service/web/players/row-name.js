/** The name at the head of a table's row. The visitor's own row is marked. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { playerLink } from "../core/players.js";
import { account } from "../core/session.js";

const t = phrases({ you: [" (you)", " (vi)"] });

/** @type {(player: Person, query?: string) => HTMLElement} */
export function rowName(player, query = "") {
  const link = playerLink(player);
  if (link instanceof HTMLAnchorElement) link.search = query;
  return player.id === account?.player.id ? h("span.own", link, h("span.spoken", t("you"))) : link;
}

/** The keys that have signed in a player's name. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { shelf } from "../frame/shelf.js";
import { keysOf, shortName } from "../signing/keyring.js";

const t = phrases("players/keys");

export function usedKeys(/** @type {Profile} */ { player, keys, key_count }) {
  const held = player.id === account?.player.id ? keysOf(player.id).map(({ key }) => key) : [];
  const rows = keys.map(({ key, count, first_used, last_used, game, tournament, league }) => {
    const href = game ? `/games/${game}` : league ? `/leagues/${league}` : `/tournaments/${tournament}`;
    return h(
      "li",
      h(
        "div.about",
        h("a.cover.key-name", { href, title: key }, shortName(key)),
        h("small", t("use", { count, first: moment(first_used), last: moment(last_used) })),
      ),
      held.includes(key) && h("span.badge", t("here")),
    );
  });
  const more = key_count > keys.length && h("small", t("more", { count: key_count - keys.length }));
  return rows.length > 0 && shelf(t("title"), [h("ul.list.card", rows), more]);
}

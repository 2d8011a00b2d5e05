/** Who has signed up for the next season and where they would play, and who is still awaited. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { shelf } from "../frame/shelf.js";
import { rowName } from "../players/row-name.js";
import { guests, lineups, yetToSignUp } from "./scene.js";

const t = phrases("leagues/lineups");

/** @typedef {import("./scene.js").Scene} Scene */

/** @type {(title: string, names: Child[]) => Child} */
const group = (title, names) =>
  names.length > 0 &&
  h(
    "section",
    { "aria-label": title },
    h("h3", title),
    h(
      "ol.names",
      names.map((name) => h("li", name)),
    ),
  );

export function comingLineups(/** @type {Scene} */ scene) {
  const { league, own } = scene;
  if (!league.next) return null;
  const { season, signed_up: count } = league.next;
  const named = (/** @type {Person[]} */ players) => players.map((player) => rowName(player));
  const divisions = lineups(league).map((members, at) =>
    group(
      t("division", { division: at + 1 }),
      members.map(({ player, newcomer }) => [
        rowName(player),
        newcomer && season > 1 && h("small", ` ${t("new")}`),
      ]),
    ),
  );
  return shelf(
    t("title", { season, count }),
    h(
      "div.card.padded.stack.lineups",
      h("small", t(count === 0 ? "nobody" : season > 1 ? "byTables" : "byOrder")),
      divisions,
      group(t("missing"), named(yetToSignUp(scene))),
      group(t("invited"), named(guests(scene))),
      own?.may.includes("invite") && group(t("barred"), named(league.barred)),
    ),
  );
}

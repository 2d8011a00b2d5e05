/** Every result at a glance: by opponent in a round robin, and by round in a Swiss. */
import { h } from "../core/dom.js";
import { signed } from "../core/figures.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { table } from "../frame/table.js";
import { rowName } from "../players/row-name.js";

const t = phrases("tournaments/cross-table");

const SIGNS = {
  won: "1",
  drawn: "½",
  lost: "0",
  playing: "…",
  void: "×",
  bye: t("byeSign"),
  walkover: "+",
  absent: "−",
  annulled: "∅",
};

export function crossTable(
  /** @type {Pick<Tournament, "cross_table" | "rounds" | "system">} */ { cross_table: lines, rounds, system },
) {
  const isSwiss = system === "swiss";
  const numbers = new Map(lines.map(({ player }, at) => [player.id, at + 1]));
  /** @type {Set<Outing["result"]>} */
  const used = new Set();

  /** @type {(player: Person, outing: Outing | null | undefined) => Child} */
  function cell(player, outing) {
    if (!outing) return null;
    const { round, result, game, spread } = outing;
    const number = numbers.get(outing.opponent ?? "");
    used.add(result);
    const told =
      t("told", { name: nameOf(player), round, result: t(result) }) +
      (number ? t("against", { name: nameOf(lines[number - 1].player) }) : "");
    const under = isSwiss
      ? number && t("versus", { number })
      : ["won", "lost"].includes(result) && signed(spread);
    return h(
      game ? "a.outing" : "span.outing",
      { href: game && `/games/${game}`, "data-result": result, title: told },
      h("span.spoken", told),
      h("b", { "aria-hidden": true }, SIGNS[result]),
      h("small", { "aria-hidden": true }, under),
    );
  }

  const rows = lines.map(({ player, rounds: outings }, at) => [
    at + 1,
    rowName(player),
    ...(isSwiss
      ? outings.map((outing) => cell(player, outing))
      : lines.map(({ player: other }) =>
          other === player
            ? h("span.outing.self")
            : outings.map((outing) => outing?.opponent === other.id && cell(player, outing)),
        )),
  ]);
  const columns = isSwiss
    ? rounds.map(({ round }) => t("round", { round }))
    : lines.map((_, at) => `${at + 1}`);
  const legend = Object.entries(SIGNS)
    .filter(([result]) => used.has(/** @type {Json} */ (result)))
    .map(([result, sign]) => h("li", h("b", sign), " ", t.or(result, result)));
  return [
    h("div.figures.ranked.cross-table", table(t("title"), ["#", t("player"), ...columns], rows)),
    h("small", t(isSwiss ? "byRound" : "byOpponent")),
    h("ul.signs", legend),
  ];
}

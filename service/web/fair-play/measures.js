/** The three measures of fair play, each as a card with the player, the other players and the bots. */
import { h } from "../core/dom.js";
import { signed } from "../core/figures.js";
import { phrases } from "../core/language.js";
import { table } from "../frame/table.js";

const t = phrases("fair-play/measures");

/** @typedef {[who: () => Child, figures: Api["Figures"]][]} Rows */
/** @typedef {"best_play" | "rare_words" | "hidden_bonuses"} Measure */

/** @type {(comparison: Api["Comparison"]) => HTMLElement[]} */
export function measures(comparison) {
  /** @type {Rows} */
  const rows = [
    [() => h("span.own", t("player")), comparison.player],
    [() => t("others"), comparison.others],
  ];
  for (const { level, figures } of comparison.bots) rows.push([() => t("bot", { level }), figures]);
  return [
    card("best_play", comparison, shares("best_play", rows)),
    card("rare_words", comparison, shares("rare_words", rows)),
    card("hidden_bonuses", comparison, luck(rows)),
  ];
}

/** @type {(measure: Measure, comparison: Api["Comparison"], figures: Child) => HTMLElement} */
function card(measure, { player, peers }, figures) {
  const body = player[measure]
    ? [
        h("p.muted", t(`${measure}.about`)),
        figures,
        h("p", t(peers.players ? "peers" : "noPeers", { ...peers, count: peers[measure] })),
      ]
    : h("p.muted", t(`${measure}.none`));
  return h("div.card.figures", h("h3", t(measure)), body);
}

/** @type {(measure: "best_play" | "rare_words", rows: Rows) => Child} */
function shares(measure, rows) {
  const cells = rows.flatMap(([who, { [measure]: found }]) => {
    if (!found) return [];
    const interval = `${Math.floor(100 * found.low)}–${Math.ceil(100 * found.high)}%`;
    return [
      [
        who(),
        [`${Math.round(100 * found.share)}%`, h("small", t("sample", { count: found.count, of: found.of }))],
        found.clustered ? interval : `${interval} *`,
      ],
    ];
  });
  return [
    table(t(measure), [t("who"), t("share"), t("interval")], cells),
    rows.some(([, figures]) => figures[measure]?.clustered === false) && h("p.muted", t("independent")),
  ];
}

function luck(/** @type {Rows} */ rows) {
  const cells = rows.flatMap(([who, { hidden_bonuses: found }]) => {
    if (!found) return [];
    const range = `${tenths(found.low)}–${tenths(found.high)}`;
    return [
      [who(), found.hits, [tenths(found.expected), h("small", range)], signed(tenths(found.deviation))],
    ];
  });
  return table(t("hidden_bonuses"), [t("who"), t("hits"), t("chance"), t("deviation")], cells);
}

/** Tenths would only clutter a large number. */
const tenths = (/** @type {number} */ number) => Number(number.toFixed(number < 100 ? 1 : 0));

/** The evidence about conduct: how long each move took, and how close it came to the best. */
import { fill, h, redraw } from "../core/dom.js";
import { desk, isArbiter } from "../core/duties.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { isErased } from "../frame/player-link.js";
import { table } from "../frame/table.js";
import { awaitAnalysis, shareOf } from "../game/analysis.js";

/** @typedef {(seat: number) => string} Namer */

const t = phrases("disputes/conduct");

/** @type {(found: Api["ConductEvidence"], view: Parties, name: Namer) => Child} */
export function conductEvidence(found, view, name) {
  const plays = h("div.stack");
  const show = (/** @type {Analysis} */ analysis) => fill(plays, besideTheBest(analysis, name));
  if (found.analysis) show(found.analysis);
  else awaitAnalysis(view.id, plays, show);
  return [h("h3", t("pace")), pace(found, name), h("h3", t("plays")), plays];
}

/** @type {(found: Api["ConductEvidence"], name: Namer) => HTMLElement} */
function pace({ turns, seats }, name) {
  const rows = seats.map((row) => {
    const own = turns.filter((turn) => turn.seat === row.seat && turn.type);
    const seconds = own.map((turn) => Math.round(turn.seconds)).join(", ");
    return [name(row.seat), row.turns, row.median_seconds ?? "–", seconds];
  });
  return table(t("pace"), [t("player"), t("turns"), t("median"), t("seconds")], rows);
}

/** @type {(analysis: Analysis, name: Namer) => Child} */
function besideTheBest(analysis, name) {
  const { seats, turns } = analysis;
  if (turns.length === 0) return h("p.muted", t("noMoves"));
  const totals = seats.map((row) => [
    name(row.seat),
    t("some", { count: row.top_plays, all: row.turns }),
    shareOf(analysis, row.seat) ?? "–",
  ]);
  const moves = turns.map(({ turn, seat, type, visible_score: score, best_visible: [best] }) => [
    turn,
    name(seat),
    type === "place" ? score : t(type),
    best?.visible_score ? `${best.word} ${best.visible_score}` : "–",
  ]);
  return [
    table(t("plays"), [t("player"), t("top"), t("share")], totals),
    h(
      "details",
      h("summary", t("each")),
      table(t("each"), [t("turn"), t("player"), t("scored"), t("best")], moves),
    ),
    h("p.muted", t("caution")),
  ];
}

/** @type {(view: Parties, signal: AbortSignal) => HTMLElement} For arbiters: the way to each player's other games. */
export function otherGames({ seats }, signal) {
  const element = h("div.stack");
  const people = seats.flatMap(({ player }) => (player && !player.bot && !isErased(player) ? [player] : []));
  const links = people.map((player) => {
    const name = nameOf(player);
    return h(
      "p",
      h("a", { href: `/fair-play/${player.id}` }, t("fairPlay", { name })),
      h("br"),
      h("a", { href: `/rulings/${player.id}` }, t("rulings", { name })),
    );
  });
  const paint = () => redraw(element, isArbiter(), () => isArbiter() && [h("h3", t("across")), links]);
  desk.addEventListener("change", paint, { signal });
  paint();
  return element;
}

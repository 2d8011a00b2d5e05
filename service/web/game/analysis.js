/** A finished game's chart, and the best plays that each rack had. */
import { tileRow } from "../board/tile.js";
import { get } from "../core/api.js";
import { fill, h, redraw, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { explanation } from "../core/reconnection.js";
import { button } from "../frame/button.js";
import { chart } from "./chart.js";
import { tilesOf } from "./position.js";
import { turnInWords } from "./wording.js";
import { workedOut, working } from "./working.js";

const t = phrases("game/analysis");

const PATIENCE_MS = 130_000;

/** @type {(analysis: Analysis, seat: number) => string | null} As a percentage. Null if nothing in sight ever scored. */
export function shareOf({ seats, turns }, seat) {
  const couldScore = turns.some((turn) => turn.seat === seat && turn.visible_score + turn.visible_missed > 0);
  return couldScore ? `${Math.round(100 * seats[seat].visible_share)}%` : null;
}

/** @type {(id: string, place: HTMLElement, show: (analysis: Analysis) => void) => Promise<void>} `place` says how it goes. */
export function awaitAnalysis(id, place, show) {
  fill(place, h("p.muted", { role: "status" }, t("working")));
  const again = () => awaitAnalysis(id, place, show);
  return get(`/games/${id}/analysis`, { signal: AbortSignal.timeout(PATIENCE_MS) }).then(show, (error) =>
    fill(place, h("p.refusal", explanation(error)), button(t("again"), again)),
  );
}

/** @type {(game: import("./live.js").LiveGame, replay: import("./replay.js").Replay) => { panel: HTMLElement, paint(): void, onopen(): void }} */
export function analysisPanel(game, replay) {
  const [plot, summary, alternatives, misses] = [h("div"), h("div"), h("div.stack"), h("div.stack")];
  /** @type {Analysis | undefined} */
  let analysis;
  let isAsked = false;
  /** @type {Map<BestPlay, HTMLElement>} */
  const shown = new Map();
  const sum = h("div.worked");

  async function onopen() {
    if (isAsked || analysis) return;
    isAsked = true;
    await awaitAnalysis(game.view.id, summary, (found) => {
      analysis = found;
      fill(
        summary,
        h(
          "ul.shares",
          found.seats.map(({ seat }) => share(seat, shareOf(found, seat))),
        ),
      );
      fill(misses, largestMisses(found.turns));
      paint();
    });
    isAsked = false;
  }

  function paint() {
    if (game.view.status !== "ended" || !game.isLoaded) return;
    redraw(plot, [replay.move, game.turns.length], () => chart(game, replay));
    if (analysis) redraw(alternatives, replay.move, () => bestPlays(game.turns[replay.move - 1]));
    for (const [play, element] of shown) set(element, { "aria-pressed": play === replay.suggestion });
    const { suggestion } = replay;
    redraw(sum, suggestion, () => suggestion && working(workedOut(suggestion)));
    if (suggestion) shown.get(suggestion)?.after(sum);
  }

  function share(/** @type {number} */ seat, /** @type {string | null} */ percent) {
    return h(
      "li",
      h("bdi", nameOf(game.view.seats[seat].player)),
      h("b", percent ?? "–"),
      h("small", t(percent ? "share" : "noShare")),
    );
  }

  function bestPlays(/** @type {Turn | undefined} */ turn) {
    const found = analysis?.turns.find(({ seq }) => seq === turn?.seq);
    shown.clear();
    if (!turn || !found) return h("p.muted", t("choose"));
    const plays = [...found.best_visible.slice(0, 2), ...found.best.slice(0, 3)].filter(
      ({ score }) => score > 0,
    );
    const distinct = plays
      .filter((play, at) => plays.findIndex((each) => each.at === play.at && each.word === play.word) === at)
      .sort((a, b) => b.score - a.score);
    return [
      h(
        "p",
        h("b", turnInWords(game.view, turn)),
        ". ",
        plays.length > 0 && found.visible_missed === 0 && t("top"),
      ),
      tileRow(tilesOf(game.kinds, found.rack)),
      h("small", t(plays.length ? "best" : found.best.length ? "noScore" : "none")),
      h(
        "ul.plays",
        distinct.map((play) => h("li", choiceOf(play))),
      ),
    ];
  }

  function choiceOf(/** @type {BestPlay} */ play) {
    const luck = play.visible_score !== play.score && t("luck", { visible: play.visible_score });
    const onclick = () => replay.go(replay.move, play === replay.suggestion ? null : play);
    const element = h(
      "button",
      { type: "button", onclick },
      h("span", h("b", play.word), " ", h("small", startOf(play))),
      h("small", luck),
      h("b", play.score),
      unattestedIn(play),
    );
    shown.set(play, element);
    return element;
  }

  function largestMisses(/** @type {AnalysedTurn[]} */ turns) {
    const worst = turns
      .filter((turn) => turn.visible_missed > 0)
      .sort((a, b) => b.visible_missed - a.visible_missed);
    const rows = worst.slice(0, 4).map(({ seq, seat, visible_missed, best_visible: [best] }) => {
      const move = game.turns.findIndex((turn) => turn.seq === seq) + 1;
      const cells = [
        h("span", t("miss", { move }), " ", h("b", best.word)),
        h("small", nameOf(game.view.seats[seat].player)),
        h("b", `−${visible_missed}`),
        unattestedIn(best),
      ];
      return h("li", h("button", { type: "button", onclick: () => replay.go(move, best) }, cells));
    });
    return rows.length > 0 && [h("h2", t("misses")), h("ul.plays", rows)];
  }

  const panel = h("div.stack.analysis", plot, alternatives, summary, misses);
  game.addEventListener("caught-up", () => !panel.hidden && onopen());
  return { panel, paint, onopen };
}

const unattestedIn = (/** @type {BestPlay} */ { unattested = [] }) =>
  unattested.length > 0 && h("small.unattested", t("unattested", { words: unattested.join(", ") }));

/** The API writes 8H for a word across from H8. Here a square has one name, as on the board. */
const startOf = (/** @type {BestPlay} */ { at }) => at.replace(/^(\d+)([A-Z])$/, "$2$1");

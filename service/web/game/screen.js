/** A game's page: puts board, seats, hand, replay and tabs together, and repaints them as one. */
import { Board, looksIn, squareOf } from "../board/board.js";
import { runThrough, stepOf } from "../board/squares.js";
import { h, redraw, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { everyone } from "../core/players.js";
import { rescuingFocus } from "../frame/focus.js";
import { toast } from "../frame/notices.js";
import { playersHand } from "../play/hand.js";
import { draftLook } from "../play/view.js";
import { alarm } from "../proof/alarm.js";
import { stampNote } from "../proof/stamp-note.js";
import { seatWarning } from "../signing/warning.js";
import { requestNote } from "../words/answering.js";
import { Requests } from "../words/requests.js";
import { awayNotes } from "./away.js";
import { commentate, titleOf, whoseTurn } from "./commentary.js";
import { Counting, countingNote } from "./counting.js";
import { presentExtension } from "./extension.js";
import { Gifts } from "./gifts.js";
import { meaningOf } from "./gloss.js";
import { after, present } from "./position.js";
import { Replay } from "./replay.js";
import { seatList } from "./seats.js";
import { side } from "./side.js";
import { standing } from "./standing.js";
import { terms } from "./terms.js";
import { turnInWords } from "./wording.js";
import { sums, workedOut } from "./working.js";
import { zoomable } from "./zoom.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/screen");

/** @type {(game: LiveGame, inspection: import("../proof/inspection.js").Inspection) => Page} */
export function screen(game, inspection) {
  const board = new Board(game.rules.board);
  const replay = new Replay(game);
  const isInPlay = () => game.isPlaying && replay.isPresent;
  const requests = new Requests(game);
  const hand = playersHand(game, board, isInPlay, requests);
  const gifts = new Gifts(game);
  const counting = new Counting(game);
  const tabs = side(game, replay, inspection, gifts, requests);
  const zoom = zoomable(board);
  const players = seatList(game);
  const [offer, caption, offline] = [
    h("div.offer.card.stack"),
    h("div.caption"),
    h("p.offline", { role: "status" }),
  ];
  const heading = h("h1.spoken");
  const left = h("p.left", { role: "status" });
  const hasLeft = () => game.view.status === "playing" && game.seat >= 0 && !game.isPlaying;
  const scoring = h("ul.sums");
  const table = h(
    "div.table",
    zoom.frame,
    h("div.under", caption, zoom.toggle),
    hand.element,
    replay.element,
    scoring,
  );
  const content = h(
    "div.game",
    {
      "data-shape": game.rules.board.shape,
      "data-clusters": Object.keys(game.rules.board.colours).length > 0,
    },
    heading,
    h(
      "div.warnings",
      alarm(inspection),
      seatWarning(game),
      stampNote(game),
      countingNote(game, counting),
      awayNotes(game, gifts),
      left,
      offline,
    ),
    requestNote(game, requests),
    players.element,
    offer,
    table,
    terms(game, gifts, counting),
    tabs.element,
  );

  /** A suggestion stands on the board as it was before the move that it would replace. */
  function shown() {
    const { suggestion, move } = replay;
    if (!suggestion) return replay.isPresent ? present(game) : after(game, move);
    const before = after(game, move - 1);
    return { ...before, last: [], bonuses: { ...before.bonuses, ...suggestion.bonuses } };
  }

  function paintBoard() {
    const looks = looksIn(shown(), game.kinds, replay.suggestion?.tiles);
    board.show(isInPlay() ? (square) => ({ ...looks(square), ...draftLook(hand.state, square) }) : looks);
  }

  const paint = () => rescuingFocus(table, () => board.stop, paintAll);

  function paintAll() {
    const { view } = game;
    const position = shown();
    const isUnstarted = view.status === "open" || view.status === "cancelled";
    set(content, {
      "data-status": view.status,
      "data-seated": game.isPlaying,
      "data-mine": isInPlay() && view.to_move === game.seat,
    });
    hand.element.hidden = !isInPlay();
    replay.element.hidden = isInPlay() || isUnstarted;
    heading.textContent = everyone(view) || titleOf(game);
    hand.state.follow();
    paintBoard();
    replay.paint();
    tabs.paint();
    redraw(offline, game.isOffline, () => game.isOffline && t("offline"));
    players.paint(position, replay.isPresent);
    redraw(
      offer,
      view.status === "playing"
        ? (presentExtension(game)?.seq ?? 0)
        : [
            view.status,
            view.result,
            view.status === "open" && view.seq,
            game.turns.length,
            game.endedUnrated,
          ],
      () => standing(game),
    );
    redraw(left, hasLeft(), () => hasLeft() && t("left"));
    redraw(
      caption,
      [view.seq, replay.move, replay.isPresent, replay.suggestion],
      () => !isUnstarted && captionOf(position),
    );
    const play = replay.suggestion ? workedOut(replay.suggestion) : game.turns[replay.move - 1]?.play;
    scoring.hidden = replay.element.hidden;
    redraw(scoring, play ?? null, () => play && sums(play));
  }

  function captionOf(/** @type {Position} */ position) {
    const turn = game.turns[replay.move - 1];
    const { suggestion } = replay;
    let told = turn ? turnInWords(game.view, turn) : replay.isPresent ? "" : t("start");
    if (suggestion) told = t("instead", { word: suggestion.word, score: suggestion.score });
    const back =
      game.view.status === "playing" &&
      !replay.isPresent &&
      h(
        "button.button.primary",
        { type: "button", onclick: () => replay.go(Infinity) },
        t(game.isPlaying ? "back" : "live"),
      );
    return [h("p", told || whoseTurn(game)), back || h("small", t("pool", { count: position.pool }))];
  }

  /** Choosing a tile on the board shows what its words mean. */
  async function define(/** @type {string | null} */ square) {
    const { board: tiles } = shown();
    if (!square || !tiles.some((tile) => tile.square === square)) return;
    /** @type {Direction[]} */
    const directions = board.layout.shape === "squares" ? ["across", "down"] : ["across"];
    const runs = directions.map((direction) =>
      runThrough(board.layout, tiles, square, stepOf(game.view.options, direction)),
    );
    const words = runs.filter((run) => run.length > 1).map((run) => run.map(({ letter }) => letter).join(""));
    const meanings = await Promise.all(words.map((word) => meaningOf(game, word)));
    const lines = words.flatMap((word, at) => (meanings[at] ? `${word}: ${meanings[at]}` : []));
    if (lines.length) toast(lines.join("\n"));
  }

  set(board.grid, {
    onclick: (event) => define(squareOf(event.target)),
    onkeydown(event) {
      if (event.key === " ") define(squareOf(event.target));
      if (!isInPlay() && event.target.matches(":focus-visible")) board.walk(event);
    },
  });
  for (const source of [game, gifts, requests]) source.addEventListener("change", paint);
  replay.addEventListener("change", () => {
    paint();
    // On a phone the list of moves is below the board, which may have scrolled away.
    if (tabs.element.contains(document.activeElement) && zoom.frame.getBoundingClientRect().top < 0)
      zoom.frame.scrollIntoView();
  });
  hand.state.draft.addEventListener("change", () => {
    paintBoard();
    zoom.follow(hand.state.draft.cursor);
  });
  // A refusal of a good move may be the first sign that the server holds other events than it showed.
  hand.state.addEventListener("change", () => hand.state.complaint && inspection.refreshIfStale());
  commentate(game);
  paint();
  return { title: titleOf(game), content };
}

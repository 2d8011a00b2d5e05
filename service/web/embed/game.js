/** A game for a frame: its players, its board and its replay, kept up to date. */
import { Board, looksIn } from "../board/board.js";
import { get } from "../core/api.js";
import { catalogue, rulesetTitle, rulesOf } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { commentate, titleOf, whoseTurn } from "../game/commentary.js";
import { LiveGame } from "../game/live.js";
import { after, present } from "../game/position.js";
import { Replay } from "../game/replay.js";
import { seatList } from "../game/seats.js";
import { turnInWords } from "../game/wording.js";

const t = phrases("embed/game");
const said = phrases("game/screen");

/** @type {(id: string, signal: AbortSignal, fail: (error: unknown) => void) => Promise<Page>} */
export async function embeddedGame(id, signal, fail) {
  const [first] = await Promise.all([get(`/games/${id}`), catalogue()]);
  const game = new LiveGame(first, await rulesOf(first.ruleset, first.rules), signal);
  const { board: layout } = game.rules;
  const [board, replay] = [new Board(layout), new Replay(game)];
  const players = seatList(game);
  const [caption, offline] = [h("p.told"), h("p.offline", { role: "status" })];
  board.grid.addEventListener(
    "keydown",
    (event) => board.grid.querySelector(":focus-visible") && board.walk(event),
  );

  function paint() {
    const { view } = game;
    const position = replay.isPresent ? present(game) : after(game, replay.move);
    board.show(looksIn(position, game.kinds));
    replay.element.hidden = view.status === "open" || view.status === "cancelled";
    replay.paint();
    caption.textContent = inWords(game, replay);
    redraw(offline, game.isOffline, () => game.isOffline && said("offline"));
    players.paint(position, replay.isPresent);
  }

  for (const source of [game, replay]) source.addEventListener("change", paint);
  game.addEventListener("damaged", () => fail(game.damage));
  commentate(game);
  paint();
  game.start();
  const content = h(
    "div.watched",
    { "data-shape": layout.shape, "data-clusters": Object.keys(layout.colours).length > 0 },
    h("h1.spoken", rulesetTitle(first.ruleset)),
    offline,
    players.element,
    h("div.room", h("div.frame", board.element)),
    caption,
    replay.element,
  );
  return { title: titleOf(game), content };
}

/** @type {(game: LiveGame, replay: Replay) => string} */
function inWords(game, replay) {
  const { view } = game;
  if (view.status === "open" || view.status === "cancelled") return t(view.status);
  const turn = game.turns[replay.move - 1];
  const parts = [turn && turnInWords(view, turn), replay.isPresent && whoseTurn(game)];
  return parts.filter(Boolean).join(" · ") || said("start");
}

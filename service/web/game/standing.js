/** The card beside the board: a seat, an invitation, an extended deadline, the result, a rematch. */

import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { whoWon } from "../core/players.js";
import { openSeats } from "../lobby/open-seats.js";
import { rematchButton } from "../lobby/rematch.js";
import { gcgButton, recordButton } from "../proof/downloads.js";
import { extensionNote } from "./extension.js";
import { endingInWords } from "./wording.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/standing");

/** @type {(game: LiveGame) => Child} */
export function standing(game) {
  const { status, result } = game.view;
  if (result) return ended(game, result);
  if (status === "open") return openSeats(game);
  if (status === "playing") return extensionNote(game);
  return [h("h2", t("cancelled")), h("a.button", { href: "/" }, t("home"))];
}

/** @type {(game: LiveGame) => Child} */
function whatNext(game) {
  const { tournament } = game.view;
  if (tournament)
    return h("a.button.primary", { href: `/tournaments/${tournament.stream}` }, t("tournament"));
  return game.seat >= 0 && rematchButton(game);
}

/** @type {(game: LiveGame, result: Result) => Child} */
function ended(game, result) {
  const { view } = game;
  const why = result.ruling
    ? h("a", { href: `/disputes/${view.id}/${result.ruling.dispute}` }, t("ruled"))
    : endingInWords(view, result, game.turns);
  return [
    h("div.heading", h("div", h("h2", whoWon(view, result)), h("small", why)), whatNext(game)),
    game.endedUnrated && h("p.muted", t("unrated")),
    h("div.row.downloads", recordButton(view.id), game.rules.board.shape === "squares" && gcgButton(view.id)),
  ];
}

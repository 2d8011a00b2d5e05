/** A list of games, each a link that says how it stands. */
import { dictionaryTitle, rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { everyone, nameOf, whoWon } from "../core/players.js";
import { mySeat, suspended } from "../core/session.js";
import { clockInWords, countdown } from "../core/time.js";
import { button } from "../frame/button.js";
import { emblem } from "../frame/emblem.js";
import { joinGame } from "./seating.js";

const t = phrases("lobby/game-list");

export const gameList = (/** @type {ListedGame[]} */ games) => h("ul.list.card", games.map(row));

export const isInvited = (/** @type {ListedGame} */ game) => Boolean(game.seating?.may_decline);

/** A game of three or more goes on without a player who has surrendered or run out of time. */
export const hasLeft = (/** @type {ListedGame} */ game) =>
  game.status === "playing" && Boolean(game.seats[mySeat(game)]?.out);

function row(/** @type {ListedGame} */ game) {
  const terms = [
    rulesetTitle(game.ruleset),
    dictionaryTitle(game.dictionary),
    ...(game.status === "open"
      ? [clockInWords(game), game.rated && t("rated"), game.by_link && t("byLink")]
      : []),
  ]
    .filter(Boolean)
    .join(" · ");
  const link = h("a.cover", { href: `/games/${game.id}` }, heading(game));
  return h(
    "li",
    emblem(game.ruleset),
    h("div.about", link, h("small", terms)),
    h("div.standing", standing(game)),
  );
}

function heading(/** @type {ListedGame} */ game) {
  if (isInvited(game)) return t("invites", { name: nameOf(game.creator) });
  const seat = mySeat(game);
  if (seat < 0 && game.seating?.may_cancel) return t("unseated");
  if (seat < 0) return everyone(game) || nameOf(game.creator);
  const others = game.seats.flatMap(({ player }, at) => (player && at !== seat ? [player] : []));
  return listOf((others.length ? others : game.invited).map(nameOf)) || t("waiting");
}

/** @type {(game: ListedGame) => Child} */
function standing(game) {
  const seat = mySeat(game);
  if (game.status === "cancelled") return h("small", t("cancelled"));
  if (game.status === "open") {
    if (game.seating?.may_join && !suspended) return button(t("join"), () => joinGame(game.id));
    return h(
      "small",
      t("seats", { taken: game.seats.filter(({ player }) => player).length, seats: game.seats.length }),
    );
  }
  const mineFirst = [...game.seats].sort(
    (a, b) => Number(b === game.seats[seat]) - Number(a === game.seats[seat]),
  );
  const scores = game.seats.length < 4 && h("b", mineFirst.map(({ score }) => score).join(" – "));
  if (game.result) return [scores, h("small", whoWon(game, game.result))];
  if (hasLeft(game)) return [scores, h("small", t("left"))];
  const left = game.deadline && countdown(game.deadline);
  if (game.to_move === seat) return [h("span.badge.strong", t("yourTurn")), h("small", left)];
  return [scores, h("small", seat < 0 ? t("turn", { turn: game.turn }) : left)];
}

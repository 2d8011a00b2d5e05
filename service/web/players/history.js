/** A player's finished games, each as it went for them. */
import { rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { signed } from "../core/figures.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { moment } from "../core/time.js";
import { emblem } from "../frame/emblem.js";
import { paged } from "../frame/paged.js";

const t = phrases("players/history");

export function gameHistory(/** @type {Profile} */ { player, history, rerating }) {
  // A change from before a ruling could contradict the result beside it.
  const points = rerating ? [] : Object.values(history).flat();
  const changes = new Map(points.map(({ game, change }) => [game, change]));

  function row(/** @type {ListedGame} */ game) {
    const seat = game.seats.findIndex((each) => each.player?.id === player.id);
    if (seat < 0) return null;
    const others = game.seats.toSpliced(seat, 1);
    const scores = [game.seats[seat], ...(others.length < 3 ? others : [])].map(({ score }) => score);
    const [outcome, change] = [outcomeFor(seat, game.result?.winners ?? []), changes.get(game.id)];
    const link = h(
      "a.cover",
      { href: `/games/${game.id}` },
      listOf(others.map((other) => nameOf(other.player))),
    );
    const terms = [rulesetTitle(game.ruleset), !game.rated && t("unrated"), moment(game.ended_at ?? "")];
    return h(
      "li",
      emblem(game.ruleset),
      h("div.about", link, h("small", terms.filter(Boolean).join(" · "))),
      h(
        "div.standing",
        h("b", scores.join(" – ")),
        h("small", { "data-result": outcome }, t(outcome), change !== undefined && ` ${signed(change)}`),
      ),
    );
  }
  const draw = (/** @type {ListedGame[]} */ games) => h("ul.list.card", games.map(row));
  return paged(`/games?player=${player.id}&status=ended&limit=10`, "games", draw, t("none"));
}

/** @type {(seat: number, winners: number[]) => "won" | "drawn" | "lost" | "void"} */
function outcomeFor(seat, winners) {
  if (!winners.includes(seat)) return winners.length ? "lost" : "void";
  return winners.length > 1 ? "drawn" : "won";
}

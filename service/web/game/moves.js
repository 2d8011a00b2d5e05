/** The list of moves, newest first, under the chosen one's working. */

import { h, redraw, set } from "../core/dom.js";
import { dataOf } from "../core/entries.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { lengthInWords } from "../core/time.js";
import { openDispute } from "../disputes/opening.js";
import { button, iconButton } from "../frame/button.js";
import { copyLink } from "../frame/notices.js";
import { linkTo } from "../sharing/addresses.js";
import { wordList } from "../words/wording.js";
import { extensionList } from "./extension.js";
import { giftList } from "./gifts.js";
import { gloss } from "./gloss.js";
import { narrowName } from "./narrow-name.js";
import { squareOfPlay, turnInBrief, turnInWords } from "./wording.js";
import { working } from "./working.js";

const t = phrases("game/moves");

/** @type {(game: import("./live.js").LiveGame, replay: import("./replay.js").Replay, gifts: import("./gifts.js").Gifts, requests: import("../words/requests.js").Requests) => { panel: HTMLElement, paint(): void }} */
export function movesPanel(game, replay, gifts, requests) {
  const [chosen, list] = [h("div.chosen"), h("ol.moves", { reversed: true })];
  const [extensions, given, words] = [h("div.extensions"), h("div.extensions"), h("details.extensions")];

  function paint() {
    const { view, turns } = game;
    redraw(chosen, [replay.move, game.isLoaded, game.mayDispute, view.result, bankUsed()], () =>
      detail(turns[replay.move - 1]),
    );
    const extended = dataOf(game.entries, "DeadlineExtended").length;
    redraw(extensions, extended, () => extended > 0 && extensionList(game, extended));
    redraw(given, gifts.all.length, () => gifts.all.length > 0 && giftList(view, gifts.all));
    redraw(words, requests.found, () => wordList(requests.found, (word) => requests.allow(word)));
    words.hidden = !words.firstChild;
    for (const turn of turns.slice(list.children.length)) list.prepend(row(turn, list.children.length + 1));
    [...list.querySelectorAll("button")].reverse().forEach((each, at) => {
      set(each, {
        "aria-current": at + 1 === replay.move,
        tabindex: at + 1 === Math.max(1, replay.move) ? 0 : -1,
      });
    });
  }

  /** By the chosen move. */
  function bankUsed() {
    const [turn, next] = [game.turns[replay.move - 1], game.turns[replay.move]];
    return (turn && dataOf(game.entries.slice(turn.seq, next?.seq), "BankUsed")[0]?.seconds) ?? 0;
  }

  function detail(/** @type {Turn | undefined} */ turn) {
    if (!turn) return game.isLoaded && h("p.muted", t(game.turns.length ? "start" : "none"));
    const link = iconButton("link", t("link"), () => copyLink(linkTo(game.path, replay.move)));
    return [
      h("div.heading", h("p", turnInWords(game.view, turn)), link),
      turn.play && working(turn.play, (word) => gloss(game, word)),
      bankUsed() > 0 && h("p.muted", t("bankUsed", { time: lengthInWords(bankUsed()) })),
      turn === game.turns.at(-1) && adjustments(game.view),
      game.mayDispute && button(t("dispute"), () => openDispute(game, turn), { look: "quiet", icon: "flag" }),
    ];
  }

  function row(/** @type {Turn} */ turn, /** @type {number} */ move) {
    const cells = [
      h("span.number", move),
      h("span.who", narrowName(game.view.seats[turn.seat].player)),
      h(
        "span.what",
        turn.play ? [h("b", turnInBrief(turn)), " ", h("small", squareOfPlay(turn.play))] : turnInBrief(turn),
      ),
      h("b", turn.play ? `+${turn.play.score}` : ""),
      h("span.number", turn.scores[turn.seat]),
    ];
    return h("li", h("button", { type: "button", onclick: () => replay.go(move) }, cells));
  }

  return { panel: h("div", chosen, extensions, given, words, list), paint };
}

function adjustments(/** @type {View} */ { result, seats }) {
  if (!result?.adjustments.some(Boolean)) return null;
  const changes = result.adjustments.map(
    (by, seat) => `${nameOf(seats[seat].player)} ${by < 0 ? "−" : "+"}${Math.abs(by)}`,
  );
  return h("p.muted", t("racks", { changes: changes.join(", ") }));
}

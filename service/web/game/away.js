/** Says until when the other players are away, and offers to give the time that covers it. */
import { get, tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { lengthInWords, moment, now } from "../core/time.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";

const t = phrases("game/away");

const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

/** @type {(game: import("./live.js").LiveGame, gifts: import("./gifts.js").Gifts) => HTMLElement} */
export function awayNotes(game, gifts) {
  const element = h("div.away-notes");
  /** @type {Api["Absence"][]} */
  let absences = [];
  let askedAt = -Infinity;

  const others = () =>
    game.view.seats.flatMap(({ player, out }, seat) =>
      player && !player.bot && !out && seat !== game.seat ? { player, seat } : [],
    );
  const hasSay = () => (game.seat >= 0 ? game.isPlaying : gifts.role);
  const isConcerned = () => account && game.view.status === "playing" && hasSay() && others().length > 0;

  async function look() {
    paint();
    if (!isConcerned() || document.hidden || performance.now() < askedAt + MINUTE * 1000) return;
    askedAt = performance.now();
    const players = others().map(({ player }) => player.id);
    absences = (await get(`/away?players=${players.join(",")}`).catch(tolerate))?.away ?? absences;
    paint();
  }

  function paint() {
    const notes = (isConcerned() ? others() : []).flatMap(({ player, seat }) => {
      const until = absences.find((each) => each.player === player.id)?.until;
      return until && Date.parse(until) > now() ? noteOn(seat, nameOf(player), until) : [];
    });
    keepingFocus(element, () => redraw(element, notes, () => notes.map(draw)));
  }

  /** @type {(seat: number, name: string, until: string) => { seat: number, says: string[], offer: number }} */
  function noteOn(seat, name, until) {
    const says = [t("until", { name, when: moment(until) })];
    const lasts = lastsUntil(game.view, seat);
    const needed = shortfall(lasts, until, game.view.move_seconds);
    if (!needed) return { seat, says: [...says, t("covered")], offer: 0 };
    if (!gifts.role || !gifts.isFresh) return { seat, says, offer: 0 };
    const offer = Math.min(needed, gifts.room[seat]);
    const extended = lasts + offer * 1000;
    if (shortfall(extended, until, game.view.move_seconds)) {
      says.push(t(offer ? "short" : "full", { when: moment(new Date(extended).toISOString()) }));
      if (game.view.tournament && gifts.role === "opponent") says.push(t("organiser"));
    }
    return { seat, says, offer };
  }

  const draw = (/** @type {ReturnType<typeof noteOn>} */ { seat, says, offer }) =>
    h(
      "div.away-note",
      h("p", says.join(" ")),
      offer > 0 && button(t("give", { time: lengthInWords(offer) }), () => game.give(seat, offer)),
    );

  const { signal } = game;
  const timer = setInterval(look, 15_000);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", look, { signal });
  for (const source of [game, gifts]) source.addEventListener("change", look);
  return element;
}

/** @type {(view: View | ListedGame, seat: number) => number} The earliest that a seat can lose on time: its turn could begin now. */
export const lastsUntil = ({ to_move, deadline, move_seconds, seats }, seat) =>
  to_move === seat && deadline
    ? Date.parse(deadline)
    : now() + (move_seconds + (seats[seat].bank ?? 0)) * 1000;

/**
 * The seconds, rounded up, that would leave a player one move's time on their return, or a day if that is less.
 * @type {(lasts: number, until: string, moveSeconds: number) => number}
 */
function shortfall(lasts, until, moveSeconds) {
  const seconds = (Date.parse(until) - lasts) / 1000 + Math.min(moveSeconds, DAY);
  const unit = [DAY, HOUR].find((each) => seconds > each) ?? MINUTE;
  return seconds > 0 ? Math.ceil(seconds / unit) * unit : 0;
}

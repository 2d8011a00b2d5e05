/** How a game counts in its tournament: the round's time limit, and whether it is decided or annulled there. */
import { get, tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { isolated, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { moment, now } from "../core/time.js";

const t = phrases("game/counting");

/** A tournament's view can be large, so it is read seldom, except just after its time limit. */
const [SELDOM_MS, SOON_MS] = [300_000, 10_000];
const WARNED_MOVES = 5;

/** It sends "change" when it has read the tournament, and as time passes. */
export class Counting extends EventTarget {
  /** @type {string | undefined} Of the tournament, or of the league with its season and division. */
  title;
  /** @type {Pairing | undefined} */
  pairing;
  /** @type {string | null | undefined} */
  #until;
  #isSettled = false;
  #askedAt = -Infinity;
  #game;

  constructor(/** @type {import("./live.js").LiveGame} */ game) {
    super();
    this.#game = game;
    if (!game.view.tournament) return;
    const look = () => document.hidden || this.#look();
    const timer = setInterval(look, SOON_MS);
    game.signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", look, { signal: game.signal });
    this.#look();
  }

  /** When the game will be decided by its scores, if that is still to come. */
  get limit() {
    const isAwaited =
      this.#game.view.status === "playing" && !this.pairing?.decided && !this.pairing?.annulled;
    return (isAwaited && this.#until) || null;
  }

  async #look() {
    const overdue = this.limit ? now() - Date.parse(this.limit) : -1;
    const wait = overdue >= 0 && overdue < SELDOM_MS ? SOON_MS : SELDOM_MS;
    if (!this.#isSettled && now() >= this.#askedAt + wait) await this.#read().catch(tolerate);
    this.dispatchEvent(new Event("change"));
  }

  async #read() {
    this.#askedAt = now();
    const { id, tournament: table, status } = this.#game.view;
    /** @type {Tournament} */
    const { name, league, rounds, format } = await get(`/tournaments/${table?.stream}`);
    const round = rounds.find((each) => each.round === table?.round);
    const facts = league && { name: isolated(name), season: league.season, division: league.division };
    this.title = facts ? t("division", facts) : isolated(name);
    this.pairing = round?.tables.find(({ game }) => game === id);
    this.#until = round?.until;
    this.#isSettled = format < 2 || status !== "playing";
  }
}

/** @type {(game: import("./live.js").LiveGame, counting: Counting) => HTMLElement} */
export function countingNote(game, counting) {
  const element = h("div.counting");
  function paint() {
    const text = noteOn(game.view, counting);
    redraw(element, text, () => text && h("p.notice", text));
  }
  for (const source of [game, counting]) source.addEventListener("change", paint);
  return element;
}

/** @type {(view: View, counting: Counting) => string} */
function noteOn({ status, rated, move_seconds }, { title = "", pairing, limit }) {
  if (limit) {
    const isNear = Date.parse(limit) - now() < WARNED_MOVES * move_seconds * 1000;
    return isNear ? t("soon", { title, when: moment(limit) }) : "";
  }
  const verdict = pairing ? verdictOn(pairing, title) : "";
  return verdict && status === "playing" ? `${verdict} ${t(rated ? "goesOnRated" : "goesOn")}` : verdict;
}

/** @type {(pairing: Pairing, title: string) => string} */
function verdictOn({ annulled, decided, players }, title) {
  if (annulled) return t("annulled", { title });
  if (!decided) return "";
  const winners = players.filter((_, seat) => decided.ranks[seat] === 1);
  return winners.length > 1 ? t("drawn", { title }) : t(decided.cause, { title, name: nameOf(winners[0]) });
}

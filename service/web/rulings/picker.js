/** The list in which an arbiter ticks games. A game that the filters leave out is never chosen. */
import { rulesetTitle } from "../core/catalogue.js";
import { fill, h } from "../core/dom.js";
import { isolated, listOf, phrases } from "../core/language.js";
import { nameOf, whoWon } from "../core/players.js";
import { mySeat } from "../core/session.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { field, select } from "../frame/form.js";
import { seatOf } from "./games.js";

/** @typedef {import("./games.js").FinishedGame} FinishedGame */

const t = phrases("rulings/picker");

const ROWS_AT_A_TIME = 20;
const [ANYWHERE, OUTSIDE] = ["*", "-"];

export class GamePicker {
  #player;
  #games;
  #names;
  #where;
  #from = h("input", { type: "date" });
  #list = h("div.stack");
  #count = h("b", { role: "status" });
  #rows = ROWS_AT_A_TIME;
  /** @type {Set<string>} */
  #ticked = new Set();

  /**
   * @param {Person} player
   * @param {FinishedGame[]} games
   * @param {Map<string, string>} names Of tournaments, by id.
   */
  constructor(player, games, names) {
    this.#player = player;
    this.#games = games;
    this.#names = names;
    const played = new Set(games.flatMap(({ tournament }) => tournament?.stream ?? []));
    /** @type {import("../frame/form.js").Options} */
    const tournaments = [...played].map((id) => [id, this.#tournament(id)]);
    this.#where = select("where", [[ANYWHERE, t("anywhere")], [OUTSIDE, t("outside")], ...tournaments]);
    const filters = [field(t("where"), this.#where), field(t("from"), this.#from)];
    this.element = h(
      "div.stack",
      h("div.pairs", { onchange: () => this.#draw() }, filters),
      this.#list,
      this.#count,
    );
    this.#draw();
  }

  get chosen() {
    return this.#open.filter(({ id }) => this.#ticked.has(id));
  }

  /** @type {(games: FinishedGame[], ticked: ListedGame[]) => void} */
  showAfresh(games, ticked) {
    this.#games = games;
    this.#ticked = new Set(ticked.map(({ id }) => id));
    this.#draw();
  }

  /** The opponents, which is how a game is told from the player's others. */
  against(/** @type {ListedGame} */ game) {
    const others = game.seats.toSpliced(seatOf(game, this.#player), 1);
    return t("against", { names: listOf(others.map(({ player }) => nameOf(player))) });
  }

  get #matching() {
    const where = this.#where.value;
    // With a time of day, a date is read in the browser's own zone, as the list shows it.
    const from = this.#from.value ? Date.parse(`${this.#from.value}T00:00`) : 0;
    return this.#games.filter(
      ({ tournament, ended_at: ended }) =>
        [ANYWHERE, tournament?.stream ?? OUTSIDE].includes(where) && Date.parse(ended ?? "") >= from,
    );
  }

  get #open() {
    return this.#matching.filter((game) => mySeat(game) < 0);
  }

  #draw() {
    const [matching, open, count] = [this.#matching, this.#open, this.chosen.length];
    const all = this.#box(open, count > 0 && count === open.length);
    all.indeterminate = count > 0 && count < open.length;
    const rows = matching.slice(0, this.#rows).map((game) => this.#row(game));
    const more = () => {
      this.#rows += ROWS_AT_A_TIME;
      this.#draw();
    };
    const content = [
      h("label.tick", all, t("all", { count: open.length })),
      h("ul.list.card", rows),
      matching.length > rows.length && button(t("more", { count: matching.length - rows.length }), more),
    ];
    keepingFocus(this.#list, () => fill(this.#list, rows.length ? content : h("p.empty", t("none"))));
    this.#count.textContent = t("chosen", { count });
  }

  #row(/** @type {FinishedGame} */ game) {
    const isOwn = mySeat(game) >= 0;
    const where = game.tournament && isolated(this.#tournament(game.tournament.stream));
    const terms = [moment(game.ended_at ?? ""), rulesetTitle(game.ruleset), where];
    const result = [game.result && whoWon(game, game.result), game.result?.ruling && t("ruled")];
    const about = h(
      "span.about",
      h("b", this.against(game)),
      " ",
      h("small", terms.filter(Boolean).join(" · ")),
      " ",
      h("span", result.filter(Boolean).join(" · ")),
      game.isDisputed && [" ", h("small", h("b", t("disputed")))],
      isOwn && [" ", h("small", t("own"))],
    );
    return h(
      "li",
      h("label.tick", this.#box(isOwn ? [] : [game], this.#ticked.has(game.id)), about),
      h("a", { href: `/games/${game.id}`, target: "_blank" }, t("see")),
    );
  }

  /** @type {(games: ListedGame[], checked: boolean) => HTMLInputElement} */
  #box(games, checked) {
    const onchange = () => {
      for (const { id } of games) this.#ticked[checked ? "delete" : "add"](id);
      this.#draw();
    };
    return h("input", { type: "checkbox", checked, disabled: games.length === 0, onchange });
  }

  #tournament(/** @type {string} */ id) {
    return this.#names.get(id) ?? t("tournament", { id });
  }
}

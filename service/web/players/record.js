/** What a player has done at each ruleset: rating, results and best plays. */
import { get, tolerate } from "../core/api.js";
import { rulesetTitle } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { go } from "../core/router.js";
import { moment } from "../core/time.js";
import { tabs } from "../frame/tabs.js";
import { ratingChart } from "./chart.js";
import { PROVISIONAL_NOTE, ratingFigure, reratingNotice } from "./rating.js";

const t = phrases("players/record");

const FIGURES = /** @type {const} */ (["played", "won", "drawn", "lost", "average_score", "best_score"]);

/** @type {(profile: Profile, wanted: string | null) => Child} It opens at the ruleset most played. */
export function rulesetRecords(profile, wanted) {
  const names = Object.keys(profile.ratings);
  const { element, open } = tabs(
    t("ratings"),
    names.map((name) => {
      const rating = profile.ratings[name];
      const figure = rating.games ? ratingFigure(rating) : h("span.unrated", t("unrated"));
      return { name, label: [h("span", rulesetTitle(name)), " ", figure], panel: record(profile, name) };
    }),
  );
  open(wanted ?? names.toSorted((a, b) => profile.results[b].played - profile.results[a].played)[0]);
  element.classList.add("records");
  return [reratingNotice(profile), element];
}

/** @type {(profile: Profile, ruleset: string) => HTMLElement} */
function record(profile, ruleset) {
  const [results, history, plays] = [
    profile.results[ruleset],
    profile.history[ruleset],
    profile.best_plays[ruleset],
  ];
  if (!results.played) return h("div", h("p.muted", t("none", { ruleset: rulesetTitle(ruleset) })));
  const figures = FIGURES.map((name) => h("div", h("dt", t(name)), h("dd", rounded(results[name]))));
  return h(
    "div.stack",
    placeLink(profile, ruleset),
    history.length > 0 && ratingChart(history),
    history[0]?.provisional && h("small", PROVISIONAL_NOTE),
    h("dl.tally", figures),
    Boolean(results.unrated) && h("small", t("withUnrated", { count: results.unrated ?? 0 })),
    plays.length > 0 && [h("h2", t("plays")), h("ol.best-plays", plays.map(bestPlay))],
  );
}

const rounded = (/** @type {number | null | undefined} */ figure) =>
  typeof figure === "number" ? Math.round(figure) : "–";

/** @type {(profile: Profile, ruleset: string) => Child} The leaderboard shows only people unless it is asked. */
function placeLink({ player, places, places_among_people }, ruleset) {
  const place = (player.automated ? places : places_among_people)?.[ruleset];
  const href = `/leaderboards/${ruleset}${player.automated ? "?bots" : ""}`;
  return place && h("p", h("a", { href }, t("place", { place })));
}

function bestPlay(/** @type {ProfilePlay} */ { game, seq, at, words, score }) {
  /** A replay counts moves, not events, so the move's number is looked up when it is wanted. */
  async function onclick(/** @type {MouseEvent} */ event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    /** @type {Turn[]} */
    const turns = (await get(`/games/${game}/turns`).catch(tolerate))?.turns ?? [];
    const move = turns.findIndex((turn) => turn.seq === seq) + 1;
    await go(move ? `/games/${game}?move=${move}` : `/games/${game}`);
  }
  return h(
    "li",
    h(
      "a",
      { href: `/games/${game}`, title: moment(at), onclick },
      h("span", words.join(", ")),
      " ",
      h("b", score),
    ),
  );
}

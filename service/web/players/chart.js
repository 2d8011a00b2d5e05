/** A player's rating, game by game. The line is dashed for as long as the rating was provisional. */
import { h, set, svg } from "../core/dom.js";
import { signed } from "../core/figures.js";
import { phrases } from "../core/language.js";
import { moment } from "../core/time.js";

const t = phrases("players/chart");

const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const MOST_RULES = 4;

/** All is placed in percentages, so that the drawing takes any width while its text keeps its size. */
export function ratingChart(/** @type {RatingAfter[]} */ newestFirst) {
  const points = newestFirst.toReversed();
  const ratings = [points[0].rating - points[0].change, ...points.map(({ rating }) => rating)];
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const levels = rulesAround(least, most);
  const [bottom, top] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ at) => (100 * at) / points.length;
  const y = (/** @type {number} */ rating) => (100 * (top - rating)) / (top - bottom);
  const corners = ratings.map((rating, at) => `${x(at)},${y(rating)}`);
  const settled = points.filter(({ provisional }) => provisional).length;
  const [dot, caption] = [svg("circle", { r: 4 }), h("figcaption")];

  function point(/** @type {number} */ at) {
    const { rating, change, games, at: when } = points[at - 1];
    set(dot, { cx: `${x(at)}%`, cy: `${y(rating)}%` });
    caption.textContent = t("after", { rating, change: signed(change), games, when: moment(when) });
  }

  function onpointermove(/** @type {PointerEvent} */ event) {
    const box = drawing.getBoundingClientRect();
    const at = Math.round(((event.clientX - box.left) / box.width) * points.length);
    point(Math.max(1, Math.min(points.length, at)));
  }

  const label = t("chart", {
    count: points.length,
    first: ratings[0],
    last: newestFirst[0].rating,
    least,
    most,
  });
  const drawing = svg(
    "svg",
    { role: "img", "aria-label": label, onpointermove, onpointerdown: onpointermove },
    levels.map((level) => [
      svg("line", { x2: "100%", y1: `${y(level)}%`, y2: `${y(level)}%` }),
      svg("text", { x: -8, y: `${y(level)}%` }, level),
    ]),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polygon", { points: ["0,100", ...corners, "100,100"].join(" ") }),
      svg("polyline.provisional", { points: corners.slice(0, settled + 1).join(" ") }),
      svg("polyline", { points: corners.slice(settled).join(" ") }),
    ),
    dot,
  );
  point(points.length);
  return h("figure.rating-chart", drawing, caption);
}

/** @type {(least: number, most: number) => number[]} Two or more round numbers that enclose both. */
function rulesAround(least, most) {
  const step = STEPS.find((each) => most - least <= each * MOST_RULES) ?? most - least;
  const first = Math.floor(least / step);
  const count = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: count + 1 }, (_, at) => (first + at) * step);
}

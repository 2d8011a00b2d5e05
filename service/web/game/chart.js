/** Each player's score, move by move. Lines differ in their dashes as well as their colours. */
import { h, svg } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";

const t = phrases("game/chart");

const [WIDTH, HEIGHT, LEFT, EDGE] = [360, 130, 30, 8];
const DASHES = ["", "6 3", "1 4", "10 3 2 3", "3 3", "12 5", "6 3 1 3 1 3", "1 7"];

/** @type {(game: import("./live.js").LiveGame, replay: import("./replay.js").Replay) => HTMLElement} */
export function chart({ view, turns }, replay) {
  const rows = [
    view.seats.map(() => 0),
    ...turns.slice(0, -1).map(({ scores }) => scores),
    view.seats.map(({ score }) => score),
  ];
  const [least, most] = [Math.min(...rows.flat()), Math.ceil(Math.max(1, ...rows.flat()) / 20) * 20];
  const stride = (WIDTH - LEFT - EDGE) / (rows.length - 1);
  const x = (/** @type {number} */ move) => LEFT + move * stride;
  const y = (/** @type {number} */ score) => EDGE + ((most - score) / (most - least)) * (HEIGHT - 2 * EDGE);
  /** @type {(seat: number, points: string) => SVGElement} */
  const line = (seat, points) =>
    svg("polyline.line", { points, "stroke-dasharray": DASHES[seat], style: { "--seat": seat } });

  function onclick(/** @type {MouseEvent} */ event) {
    const box = drawing.getBoundingClientRect();
    replay.go(Math.round((((event.clientX - box.left) / box.width) * WIDTH - LEFT) / stride));
  }

  const scores = view.seats.map(({ player, score }) => `${nameOf(player)} ${score}`).join(", ");
  const drawing = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("chart", { scores }), onclick },
    [0, most / 2, most].map((score) => [
      svg("path.rule", { d: `M${LEFT} ${y(score)}H${WIDTH - EDGE}` }),
      svg("text", { x: LEFT - 5, y: y(score) + 3 }, score),
    ]),
    svg("path.now", { d: `M${x(replay.move)} 0V${HEIGHT}` }),
    view.seats.map((_, seat) => line(seat, rows.map((row, move) => `${x(move)},${y(row[seat])}`).join(" "))),
  );
  const names = view.seats.map(({ player }, seat) =>
    h(
      "span",
      svg("svg", { viewBox: "0 0 26 6", "aria-hidden": true }, line(seat, "1,3 25,3")),
      nameOf(player),
    ),
  );
  return h("figure.chart", drawing, h("figcaption", names));
}

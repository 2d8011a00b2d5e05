/** Line drawings on a 24 by 24 grid. They only ever accompany words. */
import { svg } from "../core/dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const SHIELD = "M12 3 5 6v6c0 4 3 7.5 7 9 4-1.5 7-5 7-9V6z";
const PATHS = {
  back: "m14 6-6 6 6 6",
  bell: "M4.5 17h15c-1.5-1.5-2-3-2-7a5.5 5.5 0 0 0-11 0c0 4-.5 5.5-2 7zM10 20.5h4",
  book: "M12 6c-2-1.5-5-2-8-1.5V18c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V4.5c-3-.5-6 0-8 1.5zM12 6v13.5",
  bot: "M5 9h14v10H5zM12 9V5M9.5 13v2M14.5 13v2M2 13v2M22 13v2",
  check: "m5 13 4.5 4.5L19 7",
  close: "M6 6l12 12M18 6 6 18",
  dash: "M7 12h10",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
  first: "m17 6-6 6 6 6M7 6v12",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  flame: "M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-3 2-4 3-7 1 1 2 2 2 3 1-3 1-6 2-9z",
  forward: "m10 6 6 6-6 6",
  key: "M8 11a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM11 12l8-8M16 7l3 3",
  last: "m7 6 6 6-6 6M17 6v12",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  menu: "M4 7h16M4 12h16M4 17h16",
  pass: "m5 6 6 6-6 6M13 6l6 6-6 6",
  pause: "M9 6v12M15 6v12",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  recall: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  scales: "M12 4v16M8 20h8M5 7h14M5 7l-3 7a3.2 3.2 0 0 0 6 0zM19 7l-3 7a3.2 3.2 0 0 0 6 0z",
  shield: `${SHIELD}M9 12l2 2 4-4`,
  shuffle: "M3 7h3c6 0 5 10 11 10h4M3 17h3c6 0 5-10 11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  star: "m12 2 3 7 7.5.6-5.7 4.9 1.7 7.5-6.5-4-6.5 4 1.7-7.5L1.5 9.6 9 9z",
  swap: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  talk: "M4 5h16v11H10l-4 4v-4H4z",
  warning: `${RING}M12 7.5V13M12 16.5v.1`,
  zoom: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21M8 10.5h5M10.5 8v5",
};

/** @typedef {keyof typeof PATHS} IconName */

export const icon = (/** @type {IconName} */ name) =>
  svg(
    `svg.icon.icon-${name}`,
    { viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: PATHS[name] }),
  );

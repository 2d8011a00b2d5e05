/** Magnifies the board within its frame, for a thumb on a small screen. */
import { h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { iconButton } from "../frame/button.js";

const t = phrases("game/zoom");

export function zoomable(/** @type {import("../board/board.js").Board} */ board) {
  const frame = h("div.frame", board.element);
  const toggle = iconButton("zoom", t("zoom"), () => {
    const isOn = !frame.classList.contains("zoomed");
    set(frame, { style: { height: isOn ? `${frame.offsetHeight}px` : "" } });
    set(toggle, { "aria-pressed": isOn });
    frame.classList.toggle("zoomed", isOn);
    const wanted = ["[data-cursor]", "[data-state=draft]", "[data-state]", ".icon-star"].map((mark) =>
      board.grid.querySelector(mark),
    );
    const [inner, outer] = [wanted.find(Boolean) ?? board.grid, frame].map((element) =>
      element.getBoundingClientRect(),
    );
    frame.scrollBy(
      inner.x + inner.width / 2 - (outer.x + outer.width / 2),
      inner.y + inner.height / 2 - (outer.y + outer.height / 2),
    );
  });
  set(toggle, { "aria-pressed": false });

  /** Keeps in sight the square where the next tile will go. */
  function follow(/** @type {string | null} */ square) {
    if (square && frame.classList.contains("zoomed"))
      board.cell(square).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
  return { frame, toggle, follow };
}

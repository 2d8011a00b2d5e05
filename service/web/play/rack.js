/** The player's rack. A tile that is on the board leaves its slot empty. */
import { tile as drawTile, tileInWords } from "../board/tile.js";
import { fill, h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";

/** @typedef {{ pick(tile: Tile): void, grab(event: PointerEvent, tile: Tile): void }} TileInput */

const t = phrases("play/rack");

/** @type {(draft: import("./draft.js").Draft, on: TileInput) => { element: HTMLElement, paint(): void }} */
export function rack(draft, on) {
  const element = h("div.rack", { role: "group", "aria-label": t("rack") });
  /** @type {WeakMap<Tile, HTMLElement>} A finger's drag ends if the element under it is replaced. */
  const slots = new WeakMap();

  function slotOf(/** @type {Tile} */ tile) {
    const onpointerdown = (/** @type {PointerEvent} */ event) => on.grab(event, tile);
    const slot =
      slots.get(tile) ??
      h("button.slot", { type: "button", onclick: () => on.pick(tile), onpointerdown }, drawTile(tile));
    slots.set(tile, slot);
    return slot;
  }

  function paint() {
    const wanted = draft.rack.map((tile, place) => {
      const laid = draft.laid.find((each) => each.tile === tile);
      const label = laid ? t("back", { letter: laid.letter, square: laid.square }) : tileInWords(tile);
      const slot = slotOf(tile);
      set(slot, {
        "aria-label": label,
        "aria-pressed": tile === draft.chosen,
        "data-laid": Boolean(laid),
        "data-place": place,
      });
      return slot;
    });
    const isSame =
      wanted.length === element.children.length && wanted.every((slot, at) => slot === element.children[at]);
    if (!isSame) fill(element, wanted);
  }
  return { element, paint };
}

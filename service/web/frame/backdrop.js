/** Closes a dialog at a tap beside it in WebKit, which does not know the attribute `closedby`. */

export function watchBackdrops() {
  if ("closedBy" in HTMLDialogElement.prototype) return;
  /** @type {HTMLDialogElement | null} */
  let pressed = null;
  addEventListener("pointerdown", (event) => {
    pressed = dialogBeside(event);
  });
  addEventListener("click", (event) => {
    if (pressed === dialogBeside(event) && pressed?.getAttribute("closedby") === "any") pressed.close();
  });
}

/** An event on a backdrop has the dialog as its target, as one on the dialog's padding does. */
function dialogBeside(/** @type {MouseEvent} */ { target, clientX: x, clientY: y }) {
  if (!(target instanceof HTMLDialogElement)) return null;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom ? target : null;
}

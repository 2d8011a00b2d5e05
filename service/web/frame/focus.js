/** Keeps the keyboard's place when the control that has it is drawn again or taken away. */

/** @type {(region: HTMLElement, paint: () => unknown) => void} */
export function keepingFocus(region, paint) {
  const controls = () =>
    [...region.querySelectorAll("a, button, input, select, textarea, [tabindex='0']")].filter((control) =>
      control.checkVisibility(),
    );
  const focused = document.activeElement;
  // Finding the visible controls costs a layout, which a slider's every step should not pay.
  const place = focused && region.contains(focused) ? controls().indexOf(focused) : -1;
  paint();
  if (place < 0 || focused?.isConnected) return;
  const left = /** @type {HTMLElement[]} */ (controls());
  (left[place] ?? left.at(-1) ?? region.closest("main"))?.focus({ preventScroll: true });
}

/**
 * For a region where the next control along could do harm, such as Surrender after Pass. If the one that has the
 * focus is removed, hidden or disabled, the focus goes to `refuge`.
 * @type {(region: HTMLElement, refuge: () => HTMLElement, paint: () => unknown) => void}
 */
export function rescuingFocus(region, refuge, paint) {
  const focused = document.activeElement;
  const isWithin = focused instanceof HTMLElement && region.contains(focused);
  paint();
  if (!isWithin) return;
  const isUsable = focused.isConnected && !focused.closest("[hidden], :disabled");
  (isUsable ? focused : refuge()).focus({ preventScroll: true });
}

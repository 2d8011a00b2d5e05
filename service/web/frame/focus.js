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

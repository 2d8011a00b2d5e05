/** Lets a redraw wait for a press to end, since a control that is replaced or moved under it loses the click. */

/** A release outside the window may never be heard of. */
const LONGEST_PRESS_MS = 5000;

let ended = Promise.resolve();
let end = () => {};

function begin() {
  const endEarlier = end;
  ended = new Promise((resolve) => {
    end = resolve;
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
  endEarlier();
}

/** @type {(ms: number) => void} */
const endAfter = (ms) => void setTimeout(end, ms);

/** @type {(type: string, listener: (event: Json) => unknown) => void} */
const listen = (type, listener) => addEventListener(type, listener, { capture: true, passive: true });

listen("pointerdown", begin);
listen("keydown", ({ key, repeat }) => key === " " && !repeat && begin());
// A tap's click may come a while after the finger has lifted.
listen("pointerup", () => endAfter(350));
for (const type of ["click", "pointercancel", "keyup"]) listen(type, () => endAfter(0));

export async function afterPress() {
  for (let awaited; awaited !== ended; await awaited) awaited = ended;
}

/** Controls that choose a length of time. */
import { duration } from "../core/time.js";
import { select } from "../frame/form.js";

/** @type {(name: string, lengths: number[], chosen: number, none?: string) => HTMLSelectElement} `none` labels 0. */
export function durationSelect(name, lengths, chosen, none) {
  /** @type {import("../frame/form.js").Options} */
  const options = lengths.map((seconds) => [seconds, duration(seconds)]);
  return select(name, none ? [[0, none], ...options] : options, chosen);
}

/**
 * Keeps a control at what suits the pace, until it has been set to something else.
 * @type {(control: HTMLSelectElement, pace: HTMLSelectElement, suiting: (seconds: number) => number | undefined) => void}
 */
export function suggest(control, pace, suiting) {
  let suggested = control.value;
  function follow() {
    const isOwnChoice = control.value !== suggested;
    suggested = `${suiting(Number(pace.value))}`;
    if (!isOwnChoice) control.value = suggested;
  }
  pace.addEventListener("change", follow);
  follow();
}

/** What the player is asked in the course of a turn. */
import { tile as drawTile } from "../board/tile.js";
import { h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { ask, confirmed } from "../frame/dialog.js";
import { typedLetter } from "./typed-letter.js";

const t = phrases("play/questions");

/** @type {(isLast: boolean, signal: AbortSignal) => Promise<boolean>} */
export const confirmPass = (isLast, signal) =>
  isLast
    ? confirmed(t("passTitle"), t("last"), t("lastPass"), "danger", signal)
    : confirmed(t("passTitle"), t("passing"), t("pass"), "primary", signal);

export const confirmSurrender = (/** @type {AbortSignal} */ signal) =>
  confirmed(t("surrenderTitle"), t("surrendering"), t("surrender"), "danger", signal);

/** @type {(alphabet: string[], signal: AbortSignal) => Promise<string | undefined>} */
export const askBlank = (alphabet, signal) =>
  ask(
    t("blank"),
    (answer) => {
      function onkeydown(/** @type {KeyboardEvent} */ event) {
        const letter = typedLetter(event.key, alphabet);
        if (!alphabet.includes(letter) || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        answer(letter);
      }
      const letters = alphabet.map((letter) =>
        h("button.tile", { type: "button", onclick: () => answer(letter) }, h("b", letter)),
      );
      return h("div.alphabet", { onkeydown }, letters);
    },
    signal,
  );

/** @type {(rack: Tile[], isLast: boolean, signal: AbortSignal) => Promise<string[] | undefined>} */
export const askSwap = (rack, isLast, signal) =>
  ask(
    t("swapTitle"),
    (answer) => {
      /** @type {Set<Tile>} */
      const chosen = new Set();
      const label = h("span", t("swap", { count: 0 }));
      const send = button(label, () => answer([...chosen].map(({ letter }) => letter)), {
        look: isLast ? "danger" : "primary",
      });
      send.disabled = true;
      const slots = rack.map((tile) => {
        const slot = h("button.slot", { type: "button", "aria-pressed": false, onclick }, drawTile(tile));
        function onclick() {
          if (!chosen.delete(tile)) chosen.add(tile);
          set(slot, { "aria-pressed": chosen.has(tile) });
          label.textContent = t("swap", { count: chosen.size });
          send.disabled = chosen.size === 0;
        }
        return slot;
      });
      return [h("p.muted", t("swapping")), isLast && h("p.notice", t("last")), h("div.rack", slots), send];
    },
    signal,
  );

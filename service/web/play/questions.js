/** What the player is asked in the course of a turn. */
import { tile as drawTile } from "../board/tile.js";
import { h, set } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { button } from "../frame/button.js";
import { ask, confirmed } from "../frame/dialog.js";
import { typedLetter } from "./typed-letter.js";

const t = phrases("play/questions");

export const confirmPass = () => confirmed(t("passTitle"), t("passing"), t("pass"));

export const confirmSurrender = () =>
  confirmed(t("surrenderTitle"), t("surrendering"), t("surrender"), "danger");

/** @type {(alphabet: string[]) => Promise<string | undefined>} */
export const askBlank = (alphabet) =>
  ask(t("blank"), (answer) => {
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
  });

/** @type {(rack: Tile[]) => Promise<string[] | undefined>} */
export const askSwap = (rack) =>
  ask(t("swapTitle"), (answer) => {
    /** @type {Set<Tile>} */
    const chosen = new Set();
    const label = h("span", t("swap", { count: 0 }));
    const send = button(label, () => answer([...chosen].map(({ letter }) => letter)), { look: "primary" });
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
    return [h("p.muted", t("swapping")), h("div.rack", slots), send];
  });

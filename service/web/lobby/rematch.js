/** The button that offers or accepts a rematch. The server says which game, if any, is one. */
import { get, tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { waiting } from "../core/waiting.js";
import { button } from "../frame/button.js";
import { keepingFocus } from "../frame/focus.js";
import { afterPress } from "../frame/press.js";
import { joinGame, startGame } from "./seating.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */

const t = phrases("lobby/rematch");

/** @type {WeakMap<LiveGame, HTMLElement>} */
const buttons = new WeakMap();

/** One for each visit, which keeps itself up to date. */
export function rematchButton(/** @type {LiveGame} */ game) {
  const element = buttons.get(game) ?? following(game);
  buttons.set(game, element);
  return element;
}

function following(/** @type {LiveGame} */ game) {
  const element = h("div.rematch");
  const path = `${game.path}/rematch`;
  let asked = 0;

  async function read() {
    const mine = ++asked;
    /** @type {Rematch | undefined} */
    const found = await get(path).catch(tolerate);
    await afterPress();
    if (found && mine === asked) keepingFocus(element, () => redraw(element, found, () => draw(found)));
  }

  /** The opponent may have offered one, or withdrawn it, a moment ago. */
  async function play() {
    /** @type {Rematch} */
    const { terms, game: offered } = await get(path);
    if (offered) await joinGame(offered);
    else await (terms ? startGame(terms) : read());
  }

  /** @type {(rematch: Rematch) => Child} */
  function draw({ terms, game: offered, creator, joined }) {
    if (joined) return h("a.button.primary", { href: `/games/${offered}` }, t("made"));
    return (
      terms &&
      button(t(offered && creator !== account?.player.id ? "accept" : "offer"), play, { look: "primary" })
    );
  }

  waiting.addEventListener("change", read, { signal: game.signal });
  game.addEventListener("caught-up", read);
  read();
  return element;
}

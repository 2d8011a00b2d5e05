/** Offers push to a player who has a slow game, until they take it or turn it down. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { recall, remember } from "../core/storage.js";
import { button } from "../frame/button.js";
import { toast } from "../frame/notices.js";
import { obstacle, turnOn, wasTurnedOn } from "./device.js";

const t = phrases("push/offer");

const SLOW_SECONDS = 3600;

export function pushOffer(/** @type {ListedGame[]} */ games) {
  const isSlow = games.some((game) => game.move_seconds >= SLOW_SECONDS);
  if (!isSlow || obstacle() || wasTurnedOn() || recall("push-declined")) return null;

  function close() {
    offer.closest("main")?.focus({ preventScroll: true });
    offer.remove();
  }
  async function accept() {
    toast(t((await turnOn()) ? "on" : "notAllowed"));
    close();
  }
  function decline() {
    remember("push-declined", true);
    toast(t("later"));
    close();
  }
  const offer = h(
    "div.card.padded.stack",
    h("p", t("question")),
    h("div.row", button(t("yes"), accept), button(t("no"), decline, { look: "quiet" })),
  );
  return offer;
}

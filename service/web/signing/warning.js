/** Watches over the player's own seat on a game's page, and says what they should know. */
import { tolerate } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { openSignatureDispute } from "../disputes/opening.js";
import { button } from "../frame/button.js";
import { recordButton } from "../proof/downloads.js";
import { deliveries, fetchLostReceipts, HUNG_MS, underWay } from "./delivery.js";
import { shortName } from "./keyring.js";
import { doubtNotes, formInWords, lockNotes, seatNote } from "./notes.js";
import { dismiss, newKeysIn } from "./opponents.js";
import { unanswered } from "./outbox.js";
import { lacksEntrysLock } from "./paired-seats.js";

/** @typedef {import("./notes.js").Note} Note */
/** @typedef {import("./outbox.js").Party} Party */

const t = phrases("signing/warning");

/** @type {(game: import("../game/live.js").LiveGame) => HTMLElement} */
export function seatWarning(game) {
  const element = h("div.seat-notes", { role: "status" });
  let asked = 0;

  /** It goes by the events, so a server cannot quiet it by showing the player in no seat. */
  async function look() {
    const mine = ++asked;
    const { party } = game;
    if (!party) return;
    const found = await Promise.all([
      doubtNotes(party, remedy, look),
      game.isOver ? [] : lockNotes(party),
      pairingNotes(party),
      unansweredNotes(party),
      opponentNotes(party),
    ]);
    const notes = found.flat();
    const inputs = [notes.map((note) => note.inputs), notes.length > 0 && [game.isOver, game.mayDispute]];
    if (mine === asked) redraw(element, inputs, () => notes.map((note) => note.draw()));
  }

  /** @type {(seq: number) => Child} */
  function remedy(seq) {
    const record = recordButton(game.view.id);
    if (!game.mayDispute) return [h("p", t(game.isOver ? "keep" : "later")), h("div.row", record)];
    const dispute = () => openSignatureDispute(game, seq);
    return h("div.row", button(t("dispute"), dispute, { look: "primary", icon: "flag" }), record);
  }

  /** @type {(party: Party) => Promise<Note[]>} */
  async function pairingNotes(party) {
    if (!(await lacksEntrysLock(party).catch(tolerate))) return [];
    return [{ inputs: "unlocked", draw: () => seatNote("grave", h("p", t("unlocked")), remedy(1)) }];
  }

  /** @type {(party: Party) => Note[]} */
  function unansweredNotes(party) {
    const { form, at = 0 } = unanswered(party).at(-1) ?? {};
    if (!form || underWay.has(party.path) || !game.isPlaying) return [];
    // Another tab may be waiting for the answer.
    if (Math.abs(Date.now() - at) < HUNG_MS) {
      setTimeout(look, HUNG_MS);
      return [];
    }
    const told = () => h("p", h("b", t("unanswered")), " ", formInWords(form));
    const again = () =>
      h(
        "div.row",
        button(t("again"), () => game.act(form)),
      );
    return [{ inputs: form, draw: () => seatNote("calm", told(), again()) }];
  }

  /** @type {(party: Party) => Promise<Note[]>} */
  async function opponentNotes(party) {
    return (await newKeysIn(party)).map((news) => {
      const facts = { name: nameOf(game.view.seats[news.seat]?.player ?? null), key: shortName(news.key) };
      function noted() {
        dismiss(news);
        look();
      }
      const draw = () =>
        seatNote("calm", h("p", t("newKey", facts)), h("div.row", button(t("noted"), noted)));
      return { inputs: news, draw };
    });
  }

  const { signal } = game;
  for (const news of ["caught-up", "moved"])
    game.addEventListener(news, () => game.party && fetchLostReceipts(game.party));
  game.addEventListener("change", look);
  deliveries.addEventListener("done", look, { signal });
  // Another tab may have answered a question, or taken a key.
  addEventListener("storage", look, { signal });
  return element;
}

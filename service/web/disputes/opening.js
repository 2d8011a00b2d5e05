/** Opens a dispute about a move, or about the whole game. */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { go } from "../core/router.js";
import { now } from "../core/time.js";
import { ask } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";
import { turnInWords } from "../game/wording.js";
import { keepReceipt } from "../proof/kept.js";
import { KINDS, kindTitle } from "./wording.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */

const t = phrases("disputes/opening");

export function mayDispute(/** @type {LiveGame} */ { view, seat, entries }) {
  const hasDisputed = entries.some(({ event }) => event.type === "DisputeOpened" && event.data.seat === seat);
  return seat >= 0 && !hasDisputed && view.result !== null && now() < Date.parse(view.result.disputes_until);
}

export const statementField = (hint = t("readers")) =>
  field(t("statement"), h("textarea", { name: "statement", required: true, maxlength: 5000, rows: 4 }), hint);

/** @type {(game: LiveGame, turn?: Turn) => Promise<void>} */
export const openDispute = (game, turn) =>
  askToOpen(game.view.id, KINDS, turn ? turnInWords(game.view, turn) : t("whole"), turn);

/** @type {(game: LiveGame, seq: number) => Promise<void>} About an action that the player says is not theirs. */
export const openSignatureDispute = (game, seq) =>
  askToOpen(game.view.id, ["signature"], t("whole"), /** @type {Turn} */ ({ seq }));

/** Damaged events are evidence about the record, and about nothing else. */
export const openRecordDispute = (/** @type {string} */ id) => askToOpen(id, ["record"], t("whole"));

/** @type {(id: string, offered: readonly Dispute["kind"][], about: string, turn?: Turn) => Promise<void>} */
const askToOpen = (id, offered, about, turn) =>
  ask(t("title"), (close) => {
    const kinds = select(
      "kind",
      offered.map((kind) => [kind, kindTitle(kind)]),
      turn?.type,
    );
    return [
      h("p.muted", about),
      form([field(t("kind"), kinds), statementField()], t("send"), async (values) => {
        const opened = await post(`/games/${id}/disputes`, { ...values, seq: turn?.seq });
        keepReceipt(id, opened.receipt);
        close(null);
        await go(`/disputes/${id}/${opened.id}`);
      }),
    ];
  });

/** Opens a dispute about a move, or about the whole game. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { go } from "../core/router.js";
import { now } from "../core/time.js";
import { ask } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";
import { turnInWords } from "../game/wording.js";
import { sendWithStamps, stampsHint } from "./sending.js";
import { KINDS, kindTitle } from "./wording.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */
/** @typedef {Dispute["kind"]} Kind */

const t = phrases("disputes/opening");

export function mayDispute(/** @type {LiveGame} */ { view, seat, entries }) {
  const hasDisputed = entries.some(({ event }) => event.type === "DisputeOpened" && event.data.seat === seat);
  return seat >= 0 && !hasDisputed && view.result !== null && now() < Date.parse(view.result.disputes_until);
}

export const statementField = (hint = t("readers")) =>
  field(t("statement"), h("textarea", { name: "statement", required: true, maxlength: 5000, rows: 4 }), hint);

/** @type {(game: LiveGame, turn?: Turn) => Promise<void>} */
export const openDispute = (game, turn) =>
  askAbout(game, turn?.seq, (turn?.type ?? game.view.result?.reason) === "timeout" ? "timeout" : "score");

/** @type {(game: LiveGame, seq: number) => Promise<void>} About an action that the player says is not theirs. */
export const openSignatureDispute = (game, seq) => askAbout(game, seq, "signature");

/** Damaged events are evidence about the record, and about nothing else. */
export const openRecordDispute = (/** @type {string} */ id) => askToOpen(id, ["record"], t("whole"));

/** @type {(game: LiveGame, seq: number | undefined, kind: Kind) => Promise<void>} */
function askAbout({ view, turns }, seq, kind) {
  const turn = turns.find((each) => each.seq === seq);
  const offered = KINDS.filter((each) => each !== "signature" || view.format >= 2);
  return askToOpen(view.id, offered, turn ? turnInWords(view, turn) : t("whole"), kind, seq);
}

/** @type {(id: string, offered: Kind[], about: string, chosen?: Kind, seq?: number) => Promise<void>} */
const askToOpen = (id, offered, about, chosen, seq) =>
  ask(t("title"), (close) => {
    const kinds = select(
      "kind",
      offered.map((kind) => [kind, kindTitle(kind)]),
      chosen,
    );
    return [
      h("p.muted", about),
      form([field(t("kind"), kinds), statementField(), stampsHint(id)], t("send"), async (values) => {
        const opened = await sendWithStamps(id, `/games/${id}/disputes`, { ...values, seq });
        close(null);
        await go(`/disputes/${id}/${opened.id}`);
      }),
    ];
  });

/** Tells a player, above the board, of a stamp that may yet matter to them. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { openDispute } from "../disputes/opening.js";
import { button } from "../frame/button.js";
import { firstStamps } from "./kept.js";
import { deadlineEvent, myLastAction } from "./moves.js";
import { readReceipt } from "./notes.js";
import { isAwaitingStamp, stamping } from "./stamping.js";
import { aboutStamp, stampInWords } from "./wording.js";

const t = phrases("proof/stamp-note");

export function stampNote(/** @type {import("../game/live.js").LiveGame} */ game) {
  const { id } = game.view;
  const note = h("div.stamp-note", { role: "status" });

  /** A move's stamp has done its work once the player has moved. A receipt's matters if it is for a timeout. */
  function matters(/** @type {import("./kept.js").KeptStamp} */ { of }) {
    if (typeof of !== "string") return myLastAction(game.entries) <= of.signed.seen;
    const lost = timeout();
    return lost !== undefined && readReceipt(of).seq >= lost.seq;
  }

  const timeout = () => game.turns.find(({ type, seat }) => type === "timeout" && seat === game.seat);

  function isLate(/** @type {import("./kept.js").KeptStamp} */ { of, at }) {
    const deadline = deadlineEvent(game.entries.slice(0, timeout()?.seq))?.data.deadline;
    return typeof of !== "string" && Date.parse(at) >= Date.parse(deadline ?? "");
  }

  function paint() {
    const stamp = game.isLoaded && firstStamps(id).findLast(matters);
    const [isAwaiting, isDisputable] = [isAwaitingStamp(id), timeout() !== undefined && game.mayDispute];
    redraw(note, [stamp, stamp && isLate(stamp), isAwaiting, isDisputable], () => [
      stamp &&
        h("p", typeof stamp.of === "string" ? t("early", aboutStamp(stamp).facts) : stampInWords(stamp)),
      stamp && isLate(stamp) && h("p", t("late")),
      isAwaiting && h("p", t("awaiting")),
      stamp && isDisputable && button(t("dispute"), () => openDispute(game, timeout()), { icon: "flag" }),
    ]);
  }

  game.addEventListener("change", paint);
  stamping.addEventListener("change", paint, { signal: game.signal });
  return note;
}

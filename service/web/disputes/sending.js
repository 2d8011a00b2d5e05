/** Sends what someone has written in a dispute, and finds out what became of it if no answer comes. */
import { Problem, post, tolerate } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { field } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { bareStamp, keepReceipt, myStamps } from "../proof/kept.js";
import { disputesOf } from "./file.js";

const t = phrases("disputes/sending");

const MOST_STAMPS = 20;
const LONGEST = { statement: 5000, reason: 2000, question: 2000 };

/** @type {(draft: import("../core/drafts.js").Draft, name: keyof LONGEST, label: string, hint: string, required?: boolean) => HTMLElement} */
export const textField = (draft, name, label, hint, required = true) =>
  field(label, draft.keep(h("textarea", { name, required, maxlength: LONGEST[name], rows: 4 })), hint);

/** @type {(author: Person | null | undefined, stored: FreeText | null | undefined, typed: string) => boolean} */
export const isMine = (author, stored, typed) =>
  author?.id === account?.player.id && stored?.text === typed.trim();

/**
 * A request may be stored though its answer is lost, and then its repeat may be refused. So no failure is
 * reported until the game's disputes have been searched for what was sent.
 * @type {(game: string, request: () => Promise<Json>, isStored: (dispute: Dispute) => boolean) => Promise<Dispute>}
 */
export async function deliver(game, request, isStored) {
  try {
    const answer = await request();
    if (answer.receipt) keepReceipt(game, answer.receipt);
    return answer;
  } catch (error) {
    tolerate(error);
    const all = await disputesOf(game).catch(tolerate);
    const stored = all?.findLast(isStored);
    if (stored) return stored;
    const isRefused = all && error instanceof Problem && !error.isPassing;
    throw isRefused ? error : new Problem({ status: 0, code: "unanswered", detail: "No answer came." });
  }
}

/** @type {(file: import("./file.js").CaseFile, request: () => Promise<Json>, isStored: (dispute: Dispute) => boolean) => Promise<void>} */
export async function sendTo(file, request, isStored) {
  try {
    await file.adopt(
      await deliver(file.dispute.game, request, (each) => each.id === file.id && isStored(each)),
    );
  } catch (error) {
    await file.refresh();
    throw error;
  }
}

const stampsToSend = (/** @type {string} */ game) => myStamps(game).slice(-MOST_STAMPS).map(bareStamp);

export function stampsHint(/** @type {string} */ game) {
  const count = stampsToSend(game).length;
  return count > 0 && h("p.notice", t("attached", { count }));
}

/**
 * A stamp that the server refuses is left out, so that it never keeps a player from being heard.
 * @type {(game: string, path: string, body: object) => Promise<Json>}
 */
export async function sendWithStamps(game, path, body) {
  const all = stampsToSend(game);
  for (let stamps = all; ; ) {
    try {
      const answer = await post(path, { ...body, ...(stamps.length > 0 && { stamps }) });
      if (stamps.length < all.length) toast(t("leftOut", { count: all.length - stamps.length }));
      return answer;
    } catch (error) {
      if (!(error instanceof Problem && [400, 413, 422].includes(error.status)) || stamps.length === 0)
        throw error;
      const others = stamps.filter((_, index) => index + 1 !== error.facts.number);
      stamps = others.length < stamps.length ? others : [];
    }
  }
}

/** What can be added to a dispute short of a ruling: a statement, an appeal, a withdrawal, a question. */
import { post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { phrases } from "../core/language.js";
import { mySeat } from "../core/session.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { keepingFocus } from "../frame/focus.js";
import { form } from "../frame/form.js";
import { toast } from "../frame/notices.js";
import { remarksIn } from "./hearing.js";
import { isMine, sendTo, sendWithStamps, stampsHint, textField } from "./sending.js";

/** @typedef {import("./file.js").CaseFile} CaseFile */

const t = phrases("disputes/replies");

const MOST_STATEMENTS = 20;

/** @type {(file: CaseFile) => HTMLElement} */
export function replies(file) {
  const {
    path,
    dispute: { game },
  } = file;
  const [spoken, appealed, asked, parting] = ["statements", "appeal", "questions", "withdraw"].map(
    (name) => new Draft(`${path}/${name}`),
  );
  const [answering, unsent, acts] = [h("div.stack"), h("div.stack"), h("div.row")];

  /** @type {(role: string, typed: string, draft: Draft, request: () => Promise<Dispute>) => Promise<void>} */
  async function send(role, typed, draft, request) {
    const seen = file.dispute.standing.seq;
    await sendTo(file, request, (dispute) => hasArrived(remarksIn(dispute), role, typed, seen));
    draft.drop();
  }

  /** @type {(statement: string, appeal: boolean) => Promise<void>} */
  const state = (statement, appeal) =>
    send(appeal ? "appeal" : "statement", statement, appeal ? appealed : spoken, () =>
      sendWithStamps(game, `${path}/statements`, { statement, appeal }),
    );

  async function appeal() {
    const act = appealOrRenew(file.dispute);
    // A player may type first, and then choose to make it an appeal.
    const typed = spoken.text("statement")?.trim() ?? "";
    const grounds = textField(appealed, "statement", t("grounds"), t("private"));
    /** @type {HTMLTextAreaElement} */ (grounds.querySelector("textarea")).value ||= typed;
    const fields = [
      file.dispute.eligible_arbiters > 0 ? h("p", t(`${act}Effect`)) : h("p.notice", t("nobody")),
      grounds,
      stampsHint(game),
    ];
    await untilRuling(file, t(act), fields, t(`${act}Send`), async ({ statement }) => {
      await state(statement, true);
      if (statement.includes(typed)) spoken.drop();
    });
    paint();
  }

  function withdraw() {
    const act = withdrawal(file.dispute);
    const why = textField(parting, "statement", t("parting"), t("private"), false);
    return untilRuling(file, t(act), [h("p", t(`${act}Effect`)), why], t("withdraw"), (values) => {
      const statement = values.statement.trim() || t("withdrawn");
      return send("withdrawal", statement, parting, () => post(`${path}/withdraw`, { statement }));
    });
  }

  const question = () =>
    ask(t("ask"), (close) =>
      form(textField(asked, "question", t("question"), t("asking")), t("sendQuestion"), (values) =>
        send("question", values.question, asked, () => post(`${path}/questions`, values)).then(close),
      ),
    );

  function paint() {
    const { may_state, may_appeal, may_withdraw, may_ask, status, standing } = file.dispute;
    redraw(answering, [may_state, may_appeal], () => {
      if (!may_state) return mySeat(standing) >= 0 && h("p.muted", t("noMore", { most: MOST_STATEMENTS }));
      const said = textField(spoken, "statement", t("statement"), t(may_appeal ? "noAppeal" : "private"));
      return form(said, t("add"), ({ statement }) => state(statement, false));
    });
    const begun = may_appeal && appealed.text("statement") && appealOrRenew(file.dispute);
    redraw(unsent, begun, () => begun && h("p.notice", t(`${begun}Unsent`)));
    redraw(acts, [may_appeal, may_withdraw, may_ask, status], () => [
      may_appeal && button(t(appealOrRenew(file.dispute)), appeal, { icon: "flag" }),
      may_withdraw && button(t(withdrawal(file.dispute)), withdraw),
      may_ask && button(t("ask"), question),
    ]);
  }

  const element = h("div.stack.replies", answering, unsent, acts);
  file.addEventListener("change", () => keepingFocus(element, paint));
  paint();
  return element;
}

/**
 * The same words may be said twice. So those from before event `seen` count only if nothing since could call for them again.
 * @type {(remarks: import("./hearing.js").Remark[], role: string, typed: string, seen: number) => boolean}
 */
function hasArrived(remarks, role, typed, seen) {
  const same = remarks.findLast((each) => each.role === role && isMine(each.author, each.text, typed));
  return same !== undefined && (same.seq > seen || same === remarks.at(-1));
}

/** A dispute that was withdrawn has no ruling to appeal against, but a player can take it up again. */
const appealOrRenew = (/** @type {Dispute} */ { rulings }) => (rulings.length ? "appeal" : "renew");

const withdrawal = (/** @type {Dispute} */ { rulings }) =>
  rulings.length ? "withdrawAppeal" : "withdrawDispute";

/**
 * A dialog that closes when a ruling arrives, since it was opened about the result before.
 * @type {(file: CaseFile, title: string, fields: Child, action: string, submit: (values: Record<string, string>) => Promise<void>) => Promise<void>}
 */
async function untilRuling(file, title, fields, action, submit) {
  const [known, shown] = [file.rulings.length, new AbortController()];
  await ask(title, (close) => {
    function giveWay() {
      if (file.rulings.length === known) return;
      close(null);
      toast(t("overtaken"));
    }
    file.addEventListener("change", giveWay, { signal: shown.signal });
    return form(fields, action, (values) => submit(values).then(close));
  });
  shown.abort();
}

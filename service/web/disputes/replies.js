/** What can be added to a dispute short of a ruling: a statement, an appeal, a withdrawal, a question. */
import { post } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { button } from "../frame/button.js";
import { ask } from "../frame/dialog.js";
import { keepingFocus } from "../frame/focus.js";
import { form } from "../frame/form.js";
import { remarksIn } from "./hearing.js";
import { isMine, sendTo, sendWithStamps, stampsHint, textField } from "./sending.js";

/** @typedef {import("./file.js").CaseFile} CaseFile */

const t = phrases("disputes/replies");

/** @type {(file: CaseFile) => HTMLElement} */
export function replies(file) {
  const {
    path,
    dispute: { game },
  } = file;
  // A statement and an appeal share a draft, since a player may type first and then choose which it is.
  const [spoken, asked, parting] = ["statements", "questions", "withdraw"].map(
    (name) => new Draft(`${path}/${name}`),
  );
  const [answering, acts] = [h("div.stack"), h("div.row")];

  /** @type {(role: string, typed: string, draft: Draft, request: () => Promise<Dispute>) => Promise<void>} */
  async function send(role, typed, draft, request) {
    await sendTo(file, request, (dispute) => {
      const last = remarksIn(dispute).findLast(
        (each) => each.ruling || each.author.id === account?.player.id,
      );
      return last?.role === role && isMine(last.author, last.text, typed);
    });
    draft.drop();
  }

  /** @type {(statement: string, appeal: boolean) => Promise<void>} */
  const state = (statement, appeal) =>
    send(appeal ? "appeal" : "statement", statement, spoken, () =>
      sendWithStamps(game, `${path}/statements`, { statement, appeal }),
    );

  function appeal() {
    const act = appealOrRenew(file.dispute);
    const grounds = textField(spoken, "statement", t("grounds"), t("private"));
    return inDialog(
      t(act),
      [h("p", t(`${act}Effect`)), grounds, stampsHint(game)],
      t(`${act}Send`),
      (values) => state(values.statement, true),
    );
  }

  function withdraw() {
    const act = withdrawal(file.dispute);
    const why = textField(parting, "statement", t("parting"), t("private"), false);
    return inDialog(t(act), [h("p", t(`${act}Effect`)), why], t("withdraw"), (values) => {
      const statement = values.statement.trim() || t("withdrawn");
      return send("withdrawal", statement, parting, () => post(`${path}/withdraw`, { statement }));
    });
  }

  const question = () =>
    inDialog(
      t("ask"),
      textField(asked, "question", t("question"), t("asking")),
      t("sendQuestion"),
      (values) => send("question", values.question, asked, () => post(`${path}/questions`, values)),
    );

  function paint() {
    const { may_state, may_appeal, may_withdraw, may_ask, status } = file.dispute;
    redraw(answering, [may_state, may_appeal], () => {
      if (!may_state) return null;
      const said = textField(spoken, "statement", t("statement"), t(may_appeal ? "noAppeal" : "private"));
      return form(said, t("add"), ({ statement }) => state(statement, false));
    });
    redraw(acts, [may_appeal, may_withdraw, may_ask, status], () => [
      may_appeal && button(t(appealOrRenew(file.dispute)), appeal, { icon: "flag" }),
      may_withdraw && button(t(withdrawal(file.dispute)), withdraw),
      may_ask && button(t("ask"), question),
    ]);
  }

  const element = h("div.stack.replies", answering, acts);
  file.addEventListener("change", () => keepingFocus(element, paint));
  paint();
  return element;
}

/** A dispute that was withdrawn has no ruling to appeal against, but a player can take it up again. */
const appealOrRenew = (/** @type {Dispute} */ { rulings }) => (rulings.length ? "appeal" : "renew");

const withdrawal = (/** @type {Dispute} */ { rulings }) =>
  rulings.length ? "withdrawAppeal" : "withdrawDispute";

/** @type {(title: string, fields: Child, action: string, submit: (values: Record<string, string>) => Promise<void>) => Promise<void>} */
const inDialog = (title, fields, action, submit) =>
  ask(title, (close) => form(fields, action, (values) => submit(values).then(close)));

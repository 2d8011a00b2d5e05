/** The box in which a message is written. Its text stays until the server has it, and is stored only once. */
import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { phrases } from "../core/language.js";
import { explain } from "../core/refusals.js";
import { account } from "../core/session.js";
import { randomHex } from "../proof/bytes.js";

const t = phrases("talk/composer");

/** @typedef {{ text: string, key: string, after: number }} Attempt `after` is the newest message before it. */

/**
 * @param {import("./conversation.js").Conversation} conversation
 * @param {"message" | "announcement"} kind Enter sends a message, but begins a new line in an announcement.
 */
export function composer(conversation, kind) {
  const draft = new Draft(conversation.path);
  const isShort = kind === "message";
  const box = draft.keep(
    h("textarea", {
      name: "text",
      rows: isShort ? 1 : 4,
      dir: "auto",
      "aria-label": t(kind),
      placeholder: t(kind),
      enterkeyhint: isShort ? "send" : null,
      onkeydown,
    }),
  );
  const refusal = h("p.refusal", { role: "alert" });
  const send = h("button.button.primary", t(`${kind}.send`));
  const element = h("form.composer", { onsubmit }, box, send, refusal);

  /** @returns {Attempt | null} */
  const unanswered = () => JSON.parse(draft.text("attempt") || "null");

  function onkeydown(/** @type {KeyboardEvent} */ event) {
    if (!isShort || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    element.requestSubmit();
  }

  async function onsubmit(/** @type {SubmitEvent} */ event) {
    event.preventDefault();
    const text = box.value.trim();
    if (send.ariaBusy || !text) return;
    const [length, most] = [[...text].length, conversation.found?.longest ?? Infinity];
    refusal.textContent = length > most ? t("tooLong", { length, most }) : "";
    if (length > most) return;
    const earlier = unanswered();
    const attempt =
      earlier?.text === text ? earlier : { text, key: randomHex(16), after: conversation.newest };
    draft.write("attempt", JSON.stringify(attempt));
    send.ariaBusy = "true";
    try {
      await conversation.send(text, attempt.key);
      settle(attempt);
    } catch (error) {
      const why = error instanceof Problem && error.isPassing ? t("unanswered") : explain(error);
      if (unanswered()) refusal.textContent = why;
    } finally {
      send.ariaBusy = null;
    }
  }

  /** Whatever has been typed since it was sent stays. */
  function settle(/** @type {Attempt} */ { text, key }) {
    if (unanswered()?.key !== key) return;
    const typed = box.value.trimStart();
    const rest = typed.startsWith(text) ? typed.slice(text.length).trimStart() : typed;
    draft.drop();
    refusal.textContent = "";
    box.value = rest;
    if (rest) draft.write("text", rest);
  }

  // A message whose answer was lost, perhaps to a reload, turns up in the conversation if it was stored.
  conversation.addEventListener("change", () => {
    const attempt = unanswered();
    const own = conversation.found?.messages.filter(({ author }) => author.id === account?.player.id);
    if (attempt && own?.some(({ id, text }) => id > attempt.after && text === attempt.text)) settle(attempt);
  });
  return element;
}

/** Says what erasing an account will do to each tournament that its owner organises, named or described. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";

const t = phrases("account/bequests");

/** @type {(bequests: Api["Bequest"][], leaving: () => void) => Child} */
export function bequestList(bequests, leaving) {
  const items = bequests
    .filter(({ fate, texts }) => fate !== "unchanged" || texts)
    .map(({ id, name, fate, successor, texts, can_hand_over }) => {
      const said = [
        fate !== "unchanged" && t(fate, { name: successor ? nameOf(successor) : "" }),
        texts && t(texts),
      ];
      const link = h(
        "a",
        { href: `/tournaments/${id}`, onclick: leaving },
        t(can_hand_over ? "handOver" : "open"),
      );
      return h("li", h("strong", h("bdi", name)), ": ", said.filter(Boolean).join(" "), " ", link);
    });
  return items.length > 0 && h("div.notice.stack", h("p", t("lead")), h("ul.stack", items));
}

/** Says what erasing an account will do to the tournaments and leagues that its owner runs or has named. */
import { h } from "../core/dom.js";
import { phrases, readable } from "../core/language.js";
import { nameOf } from "../core/players.js";

const t = phrases("account/bequests");

/** @type {(bequests: Api["Bequests"], leaving: () => void) => Child} */
export function bequestList({ tournaments, leagues }, leaving) {
  const items = [
    ...leagues.map((bequest) => ({ ...bequest, path: `/leagues/${bequest.id}` })),
    ...tournaments.map((bequest) => ({ ...bequest, path: `/tournaments/${bequest.id}` })),
  ]
    .filter(({ fate, texts }) => fate !== "unchanged" || texts)
    .map(({ path, name, fate, successor, texts, can_hand_over }) => {
      const said = [
        fate !== "unchanged" && t(fate, { name: successor ? nameOf(successor) : "" }),
        texts && t(texts),
      ];
      const link = h("a", { href: path, onclick: leaving }, t(can_hand_over ? "handOver" : "open"));
      return h("li", h("strong", h("bdi", readable(name))), ": ", said.filter(Boolean).join(" "), " ", link);
    });
  return items.length > 0 && h("div.notice.stack", h("p", t("lead")), h("ul.stack", items));
}

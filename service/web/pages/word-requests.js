/** /word-requests, for arbiters: the words that wait for an answer, and those that are most asked for. */
import { get, insist } from "../core/api.js";
import { catalogue, rulesetTitle } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { countDuties } from "../core/duties.js";
import { follow } from "../core/following.js";
import { phrases } from "../core/language.js";
import { everyone, nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { notFound } from "../frame/failure.js";
import { keepingFocus } from "../frame/focus.js";
import { toast } from "../frame/notices.js";
import { signInFirst } from "../frame/sign-in.js";
import { keepReceipt } from "../proof/kept.js";
import { wordPath } from "../signing/history.js";
import { answers } from "../words/answering.js";
import { mostAsked } from "../words/most-asked.js";

const t = phrases("pages/word-requests");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, signal }) {
  if (parts.length > 0) throw notFound();
  if (!account) return signInFirst(t("title"));
  await catalogue();
  const queue = h("div");
  /** @type {() => Promise<Api["WordDesk"]>} */
  const read = () => get("/word-requests");
  const { scene, act } = await follow(read, signal, paint);

  function paint() {
    const { waiting } = scene();
    const rows = () => (waiting.length ? h("ul.list.card", waiting.map(row)) : h("p.empty", t("noneWaits")));
    const shown = waiting.map(({ game, word, by, declined }) => [game.id, word, by, declined]);
    keepingFocus(queue, () => redraw(queue, shown, rows));
  }

  function row(/** @type {Api["WaitingWord"]} */ { game, word, by, at, declined }) {
    const answer = (/** @type {"allow" | "decline"} */ verb) => () =>
      act(async () => {
        const { receipt } = await insist(`${wordPath(`/games/${game.id}`, word)}/${verb}`);
        if (receipt) keepReceipt(game.id, receipt);
        toast(t(verb, { word }));
        countDuties();
      });
    const facts = [rulesetTitle(game.ruleset), game.tournament && t("tournament"), declined && t("declined")];
    return h(
      "li",
      h(
        "div.about",
        h("b", word),
        h("small", t("asked", { by: nameOf(by), when: moment(at) })),
        h(
          "small",
          h("a", { href: `/games/${game.id}` }, everyone(game)),
          " · ",
          facts.filter(Boolean).join(" · "),
        ),
      ),
      answers(answer("allow"), answer("decline")),
    );
  }

  paint();
  // The tables are drawn once, so that what has been ticked stays.
  const wanted = scene().most_asked;
  const dictionaries = [...new Set(wanted.map(({ dictionary }) => dictionary))];
  const content = h(
    "div.page.narrow.word-requests",
    h("h1", t("title")),
    h("section.shelf", h("h2", t("waiting")), h("p.muted", t("effect")), queue),
    dictionaries.map((name) =>
      mostAsked(
        name,
        wanted.filter(({ dictionary }) => dictionary === name),
      ),
    ),
    wanted.length === 0 && h("p.muted", t("noneWanted")),
    h("div.ways", h("a", { href: "/words" }, t("amendments"))),
  );
  return { title: t("title"), content };
}

/** One dispute: the position, the evidence, what was said, and what can be done next. */
import { picture } from "../board/picture.js";
import { get, isDamage, post } from "../core/api.js";
import { catalogue, rulesOf } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { everyone, nameOf, whoWon } from "../core/players.js";
import { explain } from "../core/refusals.js";
import { show } from "../core/router.js";
import { mySeat } from "../core/session.js";
import { moment } from "../core/time.js";
import { form } from "../frame/form.js";
import { panel } from "../frame/shelf.js";
import { LiveGame } from "../game/live.js";
import { turnInWords } from "../game/wording.js";
import { keepReceipt } from "../proof/kept.js";
import { witnesses } from "../proof/witnesses.js";
import { partiesOf } from "./damaged.js";
import { evidence } from "./evidence.js";
import { statementField } from "./opening.js";
import { rulingForm } from "./ruling.js";
import { sendWithStamps } from "./sending.js";
import { kindTitle, outcomeTitle, statusBadge, whyMissing } from "./wording.js";

const t = phrases("disputes/case");

/** @type {(id: string, number: string, signal: AbortSignal) => Promise<Page>} */
export async function disputeCase(id, number, signal) {
  const path = `/games/${encodeURIComponent(id)}`;
  const own = `${path}/disputes/${encodeURIComponent(number)}`;
  /** @type {Api["DisputeWithEvidence"]} */
  const dispute = (await Promise.all([get(own), witnesses()]))[0];
  const { view, kinds, scene } = await disputedMoment(path, dispute, signal).catch(async (error) => {
    if (!isDamage(error)) throw error;
    return { view: await partiesOf(dispute.game), kinds: [], scene: h("p.notice", explain(error)) };
  });

  async function state(/** @type {object} */ statement) {
    await sendWithStamps(view.id, `${own}/statements`, statement);
    await show();
  }

  async function rule(/** @type {object} */ ruling) {
    keepReceipt(view.id, (await post(`${own}/ruling`, ruling)).receipt);
    await show();
  }

  const title = t("title", { kind: kindTitle.or(dispute.kind, dispute.kind).toLowerCase() });
  const content = h(
    "div.page",
    h(
      "div.docket",
      h("h1", title),
      statusBadge(dispute.status),
      h("p.muted", t("opened", { name: nameOf(dispute.player), when: moment(dispute.opened) })),
    ),
    h(
      "div.case",
      h("div.stack", scene),
      h(
        "div.stack",
        panel(t("hearing"), [
          hearing(dispute, view),
          !dispute.statements && h("p.muted", t("private")),
          dispute.notice && h("p.notice", t("nobody")),
          mySeat(view) >= 0 &&
            form(statementField(t(dispute.rulings.length ? "appeal" : "private")), t("add"), state),
        ]),
        panel(t("evidence"), evidence(dispute.evidence, view, kinds)),
        dispute.may_rule && panel(t("yours"), rulingForm(view, rule)),
      ),
    ),
  );
  return { title, content };
}

/** @type {(path: string, dispute: Dispute, signal: AbortSignal) => Promise<{ view: Parties, kinds: TileKind[], scene: Child }>} */
async function disputedMoment(path, dispute, signal) {
  /** @type {[View, { turns: Turn[] }, Catalogue]} */
  const [view, { turns }] = await Promise.all([get(path), get(`${path}/turns`), catalogue()]);
  const { rules, kinds } = new LiveGame(view, await rulesOf(view.ruleset, view.rules), signal);
  const move =
    turns.findIndex(
      ({ seq, last_seq }) => seq <= dispute.about && (dispute.about < last_seq || dispute.about === seq),
    ) + 1;
  const turn = turns[move - 1];
  const made = turns.slice(0, move || undefined).flatMap(({ play }) => play ?? []);
  const position = {
    board: made.flatMap(({ tiles }) => tiles),
    bonuses: view.bonuses,
    last: turn?.play?.tiles.map(({ square }) => square) ?? [],
  };
  const scene = [
    picture(rules.board, position, kinds, t("position")),
    h(
      "p",
      h("a", { href: move ? `${path}#${move}` : path }, everyone(view)),
      ": ",
      turn ? turnInWords(view, turn) : t("whole"),
    ),
  ];
  return { view, kinds, scene };
}

/** @type {(dispute: Dispute, view: Parties) => HTMLElement} */
function hearing({ statements, rulings }, view) {
  /** @type {(who: string, at: string) => HTMLElement} */
  const byline = (who, at) => h("p", h("b", who), " ", h("small", moment(at)));
  const quoted = (/** @type {FreeText} */ said) =>
    said.text === null ? h("p.muted", whyMissing(said)) : h("p.said", { dir: "auto" }, said.text);
  const items = [
    ...(statements ?? []).map(({ seq, at, player, statement }) => ({
      seq,
      item: h("li", byline(nameOf(player), at), quoted(statement)),
    })),
    ...rulings.map((ruling) => {
      const outcome = [
        outcomeTitle(ruling.outcome),
        ruling.outcome === "changed" && `: ${whoWon(view, ruling)}`,
      ];
      const who = t("arbiter", { name: nameOf(ruling.arbiter) });
      return {
        seq: ruling.seq,
        item: h("li.ruling", byline(who, ruling.at), h("h3", outcome), quoted(ruling.reason)),
      };
    }),
  ];
  return h(
    "ol.hearing",
    items.sort((a, b) => a.seq - b.seq).map(({ item }) => item),
  );
}

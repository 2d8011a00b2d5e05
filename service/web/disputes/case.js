/** One dispute: the position, the evidence, what was said, and what can be done next. */
import { picture } from "../board/picture.js";
import { get, isDamage, tolerate } from "../core/api.js";
import { catalogue, rulesOf } from "../core/catalogue.js";
import { fill, h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { everyone } from "../core/players.js";
import { keepFresh } from "../core/refresh.js";
import { explain } from "../core/refusals.js";
import { keepingFocus } from "../frame/focus.js";
import { panel } from "../frame/shelf.js";
import { LiveGame } from "../game/live.js";
import { turnInWords } from "../game/wording.js";
import { witnesses } from "../proof/witnesses.js";
import { otherGames } from "./conduct.js";
import { evidence } from "./evidence.js";
import { CaseFile, disputesOf } from "./file.js";
import { hearing } from "./hearing.js";
import { replies } from "./replies.js";
import { resultNow, scoreboard } from "./results.js";
import { rulingForm } from "./ruling.js";
import { disputeList, disputeTitle, openingInWords, statusBadge } from "./wording.js";

/** @typedef {Dispute & Api["DisputeWithEvidence"]} WithEvidence */

const t = phrases("disputes/case");

/** @type {(id: string, number: string, signal: AbortSignal) => Promise<Page>} */
export async function disputeCase(id, number, signal) {
  const own = `/games/${encodeURIComponent(id)}/disputes/${encodeURIComponent(number)}`;
  /** @type {WithEvidence} */
  const first = (await Promise.all([get(own), witnesses()]))[0];
  const [all, { game, scene }] = await Promise.all([
    disputesOf(first.game),
    disputedMoment(first, signal).catch((error) => {
      if (!isDamage(error)) throw error;
      return { game: undefined, scene: h("p.notice", explain(error)) };
    }),
  ]);
  const file = new CaseFile(all, first.id);
  const title = disputeTitle(first);
  const content = h(
    "div.page",
    following(file, h("div.docket"), () => [
      h("h1", title),
      statusBadge(file.dispute.status),
      h("p.muted", openingInWords(file.dispute)),
      resultNow(file.dispute.standing),
      file.isOffline && h("p.notice", { role: "status" }, t("offline")),
    ]),
    h(
      "div.case",
      h("div.stack", scene),
      h(
        "div.stack",
        hearingPanel(file),
        evidencePanel(file, first, game?.kinds ?? [], signal),
        resultPanel(file),
      ),
    ),
  );
  // A question is no event, and a damaged game has no socket.
  keepFresh(() => file.refresh(), signal);
  game?.addEventListener("change", () => game.view.seq > file.dispute.standing.seq && file.refresh());
  game?.start();
  return { title, content };
}

/** @type {(file: CaseFile, element: HTMLElement, draw: () => Child) => HTMLElement} Keeps it drawn from the file. */
function following(file, element, draw) {
  const paint = () => keepingFocus(element, () => redraw(element, [file.all, file.isOffline], draw));
  file.addEventListener("change", paint);
  paint();
  return element;
}

function hearingPanel(/** @type {CaseFile} */ file) {
  const said = following(file, h("div.stack"), () => [
    hearing(file.dispute),
    !file.dispute.statements && h("p.muted", t("private")),
    file.dispute.notice && h("p.notice", t("nobody")),
  ]);
  return panel(t("hearing"), said, replies(file));
}

/** @type {(file: CaseFile, first: WithEvidence, kinds: TileKind[], signal: AbortSignal) => HTMLElement} */
function evidencePanel(file, first, kinds, signal) {
  const parties = { id: first.game, seats: first.standing.seats };
  const shown = h("div.stack", evidence(first.evidence, parties, kinds));
  let { seq } = first.standing;

  /** A statement may have brought stamps. */
  async function weighAgain() {
    if (file.dispute.standing.seq <= seq) return;
    /** @type {WithEvidence | undefined} */
    const found = await get(file.path).catch(tolerate);
    if (!found || found.standing.seq <= seq) return;
    seq = found.standing.seq;
    fill(shown, evidence(found.evidence, parties, kinds));
  }

  if ("stamps" in first.evidence) file.addEventListener("change", weighAgain);
  return panel(t("evidence"), shown, first.kind === "conduct" && otherGames(parties, signal));
}

function resultPanel(/** @type {CaseFile} */ file) {
  const standing = following(file, h("div.stack"), () => [
    h("h2", t(file.dispute.may_rule ? "yours" : "result")),
    scoreboard(file.dispute.standing),
    file.others.length > 0 && [h("h3", t("others")), disputeList(file.others)],
  ]);
  const bench = h("div.stack");
  const paint = () => redraw(bench, file.dispute.may_rule, () => file.dispute.may_rule && rulingForm(file));
  file.addEventListener("change", paint);
  paint();
  return h("section.card.padded.stack.bench", standing, bench);
}

/** @type {(dispute: Dispute, signal: AbortSignal) => Promise<{ game: LiveGame, scene: Child }>} */
async function disputedMoment(dispute, signal) {
  const path = `/games/${dispute.game}`;
  /** @type {[View, { turns: Turn[] }, Catalogue]} */
  const [view, { turns }] = await Promise.all([get(path), get(`${path}/turns`), catalogue()]);
  const game = new LiveGame(view, await rulesOf(view.ruleset, view.rules), signal);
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
    picture(game.rules.board, position, game.kinds, t("position")),
    h(
      "p",
      h("a", { href: move ? `${path}?move=${move}` : path }, everyone(view)),
      ": ",
      turn ? turnInWords(view, turn) : t("whole"),
    ),
  ];
  return { game, scene };
}

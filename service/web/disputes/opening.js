/** Opens a dispute about a move or the whole game, or an arbiter's case about a player. */
import { post } from "../core/api.js";
import { h } from "../core/dom.js";
import { Draft } from "../core/drafts.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { go } from "../core/router.js";
import { ask } from "../frame/dialog.js";
import { field, form, select } from "../frame/form.js";
import { turnInWords } from "../game/wording.js";
import { deliver, isMine, sendWithStamps, stampsHint, textField } from "./sending.js";
import { KINDS, kindTitle } from "./wording.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */
/** @typedef {Dispute["kind"]} Kind */

const t = phrases("disputes/opening");

/** @type {Record<Turn["type"], Kind>} A player who passes has often had a word refused. */
const LIKELIEST = { place: "score", swap: "draw", pass: "word", timeout: "timeout", surrender: "conduct" };

/** @type {(game: LiveGame, turn?: Turn) => Promise<void>} By default about the player's leaving, or else the ending. */
export function openDispute(game, turn) {
  const left = game.turns.find(({ type, seat }) => seat === game.seat && isLeaving(type));
  const last = game.turns.at(-1);
  const about = turn ?? (left === last ? undefined : left);
  const cause = about ?? (last && isLeaving(last.type) ? last : undefined);
  if (!cause) return askAbout(game, undefined, "score");
  const mayBeForged = cause === left && cause.type === "surrender" && game.view.format >= 2;
  return askAbout(game, about?.seq, mayBeForged ? "signature" : LIKELIEST[cause.type]);
}

const isLeaving = (/** @type {Turn["type"]} */ type) => type === "timeout" || type === "surrender";

/** @type {(game: LiveGame, seq: number) => Promise<void>} About an action that the player says is not theirs. */
export const openSignatureDispute = (game, seq) => askAbout(game, seq, "signature");

/** Damaged events are evidence about the record, and about nothing else. */
export const openRecordDispute = (/** @type {string} */ id) => askToOpen(id, ["record"], t("whole"));

/** @type {(game: LiveGame, seq: number | undefined, kind: Kind) => Promise<void>} */
function askAbout({ view, turns }, seq, kind) {
  const turn = turns.find((each) => each.seq === seq);
  return askToOpen(view.id, kindsIn(view, kind), turn ? turnInWords(view, turn) : t("whole"), seq);
}

/** @type {(view: View, first: Kind) => Kind[]} */
const kindsIn = ({ format }, first) =>
  [...new Set([first, ...KINDS])].filter((kind) => kind !== "signature" || format >= 2);

const kindSelect = (/** @type {Kind[]} */ kinds) =>
  select(
    "kind",
    kinds.map((kind) => [kind, kindTitle(kind)]),
  );

/** @type {(id: string, kinds: Kind[], about: string, seq?: number) => Promise<void>} */
function askToOpen(id, kinds, about, seq) {
  const path = `/games/${id}/disputes`;
  const draft = new Draft(path);
  const fields = [
    h("p.muted", about),
    // The text goes with the player to another move, but a kind was chosen for one occasion.
    field(t("kind"), draft.keep(kindSelect(kinds), `kind ${kinds[0]} ${seq}`)),
    textField(draft, "statement", t("statement"), t("readers")),
    stampsHint(id),
  ];
  return opening(t("title"), fields, t("send"), draft, (values) =>
    deliver(
      id,
      () => sendWithStamps(id, path, { ...values, seq }),
      ({ statements, opened_by: opener }) =>
        !opener && !!statements && isMine(statements[0].player, statements[0].statement, values.statement),
    ),
  );
}

export function openCase(/** @type {View} */ view) {
  const path = `/games/${view.id}/cases`;
  const draft = new Draft(path);
  const people = view.seats.flatMap(({ player }) => player ?? []);
  const players = select("player", [["", t("choose")], ...people.map(optionFor)]);
  players.required = true;
  const fields = [
    field(t("player"), draft.keep(players)),
    field(t("kind"), draft.keep(kindSelect(kindsIn(view, "conduct")))),
    textField(draft, "reason", t("reason"), t("public")),
  ];
  return opening(t("case"), fields, t("sendCase"), draft, (values) =>
    deliver(
      view.id,
      () => post(path, values),
      (each) =>
        each.status === "open" &&
        each.player.id === values.player &&
        isMine(each.opened_by, each.reason, values.reason),
    ),
  );
}

/** @type {(player: Person) => [string, string]} */
const optionFor = (player) => [player.id, nameOf(player)];

/** @type {(title: string, fields: Child, action: string, draft: Draft, send: (values: Record<string, string>) => Promise<Dispute>) => Promise<void>} */
const opening = (title, fields, action, draft, send) =>
  ask(title, (close) =>
    form(fields, action, async (values) => {
      const opened = await send(values);
      draft.drop();
      close(null);
      await go(`/disputes/${opened.game}/${opened.id}`);
    }),
  );

/** A tournament's games, one round at a time. */
import { h, redraw } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { countdown, moment } from "../core/time.js";
import { field, select } from "../frame/form.js";
import { icon } from "../frame/icons.js";
import { entrant, inPlay, isAwaited } from "./state.js";

const t = phrases("tournaments/rounds");

/** It shows the earliest round that is still being played, until the visitor chooses another. */
export function roundsPanel() {
  const [picker, games] = [h("div.round-picker"), h("div.stack")];
  /** @type {number | undefined} */
  let chosen;
  /** @type {Tournament} */
  let latest;

  function paint(/** @type {Tournament} */ tournament) {
    latest = tournament;
    const shown =
      tournament.rounds[
        (chosen ?? inPlay(tournament).find(isAwaited)?.round ?? tournament.rounds.length) - 1
      ];
    if (!shown) return;
    /** @type {[number, string][]} */
    const options = tournament.rounds.map(({ round, tables }) => {
      const count = tables.filter(isAwaited).length;
      return [round, t(count ? "running" : "number", { round, count })];
    });
    redraw(picker, options, () => field(t("round"), select("round", options, shown.round)));
    redraw(games, shown, () => [
      shown.until && shown.tables.some(isAwaited) && h("p.muted", t("until", { when: moment(shown.until) })),
      shown.tables.length > 0 && h("ul.list.flush", shown.tables.map(pairingRow)),
      unplayed(tournament, shown),
    ]);
  }

  picker.addEventListener("change", (event) => {
    chosen = Number(/** @type {HTMLSelectElement} */ (event.target).value);
    paint(latest);
  });
  return { element: h("div.stack", picker, games), paint };
}

export function pairingRow(/** @type {Pairing} */ pairing) {
  const { game, players, decided, annulled } = pairing;
  const scores = decided?.scores ?? pairing.scores;
  const winners = decided?.ranks.flatMap((rank, seat) => (rank === 1 ? seat : [])) ?? pairing.result?.winners;
  const sides = players.map((player, seat) => {
    const hasWon = !annulled && winners?.length === 1 && winners[0] === seat;
    return h(
      hasWon ? "span.side-of.winner" : "span.side-of",
      h("bdi", nameOf(player)),
      hasWon && [icon("check"), h("span.spoken", t("winner"))],
      " ",
      h("span.points", scores[seat]),
      " ",
    );
  });
  return h(
    "li.pairing",
    h("a.cover", { href: `/games/${game}` }, sides),
    h("div.standing", progress(pairing)),
    (annulled || Boolean(decided)) && h("small.counted", howCounted(pairing)),
  );
}

function howCounted(/** @type {Pairing} */ { decided, annulled, result }) {
  const how = t(annulled ? "annulled" : decided?.cause === "forfeit" ? "forfeited" : "decided");
  return result ? how : `${how} ${t("goesOn")}`;
}

/** @type {(pairing: Pairing) => Child} */
function progress({ players, to_move, deadline, result, disputed }) {
  if (!result) {
    const isMine = to_move !== null && players[to_move].id === account?.player.id;
    return [
      isMine ? h("span.badge.strong", t("yourTurn")) : h("span.stage", t("playing")),
      deadline && h("small", countdown(deadline)),
    ];
  }
  const ruled = result.ruling && t.or(result.ruling.outcome, "");
  const ending = result.winners.length > 1 ? t("draw") : t.or(result.reason, t("over"));
  return [disputed && h("span.badge", t("disputed")), h("small", ruled || ending)];
}

/** @type {(tournament: Tournament, round: Round) => Child} */
function unplayed(tournament, { bye, walkovers }) {
  const name = (/** @type {string} */ id) => nameOf(entrant(tournament, id));
  return [
    walkovers.map(({ winner, absent }) =>
      h("p.muted", t("walkover", { winner: name(winner), absent: name(absent) })),
    ),
    bye && h("p.muted", t("bye", { name: name(bye) })),
  ];
}

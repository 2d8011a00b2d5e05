/** Says how a tournament stands, and lets the visitor join or leave it. */
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { SERVER } from "../core/server.js";
import { account } from "../core/session.js";
import { countdown, moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { copyLink, toast } from "../frame/notices.js";
import { requireAccount, signIn } from "../frame/sign-in.js";
import { kept } from "../proof/kept.js";
import { enter, withdrawFrom } from "./entry.js";
import { stage } from "./wording.js";

const t = phrases("tournaments/status");

/** @type {(tournament: Tournament, changed: () => Promise<unknown>) => Child} */
export function status(tournament, changed) {
  const { id, organiser, entrants } = tournament;
  const visitor = account?.player.id;
  const part = entrants.find(({ player }) => player.id === visitor)?.status;
  const isOpen = tournament.status === "open";
  const isGuest = tournament.invited.some((guest) => guest.id === visitor);
  const mayJoin = isOpen && !part && (!tournament.invitation_only || isGuest || visitor === organiser.id);

  async function join() {
    if (!(await requireAccount()) || !account) return;
    await enter(tournament, account.player).finally(changed);
    toast(t("active"));
  }

  async function withdraw() {
    const effect = t(isOpen ? "leavingBefore" : "leavingAfter");
    if (!(await confirmed(t("withdraw"), effect, t("withdraw"), "danger"))) return;
    await withdrawFrom(id, visitor ?? "").finally(changed);
    toast(t("withdrawn"));
  }

  const personal = [
    part && (isOpen || part !== "active") && t(part),
    mayJoin && isGuest && t("invited", { name: nameOf(organiser) }),
    isOpen && !part && !mayJoin && t("closed"),
  ].find(Boolean);
  const buttons = [
    mayJoin && button(t("join"), join, { look: "primary" }),
    isOpen && !mayJoin && !account && button(t("signIn"), () => signIn("in"), { look: "primary" }),
    isOpen && button(t("share"), () => copyLink(`${SERVER}/tournaments/${id}`), { icon: "link" }),
    part === "active" &&
      (isOpen || tournament.status === "playing") &&
      button(t("withdraw"), withdraw, isOpen ? {} : { look: "quiet" }),
  ].filter(Boolean);
  const isAltered = (kept(id).created ?? tournament.created) !== tournament.created;
  return [
    h("div", h("h2", headline(tournament)), h("p.muted", outlook(tournament)), personal && h("p", personal)),
    buttons.length > 0 && h("div.row", buttons),
    isAltered && h("p.notice.fault", { role: "alert" }, t("altered")),
  ];
}

function headline(/** @type {Tournament} */ tournament) {
  if (tournament.status !== "ended") return stage(tournament);
  const tables = tournament.rounds.flatMap((round) => round.tables);
  if (tables.length > 0 && tables.every(({ result }) => result?.winners.length === 0)) return t("void");
  const winners = tournament.standings.filter(({ place }) => place === 1).map(({ player }) => nameOf(player));
  return t("won", { names: listOf(winners), count: winners.length });
}

/** @type {(tournament: Tournament) => Child} */
function outlook(tournament) {
  const { status, starts, round } = tournament;
  if (status === "open")
    return starts ? [t("starts", { when: moment(starts) }), countdown(starts), "."] : t("byHand");
  if (status === "cancelled") return t(round ? "cancelled" : "unplayed");
  if (status === "ended") return stage(tournament);
  return t(tournament.together ? "together" : round < tournament.planned_rounds ? "inTurn" : "last");
}

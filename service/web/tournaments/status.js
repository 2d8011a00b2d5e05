/** Says how a tournament stands, and lets the visitor join or leave it. */
import { h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { nameOf } from "../core/players.js";
import { account } from "../core/session.js";
import { countdown, moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { copyLink, toast } from "../frame/notices.js";
import { requireAccount, signIn } from "../frame/sign-in.js";
import { declineButton } from "../lobby/declining.js";
import { kept } from "../proof/kept.js";
import { linkTo } from "../sharing/addresses.js";
import { enter, withdrawFrom } from "./entry.js";
import { stage } from "./wording.js";

const t = phrases("tournaments/status");

/** @typedef {import("./following.js").Scene} Scene */

/** @type {(scene: Scene, act: import("./following.js").Following["act"]) => Child} */
export function status(scene, act) {
  const { tournament, own } = scene;
  const { id } = tournament;
  const isOpen = tournament.status === "open";
  // Someone who is signed out has no part yet, so the server judges once they have signed up.
  const mayJoin = own ? own.may.includes("join") : isOpen && !tournament.invitation_only;
  const buttons = [
    mayJoin && button(t("join"), () => act(join), { look: "primary" }),
    own?.part === "invited" && declineButton(`/tournaments/${id}`, () => act(async () => {})),
    isOpen && !mayJoin && !own && button(t("signIn"), () => signIn("in"), { look: "primary" }),
    isOpen && button(t("share"), () => copyLink(linkTo(`/tournaments/${id}`)), { icon: "link" }),
    own?.may.includes("withdraw") &&
      button(t("withdraw"), () => act(withdraw), isOpen ? {} : { look: "quiet" }),
  ].filter(Boolean);
  const personal = ownStanding(scene, mayJoin);
  const isAltered = (kept(id).created ?? tournament.created) !== tournament.created;
  return [
    h("div", h("h2", headline(tournament)), h("p.muted", outlook(tournament)), personal && h("p", personal)),
    buttons.length > 0 && h("div.row", buttons),
    isAltered && h("p.notice.fault", { role: "alert" }, t("altered")),
  ];
}

async function join(/** @type {Scene} */ { tournament, own }) {
  if (own?.part === "active" || !(await requireAccount()) || !account) return;
  await enter(tournament, account.player);
  toast(t("active"));
}

async function withdraw(/** @type {Scene} */ { tournament: { id, status, rated } }) {
  const effect = t(status === "open" ? "leavingBefore" : rated ? "leavingAfter" : "leavingUnrated");
  if (!(await confirmed(t("withdraw"), effect, t("withdraw"), "danger"))) return;
  await withdrawFrom(id, account?.player.id ?? "");
  toast(t("withdrawn"));
}

/** @type {(scene: Scene, mayJoin: boolean) => string | false} */
function ownStanding({ tournament, own }, mayJoin) {
  const isOpen = tournament.status === "open";
  if (own?.part === "invited") {
    const invitation = t(isOpen ? "invited" : "invitedLate", { name: nameOf(tournament.organiser) });
    return mayJoin ? invitation : `${invitation} ${t("full")}`;
  }
  if (own?.part && own.for_suspension) return t("suspended");
  if (own?.part) return (isOpen || own.part !== "active") && t(own.part);
  if (!isOpen || mayJoin) return false;
  if (own?.removed) return t(own.for_suspension ? "suspendedBefore" : "removedBefore");
  return t(tournament.invitation_only ? "closed" : "full");
}

function headline(/** @type {Tournament} */ tournament) {
  const { status, winners, rounds } = tournament;
  if (status !== "ended") return stage(tournament);
  if (winners.length > 0) return t("won", { names: listOf(winners.map(nameOf)), count: winners.length });
  const tables = rounds.flatMap((round) => round.tables);
  return t(
    tables.length > 0 && tables.every(({ result }) => result?.winners.length === 0) ? "void" : "noWinner",
  );
}

/** @type {(tournament: Tournament) => Child} */
function outlook(tournament) {
  const { status, starts, round, rounds } = tournament;
  if (status === "open")
    return starts ? [t("starts", { when: moment(starts) }), countdown(starts), "."] : t("byHand");
  if (status === "cancelled") return t(round ? "cancelled" : "unplayed");
  if (status === "ended") return stage(tournament);
  const until = rounds.at(-1)?.until;
  return [
    t(tournament.together ? "together" : round < tournament.planned_rounds ? "inTurn" : "last"),
    until && ` ${t("limit", { when: moment(until) })}`,
  ];
}

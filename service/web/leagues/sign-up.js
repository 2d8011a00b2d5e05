/** The next season's dates, and the buttons with which the visitor signs up for it or withdraws. */
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { account } from "../core/session.js";
import { moment, now } from "../core/time.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { copyLink, toast } from "../frame/notices.js";
import { requireAccount, signIn } from "../frame/sign-in.js";
import { linkTo } from "../sharing/addresses.js";
import { signUp, withdraw } from "./commands.js";
import { isMe, ownDivision, pathOf } from "./scene.js";

const t = phrases("leagues/sign-up");

/** @typedef {import("./scene.js").Scene} Scene */

export const isOverdue = (/** @type {Scene} */ { league: { next } }) =>
  Boolean(next?.starts && Date.parse(next.starts) <= now());

/** @type {(scene: Scene, act: import("./scene.js").Act) => Child} */
export function signUpCard(scene, act) {
  const { league, own } = scene;
  if (!league.next) return null;
  const { season, starts, ends } = league.next;
  // Someone who is signed out has no part yet, so the server judges once they have an account.
  const mayJoin = own ? own.may.includes("join") : !league.invitation_only;
  const dates = starts && ends ? t("dates", { starts: moment(starts), ends: moment(ends) }) : t("putOff");
  const personal = ownStanding(scene, mayJoin);
  return h(
    "section.card.padded.news.sign-up",
    h(
      "div",
      h("h2", t(season > 1 ? "next" : "first", { season })),
      h("p.muted", dates, isOverdue(scene) && ` ${t(season > 1 ? "waiting" : "starting")}`),
      personal && h("p", personal),
    ),
    h(
      "div.row",
      mayJoin && button(t("join", { season }), () => act(join), { look: "primary" }),
      !mayJoin && !own && button(t("signIn"), () => signIn("in"), { look: "primary" }),
      own?.may.includes("withdraw") && button(t("withdraw"), () => act(leave)),
      button(t("share"), () => copyLink(linkTo(pathOf(league))), { icon: "link" }),
    ),
  );
}

/** @type {(scene: Scene, mayJoin: boolean) => string | false} */
function ownStanding({ league, own, latest }, mayJoin) {
  const signed = league.sign_ups.find(isMe);
  const isInvited = league.invited.some((player) => isMe({ player }));
  if (signed) return t("signedUp", { division: signed.division });
  if (mayJoin) return ownDivision(latest) ? t("keepPlace") : isInvited && t("invited");
  if (own?.barred) return t("barred");
  return t(league.invitation_only && !isInvited && !own?.may.includes("invite") ? "guestsOnly" : "full");
}

async function join(/** @type {Scene} */ { league }) {
  if (league.sign_ups.some(isMe) || !(await requireAccount()) || !account) return;
  const { next, sign_ups } = await signUp(league, account.player);
  // The season may have started between a lost answer and its repeat.
  if (next && sign_ups.some(isMe)) toast(t("joined", { season: next.season }));
}

async function leave(/** @type {Scene} */ { league, latest }) {
  const season = league.next?.season ?? 0;
  const effect = t(ownDivision(latest) ? "leavingMember" : "leaving", { season });
  if (!(await confirmed(t("withdraw"), effect, t("withdraw"), "danger")) || !account) return;
  await withdraw(league, account.player);
  toast(t("withdrawn"));
}

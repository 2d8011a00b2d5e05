/** What a game's page offers until the game starts. The view says what the visitor may do. */
import { insist, post, tolerate } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { listOf, phrases } from "../core/language.js";
import { sendLink } from "../core/passing-on.js";
import { nameOf } from "../core/players.js";
import { account, suspended } from "../core/session.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { copyLink } from "../frame/notices.js";
import { signIn } from "../frame/sign-in.js";
import { linkTo } from "../sharing/addresses.js";
import { declineButton, declinedNote } from "./declining.js";
import { keepSecret, keptSecret, secretIn } from "./link.js";
import { joinGame } from "./seating.js";

/** @typedef {import("../game/live.js").LiveGame} LiveGame */

const t = phrases("lobby/open-seats");
const refusals = phrases("refusals");

const RETRY_MS = 3000;

export function openSeats(/** @type {LiveGame} */ game) {
  const { view, path, signal } = game;
  const { seating } = view;
  if (!seating) return null;
  const card = h("div.stack.open-seats");
  const show = (/** @type {OpenSeats} */ seats) => fill(card, offer(game, seats));

  async function tryLink(/** @type {OpenSeats} */ without) {
    const link = secretIn(location.hash) ?? keptSecret(view.id);
    if (!link) return show(without);
    show({ ...without, refusal: null });
    /** @type {OpenSeats | undefined} */
    const seats = await post(`${path}/link`, { link }).catch(tolerate);
    if (!seats) return void setTimeout(() => card.isConnected && tryLink(without), RETRY_MS);
    if (seats.refusal !== "wrong_link") keepSecret(view.id, link);
    show(seats);
  }

  if (seating.refusal === "link_needed") {
    addEventListener("hashchange", () => card.isConnected && tryLink(seating), { signal });
    tryLink(seating);
  } else show(seating);
  // Whoever copies the address bar, in place of the field, has the whole link too.
  if (seating.link && view.by_link && location.pathname === path)
    history.replaceState(null, "", seating.link);
  return card;
}

/** @type {(game: LiveGame, seats: OpenSeats) => Child} */
function offer({ view, seat, path }, { may_join, refusal, may_decline, may_cancel, awaited, link }) {
  const cancel = async () =>
    (await confirmed(t("cancel"), t("cancelling"), t("cancel"), "danger")) && insist(`${path}/cancel`);
  // The pages of a suspended player are asked for with no token, since the server refuses theirs.
  const [mayJoin, why] = suspended ? [false, "suspended"] : [may_join, refusal];
  const count = view.seats.filter(({ player }) => !player).length;
  const names = listOf(awaited.map(nameOf));
  return [
    h("h2", mayJoin ? t(may_cancel ? "unseated" : "free") : t("waiting", { count })),
    awaited.length > 0 && !may_decline && h("p.awaited", t("awaited", { names })),
    account && view.invited.length > 0 && declinedNote(path),
    seat >= 0 && link && [h("p.muted", t(view.by_link ? "shareSecret" : "share")), linkRow(linkTo(link))],
    mayJoin && button(t("join"), () => joinGame(view.id), { look: "primary" }),
    seat < 0 && why && h("p.muted", why === "too_many" ? t("tooManyBots") : refusals.or(why, t("closed"))),
    why && !account && !suspended && awaited.length > 0 && button(t("signIn"), () => signIn("in")),
    may_decline && declineButton(path, () => {}),
    may_cancel && button(t("cancel"), cancel, { look: "quiet" }),
  ];
}

function linkRow(/** @type {string} */ url) {
  const address = h("input", {
    readonly: true,
    value: url,
    "aria-label": t("link"),
    onfocus: (event) => event.target.select(),
  });
  return h("div.row.joined", address, passOn(url));
}

/** A phone has its own way to send a link. */
function passOn(/** @type {string} */ url) {
  const style = /** @type {const} */ ({ look: "primary", icon: "link" });
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches)
    return button(t("send"), () => sendLink({ url }), style);
  return button(t("copy"), () => copyLink(url), style);
}

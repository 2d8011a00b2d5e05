/** The card beside the board: a seat, an invitation, an extended deadline, the result, a rematch. */

import { insist } from "../core/api.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { whoWon } from "../core/players.js";
import { SERVER } from "../core/server.js";
import { account } from "../core/session.js";
import { me } from "../core/waiting.js";
import { button } from "../frame/button.js";
import { confirmed } from "../frame/dialog.js";
import { copyLink } from "../frame/notices.js";
import { isErased } from "../frame/player-link.js";
import { declineButton, declinedNote } from "../lobby/declining.js";
import { joinGame, startGame } from "../lobby/seating.js";
import { gcgButton, recordButton } from "../proof/downloads.js";
import { extensionNote } from "./extension.js";
import { endingInWords } from "./wording.js";

/** @typedef {import("./live.js").LiveGame} LiveGame */

const t = phrases("game/standing");

/** @type {(game: LiveGame) => Child} */
export function standing(game) {
  const { status, result } = game.view;
  if (result) return ended(game, result);
  if (status === "open") return open(game);
  if (status === "playing") return extensionNote(game);
  return [h("h2", t("cancelled")), h("a.button", { href: "/" }, t("home"))];
}

/** An opponent's invitation to the same kind of game, which a rematch takes up in place of making another. */
export function offeredRematch(/** @type {LiveGame} */ { view }) {
  const isOpponent = (/** @type {Person} */ { id }) => view.seats.some(({ player }) => player?.id === id);
  return me?.invitations.find((game) => game.ruleset === view.ruleset && isOpponent(game.creator))?.id;
}

/** @type {(game: LiveGame) => Child} */
function open({ view, seat, path }) {
  const link = SERVER + path;
  const address = h("input", {
    readonly: true,
    value: link,
    "aria-label": t("link"),
    onfocus: (event) => event.target.select(),
  });
  const cancel = async () =>
    (await confirmed(t("cancel"), t("cancelling"), t("cancel"), "danger")) && insist(`${path}/cancel`);
  const mayJoin =
    !account || !view.invited.length || [view.creator, ...view.invited].includes(account.player.id);
  const isGuest = seat < 0 && view.invited.some((id) => id === account?.player.id);
  const count = view.seats.filter(({ player }) => !player).length;
  return [
    h("h2", seat < 0 && mayJoin ? t("free") : t("waiting", { count })),
    account && view.invited.length > 0 && declinedNote(path),
    seat >= 0 && [h("p.muted", t("share")), h("div.row.joined", address, passOn(link))],
    seat < 0 &&
      (mayJoin
        ? button(t("join"), () => joinGame(view.id), { look: "primary" })
        : h("p.muted", t("reserved"))),
    isGuest && declineButton(path, () => {}),
    view.creator === account?.player.id && button(t("cancel"), cancel, { look: "quiet" }),
  ];
}

/** A phone has its own way to send a link. It rejects when the player closes it, which is no fault. */
function passOn(/** @type {string} */ url) {
  const style = /** @type {const} */ ({ look: "primary", icon: "link" });
  if ("share" in navigator && matchMedia("(pointer: coarse)").matches)
    return button(t("send"), () => navigator.share({ url }).catch(() => {}), style);
  return button(t("copy"), () => copyLink(url), style);
}

/** @type {(game: LiveGame) => Child} */
function whatNext(game) {
  const { tournament, seats } = game.view;
  if (tournament)
    return h("a.button.primary", { href: `/tournaments/${tournament.stream}` }, t("tournament"));
  if (game.seat < 0 || seats.some(({ player }) => player && isErased(player))) return null;
  const offer = offeredRematch(game);
  const again = () => (offer ? joinGame(offer) : startGame(sameTerms(game)));
  return button(t(offer ? "accept" : "rematch"), again, { look: "primary" });
}

/** @type {(game: LiveGame, result: Result) => Child} */
function ended(game, result) {
  const { view } = game;
  const why = result.ruling
    ? h("a", { href: `/disputes/${view.id}/${result.ruling.dispute}` }, t("ruled"))
    : endingInWords(view, result, game.turns);
  return [
    h("div.heading", h("div", h("h2", whoWon(view, result)), h("small", why)), whatNext(game)),
    game.endedUnrated && h("p.muted", t("unrated")),
    h("div.row.downloads", recordButton(view.id), game.rules.board.shape === "squares" && gcgButton(view.id)),
  ];
}

/** @type {(game: LiveGame) => NewGame} */
function sameTerms({ view, seat }) {
  const { ruleset, options, move_seconds, bank_seconds, rated } = view;
  const others = view.seats.flatMap(({ player }, at) => (player && at !== seat ? [player] : []));
  const bots = others.flatMap(({ bot }) => bot ?? []);
  const invited = others.flatMap(({ name, bot }) => (bot ? [] : name));
  return {
    ruleset,
    options,
    move_seconds,
    bank_seconds,
    rated,
    bots,
    invited,
    seats: view.seats.length,
    dictionary: view.dictionary.name,
  };
}

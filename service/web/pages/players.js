/** /players/{name}: a player's profile. */
import { recourse } from "../blocks/recourse.js";
import { get } from "../core/api.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { phrases } from "../core/language.js";
import { nameOf, profilePath } from "../core/players.js";
import { account } from "../core/session.js";
import { moment } from "../core/time.js";
import { button } from "../frame/button.js";
import { notFound } from "../frame/failure.js";
import { shelf } from "../frame/shelf.js";
import { table } from "../frame/table.js";
import { playedSeasons } from "../leagues/played.js";
import { gameList } from "../lobby/game-list.js";
import { newGame } from "../lobby/new-game.js";
import { gameHistory } from "../players/history.js";
import { usedKeys } from "../players/keys.js";
import { rulesetRecords } from "../players/record.js";
import { rowName } from "../players/row-name.js";
import { enteredTournaments } from "../players/tournaments.js";
import { shareButton } from "../sharing/dialog.js";

const t = phrases("pages/players");

/** @type {(visit: Visit) => Promise<Page>} */
export async function page({ parts, query }) {
  if (parts.length !== 1) throw notFound();
  /** @type {[Profile, unknown]} */
  const [profile] = await Promise.all([get(`/players/${encodeURIComponent(parts[0])}`), catalogue()]);
  const { player } = profile;
  const visitor = account?.player.id;
  const [history, { games }, entered, seasons, ours, acts] = await Promise.all([
    gameHistory(profile),
    get(`/games?player=${player.id}&status=playing&limit=3`),
    enteredTournaments(player),
    playedSeasons(player),
    visitor && visitor !== player.id && get(`/players/${visitor}/against/${player.id}`),
    recourse(player),
  ]);
  const about = h(
    "div.title",
    h("h1", h("bdi", nameOf(player))),
    h("p.muted", t("joined", { when: moment(profile.joined).replace(/,? [\d:]+$/, "") })),
  );
  const content = h(
    "div.page.profile",
    h("div.heading", about, action(profile)),
    profile.suspended && h("p.notice", t("suspended")),
    ours?.played > 0 && h("p", t("yours", { ...ours, name: nameOf(player) })),
    acts,
    h(
      "div.halves",
      h(
        "div.column",
        rulesetRecords(profile, query.get("ruleset")),
        headToHead(profile.head_to_head),
        usedKeys(profile),
        shareButton(profilePath(player), player.name),
      ),
      h(
        "div.column",
        games.length > 0 && shelf(t("playing"), gameList(games), `/games?player=${player.id}`),
        shelf(t("finished"), history),
        seasons,
        entered,
      ),
    ),
  );
  return { title: player.name, content };
}

function action(/** @type {Profile} */ { player, suspended }) {
  if (player.id === account?.player.id) return h("a.button", { href: "/account" }, t("account"));
  const challenge = () => newGame({ against: "friend", seats: "2", guest1: player.name });
  return !suspended && button(t("challenge"), challenge, { look: "primary" });
}

function headToHead(/** @type {HeadToHead[]} */ opponents) {
  const rows = opponents.map(({ opponent, won, drawn, lost }) => [rowName(opponent), won, drawn, lost]);
  const headings = [t("opponent"), t("won"), t("drawn"), t("lost")];
  return (
    rows.length > 0 && shelf(t("headToHead"), h("div.card.figures", table(t("headToHead"), headings, rows)))
  );
}

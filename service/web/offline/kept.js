/** Keeps the last state of the player's games in this browser, for when the server cannot be reached. */
import { get, tolerate } from "../core/api.js";
import { dictionaryNamed, rulesetTitle, rulesOf } from "../core/catalogue.js";
import { account, mySeat, session } from "../core/session.js";
import { forget, recall, remember, SPARE } from "../core/storage.js";
import { now } from "../core/time.js";

// A later release that keeps another shape takes another name than this one's `SPARE`.
/** @typedef {{ view: View, layout: Layout, kinds: Tile[], title: string, seen: string }} Seen */

const MOST = 30;

/** @returns {Seen[]} */
export function lastSeen() {
  const kept = recall(SPARE);
  return kept && kept.player === account?.player.id ? kept.games : [];
}

export function keepOpenGame(/** @type {import("../game/live.js").LiveGame} */ game) {
  const note = () => !game.isOffline && keep(seen(game.view, game.rules, game.kinds));
  game.addEventListener("change", note);
}

/** Given all the player's running games, most urgent first: fetches those that have moved, and drops the others. */
export async function keepListed(/** @type {ListedGame[]} */ games) {
  const wanted = games.filter((game) => !game.seats[mySeat(game)]?.out).slice(0, MOST);
  const isCurrent = (/** @type {Seen} */ { view }) =>
    wanted.some(
      ({ id, turn, deadline }) => id === view.id && turn === view.turn && deadline === view.deadline,
    );
  const still = lastSeen().filter(({ view }) => wanted.some(({ id }) => id === view.id));
  save(still.map((each) => (isCurrent(each) ? { ...each, seen: present() } : each)));
  for (const { id } of wanted) {
    if (!lastSeen().some((each) => each.view.id === id && isCurrent(each)))
      await fetchGame(id).catch(tolerate);
  }
}

async function fetchGame(/** @type {string} */ id) {
  const asker = account?.player.id;
  /** @type {View} */
  const view = await get(`/games/${id}`);
  const rules = await rulesOf(view.ruleset, view.rules);
  // The view holds the rack of whoever asked, and their opponent may have signed in here since.
  if (asker === account?.player.id)
    keep(seen(view, rules, dictionaryNamed(view.dictionary.name)?.tiles ?? []));
}

/** @type {(view: View, rules: Ruleset, kinds: Tile[]) => Seen} */
const seen = (view, { board, name }, kinds) => ({
  view,
  layout: board,
  kinds,
  title: rulesetTitle(name),
  seen: present(),
});

function keep(/** @type {Seen} */ game) {
  const { view } = game;
  const seat = view.seats[mySeat(view)];
  if (!seat) return;
  const games = lastSeen();
  if (games.some((each) => each.view.id === view.id && each.view.seq > view.seq)) return;
  const others = games.filter((each) => each.view.id !== view.id);
  const isRunning = view.status === "playing" && !seat.out;
  save(isRunning ? [game, ...others].slice(0, MOST) : others);
}

const save = (/** @type {Seen[]} */ games) =>
  account && remember(SPARE, { player: account.player.id, games });

const present = () => new Date(now()).toISOString();

// They hold the player's racks.
session.addEventListener("change", () => recall(SPARE)?.player !== account?.player.id && forget(SPARE));

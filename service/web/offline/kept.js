/** Keeps the last state of the player's games in this browser, for when the server cannot be reached. */
import { get, tolerate } from "../core/api.js";
import { dictionaryNamed, rulesetTitle, rulesOf } from "../core/catalogue.js";
import { account, mySeat, session } from "../core/session.js";
import { forget, recall, remember } from "../core/storage.js";
import { now } from "../core/time.js";

/** @typedef {{ view: View, layout: Layout, kinds: Tile[], title: string, seen: string }} Seen */

const MOST = 30;
// A later release that keeps another shape takes another name.
const NAME = "last-seen";

/** @returns {Seen[]} */
export function lastSeen() {
  const kept = recall(NAME);
  return kept && kept.player === account?.player.id ? kept.games : [];
}

export function keepOpenGame(/** @type {import("../game/live.js").LiveGame} */ game) {
  const note = () => !game.isOffline && keep(seen(game.view, game.rules, game.kinds));
  game.addEventListener("change", note);
}

/** Given all the player's running games, most urgent first: fetches those that have moved, and drops the others. */
export async function keepListed(/** @type {ListedGame[]} */ games) {
  const wanted = games.slice(0, MOST);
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
  /** @type {View} */
  const view = await get(`/games/${id}`);
  keep(
    seen(view, await rulesOf(view.ruleset, view.rules), dictionaryNamed(view.dictionary.name)?.tiles ?? []),
  );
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
  const games = lastSeen();
  if (mySeat(view) < 0 || games.some((each) => each.view.id === view.id && each.view.seq > view.seq)) return;
  const others = games.filter((each) => each.view.id !== view.id);
  const isRunning = view.status === "playing" && !view.seats[mySeat(view)].out;
  save(isRunning ? [game, ...others].slice(0, MOST) : others);
}

const save = (/** @type {Seen[]} */ games) => account && remember(NAME, { player: account.player.id, games });

const present = () => new Date(now()).toISOString();

// They hold the player's racks.
session.addEventListener("change", () => recall(NAME)?.player !== account?.player.id && forget(NAME));

/** Plays a move through the types that openapi-typescript made, and prints what it saw as JSON. */
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

declare const process: { argv: string[] };

const baseUrl = process.argv[2];
const anyone = createClient<paths>({ baseUrl });

async function ok<Answer>(sent: Promise<{ data?: Answer; error?: Schemas["Problem"] }>): Promise<Answer> {
  const { data, error } = await sent;
  if (data === undefined) throw new Error(`Refused: ${error?.detail}`);
  return data;
}

async function newPlayer(name: string) {
  const body = { name, password: "correct horse battery" };
  const { token } = await ok(anyone.POST("/api/v1/players", { body }));
  return createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
}

/** A word down from the star, or a swap of the whole rack if it holds none. */
function choose({ seats, turn }: Schemas["View"], seat: number, words: string[]) {
  const letters = (seats[seat].rack ?? []).map((tile) => tile.letter);
  const count = (among: string[], letter: string) => among.filter((each) => each === letter).length;
  const word = words
    .map((each) => [...each])
    .find((each) => each.length > 1 && each.every((letter) => count(each, letter) <= count(letters, letter)));
  if (!word) return { type: "swap", turn, letters } satisfies Schemas["SwapAction"];
  const tiles = word.map((letter, at) => ({ square: `H${8 + at}`, letter }));
  return { type: "place", turn, tiles } satisfies Schemas["PlaceAction"];
}

const players = [await newPlayer("Ana"), await newPlayer("Ben")];
let view: Schemas["View"] = await ok(players[0].POST("/api/v1/games", { body: { ruleset: "classic" } }));
const params = { path: { game: view.id } };
for (const player of players) view = await ok(player.POST("/api/v1/games/{game}/join", { params }));
const list = { path: { sha256: view.dictionary.hash } };
const listed = await ok(anyone.GET("/api/v1/word-lists/{sha256}", { params: list, parseAs: "text" }));
const words = listed.toUpperCase().split("\n");

const ACTIONS = "/api/v1/games/{game}/actions";
let mover = players[0];
while (view.to_move !== null && view.board.length === 0) {
  mover = players[view.to_move];
  const own = await ok(mover.GET("/api/v1/games/{game}", { params }));
  view = (await ok(mover.POST(ACTIONS, { params, body: choose(own, view.to_move, words) }))).game;
}

const refused = await mover.POST(ACTIONS, { params, body: { type: "pass", turn: view.turn } });
await ok(mover.POST(ACTIONS, { params, body: { type: "surrender" } }));

const events = await ok(mover.GET("/api/v1/games/{game}/events", { params }));
const placed = events.events.flatMap(({ event }) => (event.type === "TilesPlaced" ? event.data.words : []));
const seen = {
  words: placed.map((scored) => scored.word),
  refusal: refused.error?.code,
  view: await ok(mover.GET("/api/v1/games/{game}", { params })),
  events,
  record: await ok(mover.GET("/api/v1/games/{game}/record", { params })),
};
console.log(JSON.stringify(seen));

// The types must also refuse what is wrong, and promise only what is always there.
// @ts-expect-error A game needs a ruleset.
({ seats: 2 }) satisfies Schemas["NewGame"];
// @ts-expect-error An opponent's rack is left out.
view.seats[0].rack satisfies Schemas["RackTile"][] | null;
((results: Schemas["Results"]) => results.played) satisfies (results: never) => number;

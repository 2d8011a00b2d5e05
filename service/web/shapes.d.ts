// The shapes that the API sends, as far as the client reads them, and those that its modules share.

type Child = Node | string | number | false | null | undefined | Child[];
type Facts = Record<string, string | number>;
type Facing = "up" | "down" | "either";
type Bonus = "letter2" | "letter3" | "word2" | "word3" | "flame";
type Direction = "across" | "down";
type Outcome = "stands" | "changed" | "void";

/** What a module in pages/ is given. `signal` aborts when the visitor leaves. */
type Visit = { parts: string[]; query: URLSearchParams; signal: AbortSignal };
type Page = { title: string; content: HTMLElement };

type Person = { id: string; name: string; bot?: number };
type Account = { player: Person; token: string };
type Me = { player: Person; games: ListedGame[]; invitations: ListedGame[] };

type Tile = { letter: string; value: number; faces?: Facing };
type TileKind = Tile & { id: string; count: number };
type LaidTile = { square: string; letter: string; blank?: boolean };
type Layout = {
  columns: number;
  rows: number;
  shape: "squares" | "triangles";
  stars: string[];
  colours: Record<string, "blue" | "green">;
  faces: Record<string, "up" | "down">;
};
type Ruleset = {
  name: string;
  title: string;
  least_seats: number;
  most_seats: number;
  rack: number;
  swap_minimum: number | null;
  board: Layout;
  options: Record<string, string[]>;
  dictionary: string;
  dictionaries: string[];
};
type Dictionary = { name: string; title: string; language: string; words: number; tiles: TileKind[] };
type Catalogue = { rulesets: Ruleset[]; dictionaries: Dictionary[] };

type Result = {
  reason: "out" | "passes" | "turns" | "surrender" | "timeout";
  winners: number[];
  ranks: number[];
  adjustments: number[];
  disputes_until: string;
  ruling?: { dispute: number; outcome: Outcome };
};
type Seat = { player: Person | null; score: number; out: boolean; tiles?: number; rack?: Tile[] };
type Summary = {
  id: string;
  ruleset: string;
  options: Record<string, string>;
  move_seconds: number;
  rated: boolean;
  status: "open" | "playing" | "ended" | "cancelled";
  seq: number;
  turn: number;
  to_move: number | null;
  deadline: string | null;
  seats: Seat[];
  result: Result | null;
};
type ListedGame = Summary & { dictionary: string; creator: Person; invited: Person[]; updated_at: string };
type View = Summary & {
  created: string;
  dictionary: { name: string; hash: string };
  creator: string;
  invited: string[];
  tournament: { stream: string; round: number } | null;
  pool: number;
  board: LaidTile[];
  bonuses: Record<string, Bonus>;
};
type NewGame = {
  ruleset: string;
  seats?: number;
  dictionary?: string;
  move_seconds?: number;
  rated?: boolean;
  invited?: string[];
  bots?: number[];
  options?: Record<string, string>;
};

type Word = { word: string; square: string; direction: Direction; score: number; working: string };
type Play = {
  tiles: LaidTile[];
  words: Word[];
  bonuses: Record<string, Bonus>;
  full_rack: number;
  score: number;
};
type Turn = {
  seq: number;
  last_seq: number;
  at: string;
  seat: number;
  type: "place" | "swap" | "pass" | "surrender" | "timeout";
  play: Play | null;
  swapped: number;
  scores: number[];
};

// biome-ignore lint/suspicious/noExplicitAny: what the network sends is named where it is read.
type Json = any;
type Entry = {
  event: {
    seq: number;
    stream: string;
    prev: string;
    at: string;
    type: string;
    data: Json;
    seal?: string;
    last?: true;
  };
  opened?: { data: Json; salt: string };
};
type GameRecord = {
  key: string;
  earlier_keys?: string[];
  events: Entry[];
  receipt: string;
  ledger?: { index: number; proof: string[]; checkpoint: string };
};

/** A game at one moment, as the board and the seats draw it. */
type Position = {
  board: LaidTile[];
  bonuses: Record<string, Bonus>;
  seats: Seat[];
  pool: number;
  last: string[];
};

type BestPlay = { tiles: LaidTile[]; score: number; visible_score: number; at: string; word: string };
type AnalysedTurn = {
  seq: number;
  seat: number;
  rack: string[];
  score: number;
  visible_score: number;
  visible_missed: number;
  best: BestPlay[];
  best_visible: BestPlay[];
};
type Analysis = {
  turns: AnalysedTurn[];
  seats: { seat: number; turns: number; top_plays: number; visible_share: number }[];
};

type FreeText = { text: string | null };
type Dispute = {
  id: number;
  kind: string;
  about: number;
  seat: number;
  player: Person;
  opened: string;
  status: "open" | "ruled" | "appealed";
  rulings: {
    seq: number;
    at: string;
    arbiter: Person;
    outcome: Outcome;
    winners: number[];
    reason: FreeText;
  }[];
  statements: { seq: number; at: string; player: Person; statement: FreeText }[] | null;
  notice: string | null;
  may_rule: boolean;
};

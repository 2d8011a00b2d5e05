// The shapes that the API sends about ratings, tournaments, notices and accounts.

type Rating = { rating: number; deviation: number; games: number; provisional: boolean };
type RatingAfter = Rating & { game: string; at: string; change: number };
type Leader = Rating & { place: number; player: Person };
type Tally = { played: number; won: number; drawn: number; lost: number };
type HeadToHead = Tally & { opponent: Person };
type ProfilePlay = { game: string; seq: number; at: string; words: string[]; score: number };
type Profile = {
  player: Person;
  joined: string;
  suspended: boolean;
  ratings: Record<string, Rating>;
  history: Record<string, RatingAfter[]>;
  results: Record<string, Tally & { average_score: number | null; best_score: number | null }>;
  best_plays: Record<string, ProfilePlay[]>;
  head_to_head: HeadToHead[];
};

type Presence = "active" | "withdrawn" | "removed";
type TournamentHeading = {
  id: string;
  name: string;
  status: "open" | "playing" | "ended" | "cancelled";
  organiser: Person;
  system: "round-robin" | "swiss";
  together: boolean;
  invitation_only: boolean;
  ruleset: string;
  dictionary: { name: string };
  options: Record<string, string>;
  move_seconds: number;
  starts: string | null;
  entrant_count: number;
  round: number;
  planned_rounds: number;
};
type ListedTournament = TournamentHeading & { part: Presence | "invited" | null };
type Pairing = {
  table: number;
  game: string;
  players: Person[];
  scores: number[];
  to_move: number | null;
  deadline: string | null;
  result: Result | null;
  disputed: boolean;
};
type Round = {
  round: number;
  bye: string | null;
  walkovers: { winner: string; absent: string }[];
  tables: Pairing[];
};
type Standing = Omit<Tally, "played"> & {
  place: number;
  player: Person;
  status: Presence;
  wins: number;
  spread: number;
  head_to_head: number;
  opposition: number;
  score: number;
};
type Outing = {
  round: number;
  result: "won" | "drawn" | "lost" | "void" | "playing" | "bye" | "walkover" | "absent";
  opponent: string | null;
  game: string | null;
  spread: number;
};
type Tournament = TournamentHeading & {
  created: string;
  entrants: { player: Person; status: Presence }[];
  invited: Person[];
  rounds: Round[];
  standings: Standing[];
  cross_table: { player: Person; rounds: (Outing | null)[] }[];
  provisional: boolean;
  disputes_until: string | null;
};

type NoticeKind =
  | "your_turn"
  | "time_short"
  | "invited"
  | "tournament_invited"
  | "game_over"
  | "dispute_opened"
  | "dispute_ruled";
type Notice = {
  id: string;
  kind: NoticeKind;
  at: string;
  read: boolean;
  text: string;
  path: string;
  title: string | null;
  ruleset: string;
  people: Person[];
  outcome: "won" | "drawn" | "lost" | Outcome | null;
  deadline: string | null;
};
type Mailbox = { address: string | null; pending: string | null; kinds: NoticeKind[] };
type Token = { id: string; created: string; client: string; current: boolean };
type Admission = { sign_up: "open" | "invited"; mail: boolean };

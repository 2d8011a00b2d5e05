// Short names for the API's shapes, and the types that the client's modules share.
// `./run check` writes api.d.ts from the OpenAPI document.

type Api = import("./api.d.ts").components["schemas"];

type Person = Api["Person"];
type Account = Api["SignedIn"];
type Me = Api["Me"];
type Admission = Api["Admission"];
type Mailbox = Api["Mailbox"];
type Duties = Api["Duties"];
type Token = Api["Token"];
type Notice = Api["ShownNotice"];

type Catalogue = Api["Catalogue"];
type Ruleset = Api["RulesetView"];
type Layout = Api["Board"];
type TileKind = Api["TileKind"];
type Tile = Api["RackTile"];
type LaidTile = Api["LaidTile"];
type Bonus = View["bonuses"][string];
type Direction = Word["direction"];

type NewGame = Api["NewGame"];
type View = Api["View"];
type OpenSeats = Api["OpenSeats"];
type Rematch = Api["Rematch"];
type ListedGame = Api["ListedGame"];
type Summary = View | ListedGame;
/** What a dispute needs of its game, which even a damaged one can give. */
type Parties = Pick<View, "id"> & { seats: { player: Person | null }[] };
type Seat = Api["SeatView"];
type Result = Api["Result"];
type Word = Api["WorkedWord"];
type Play = Api["Play"];
type Turn = Api["Turn"];
type Entry = Api["Entry"];
type GameRecord = Api["Record"];

type Analysis = Api["Analysis"];
type AnalysedTurn = Api["AnalysedTurn"];
type BestPlay = Api["BestPlay"];
/** Only a game that has ended is disputed, so it has a result. */
type Dispute = Api["Dispute"] & { standing: CaseStanding };
type Disputes = Omit<Api["Disputes"], "disputes"> & { disputes: Dispute[] };
type Extension = Api["Extension"];
type FreeText = Api["ShownText"];
type ShownRuling = Api["ShownRuling"];
type CaseStanding = Api["PresentResult"];

type Profile = Api["PlayerProfile"];
type Rating = Api["Rating"];
type RatingAfter = Api["RatingAfter"];
type Leader = Api["Leader"];
type HeadToHead = Api["HeadToHead"];
type ProfilePlay = Api["ProfilePlay"];

type Tournament = Api["TournamentView"];
type ListedTournament = Api["FoundTournament"];
type TournamentHeading = Tournament | ListedTournament;
type OwnPart = Api["OwnPart"];
type Presence = Api["Entrant"]["status"];
type Round = Api["RoundView"];
type Pairing = Api["TableView"];
type Standing = Api["StandingView"];
type Outing = Api["Cell"];

type Child = Node | string | number | false | null | undefined | Child[];
type Facts = Record<string, string | number>;

// biome-ignore lint/suspicious/noExplicitAny: what the network sends is named where it is read.
type Json = any;

/** What a module in pages/ is given. `signal` aborts when the visitor leaves. */
type Visit = { parts: string[]; query: URLSearchParams; signal: AbortSignal };
type Page = { title: string; content: HTMLElement };

/** A game at one moment, as the board and the seats draw it. */
type Position = Pick<View, "board" | "bonuses" | "seats" | "pool"> & { last: string[] };

interface Window {
  /** Requests that `head-start.js` has begun, by address. An answer is undefined if none came. */
  headStart?: Map<string, { token?: string; answer: Promise<Response | undefined> }>;
}

"""What a player is told. Most notices follow from one event; reminders follow from a turn and the time."""

from typing import Literal, TypeAlias, assert_never, get_args

from msgspec import Struct
from msgspec.structs import replace

from events.event import PlayerId
from events.game import Outcome
from events.instant import Instant, later
from projections.listing import Listing
from projections.news.items import PHRASINGS, NewsItem, NewsKind
from projections.reports import About

NoticeKind: TypeAlias = Literal[
    "your_turn",
    "time_short",
    "invited",
    "tournament_invited",
    "game_over",
    "dispute_opened",
    "dispute_ruled",
    "deadline_extended",
    "new_key",
    "case_opened",
    "dispute_answered",
    "dispute_appealed",
    "dispute_withdrawn",
    "question_asked",
    "moderation",
    NewsKind,
    "message",
    "announcement",
]
NoticeOutcome: TypeAlias = Literal["won", "drawn", "lost", Outcome]
AccountAct: TypeAlias = Literal[
    "renamed",
    "suspended",
    "restored",
    "reset_link",
    "text_removed",
    "made_moderator",
    "no_longer_moderator",
    "muted",
    "unmuted",
]
ModeratorAct: TypeAlias = Literal[AccountAct, "report_acted", "report_dismissed"]

KINDS: tuple[NoticeKind, ...] = get_args(NoticeKind)
FIRST_KINDS = KINDS[:7]  # those of the first release. A new kind goes at the end.
LATER_KINDS = KINDS[7:]
REMINDERS: tuple[NoticeKind, ...] = ("your_turn", "time_short")
ABOUT_RESULTS: tuple[NoticeKind, ...] = (
    "game_over",
    "dispute_ruled",
    "dispute_appealed",
    "dispute_withdrawn",
)
# A suspended player cannot read an inbox, so only mail can say that a suspension has begun or ended.
URGENT_ACTS: tuple[ModeratorAct, ...] = ("suspended", "restored")
# An id with this mark has a topic before it, and its notice replaces the reader's earlier one on that topic.
TOPIC_MARK = "@"


class DecidedGames(Struct, frozen=True):
    won: int
    drawn: int
    lost: int


class Notice(Struct, frozen=True, omit_defaults=True):
    id: str  # the same however often it is derived
    kind: NoticeKind
    at: Instant
    stream: str  # For a moderator's act, it is where the reported text stands, or else empty.
    ruleset: str
    people: tuple[PlayerId, ...]  # whoever invited or was reported, or else the game's other players
    outcome: NoticeOutcome | None = None
    deadline: Instant | None = None
    title: str | None = None  # the hash of a tournament's name
    reason: str | None = None  # the hash of an extension's reason
    by_operator: bool = False
    key: str | None = None  # that has signed for the first time
    first_key: bool = False
    in_tournament: bool = False  # for a kind that can be about a game too
    dispute: int | None = None
    by: PlayerId | None = None  # whoever ruled, opened a case, or made the statement
    follows_ruling: bool = False  # for a ruling, whose outcome may then mislead: "stands" can overturn
    act: ModeratorAct | None = None
    plain_reason: str | None = None  # a moderator's, which no event holds
    name: str | None = None  # that a moderator has given the player
    about: About | None = None  # what was reported
    news: NewsItem | None = None  # for a `NewsKind`
    host: PlayerId | None = None  # who drew the reader in unasked. A block of them keeps the notice out.
    starts: Instant | None = None
    seconds: int | None = None  # that were given
    round: int | None = None
    place: int | None = None
    entrants: int | None = None
    tournament: str | None = None  # of the game that it is about
    league: str | None = None  # that it is about, or of which its tournament is a division
    season: int | None = None
    division: int | None = None
    games: tuple[str, ...] = ()  # of the reader's, which may go on after what it tells of
    tally: DecidedGames | None = None
    late: bool = False  # for an invitation to a tournament that has started
    word: str | None = None  # that was asked for

    @property
    def seq(self) -> int:
        """The last of the append that caused it. Only such a notice has it, at the end of its id."""
        return int(self.id.rpartition("-")[2])


Addressed: TypeAlias = tuple[PlayerId, int, Notice]  # with its cause's position in the ledger


class Wording(Struct, frozen=True):
    """How one kind of notice is put into English."""

    subject: str  # of its mail
    sentence: str  # may hold {ruleset}, {people} and the other facts that `service.notices.wording` gives
    about: Literal["game", "tournament", "account"] = "game"  # the kind of its stream, if it has one
    mails_an_hour: int | None = None  # at most, for a kind that other players can cause at will


_ACTS: dict[ModeratorAct | None, tuple[str, str]] = {
    "renamed": ("Your name has been changed", "Your name has been changed to {name}. Sign in with it."),
    "suspended": ("Your account is suspended", "Your account has been suspended."),
    "restored": ("Your account is restored", "Your account is no longer suspended."),
    "reset_link": (
        "A link to reset your password has been made",
        "A link to reset your password has been made. If you did not ask for one, tell the site's operator.",
    ),
    "text_removed": ("A text of yours has been removed", "A text of yours has been removed."),
    "muted": ("You have been muted", "You have been muted, so you cannot write messages or announcements."),
    "unmuted": ("You are no longer muted", "You can write messages and announcements again."),
    "made_moderator": ("You are now a moderator", "You have been made a moderator."),
    "no_longer_moderator": ("You are no longer a moderator", "You are no longer a moderator."),
    "report_acted": (
        "Your report has been closed",
        "A moderator has read your report about {subject}, and has acted on it.",
    ),
    "report_dismissed": (
        "Your report has been closed",
        "A moderator has read your report about {subject}, and took no action.",
    ),
    None: ("A moderator has acted", "A moderator has acted."),
}


def wording_of(
    kind: NoticeKind,
    *,
    first_key: bool = False,
    act: ModeratorAct | None = None,
    news: NewsItem | None = None,
) -> Wording:
    match kind:
        case "your_turn":
            return Wording("Your turn", "It is your turn at {ruleset} against {people}. Move by {deadline}.")
        case "time_short":
            return Wording(
                "A quarter of your time is left",
                "Your time at {ruleset} against {people} is running out. Move by {deadline}.",
            )
        case "invited":
            return Wording(
                "You are invited to a game", "{people} invites you to a game of {ruleset}.", mails_an_hour=10
            )
        case "tournament_invited":
            return Wording(
                "You are invited to a tournament",
                "{people} invites you to the {ruleset} tournament {title}.",
                about="tournament",
                mails_an_hour=10,
            )
        case "game_over":
            return Wording("Game over", "Your game of {ruleset} against {people} is over: {outcome}.")
        case "dispute_opened":
            return Wording(
                "A dispute has been opened",
                "A dispute has been opened about a game of {ruleset} with {people}.",
                mails_an_hour=10,
            )
        case "dispute_ruled":
            return Wording(
                "A dispute has been ruled on",
                "An arbiter has ruled on your game of {ruleset} against {people}: {outcome}.",
                mails_an_hour=10,
            )
        case "deadline_extended":
            return Wording(
                "A deadline has been extended",
                "The deadline in your game of {ruleset} against {people} is now {deadline}. Reason: {reason}",
                mails_an_hour=10,
            )
        case "new_key" if first_key:
            return Wording(
                "Your moves are now signed",
                "Your moves are now signed with your first key, {key}. There is nothing that you need to do.",
            )
        case "new_key":
            return Wording(
                "A new key has signed in your name",
                "A new key, {key}, has signed in your name at {ruleset}. That is normal on a new device, "
                "or if a browser has lost its storage. If it was not you, change your password, "
                "and dispute the game once it has ended or tell the tournament's organiser.",
                mails_an_hour=3,
            )
        case "case_opened":
            return Wording(
                "An arbiter has opened a case",
                "An arbiter has opened a case about your game of {ruleset} against {people}.",
                mails_an_hour=10,
            )
        case "dispute_answered":
            return Wording(
                "A dispute has a new statement",
                "{by} has added a statement to a dispute about a game of {ruleset}.",
                mails_an_hour=5,
            )
        case "dispute_appealed":
            return Wording(
                "A ruling has been appealed",
                "{by} has appealed against a ruling on a game of {ruleset}.",
                mails_an_hour=10,
            )
        case "dispute_withdrawn":
            return Wording(
                "A dispute or appeal has been withdrawn",
                "{by} has withdrawn their dispute or appeal about a game of {ruleset}.",
                mails_an_hour=5,
            )
        case "question_asked":
            return Wording(
                "An arbiter has a question",
                "An arbiter has put a question to the players of your game of {ruleset} against {people}.",
                mails_an_hour=5,
            )
        case "message":
            return Wording(
                "You have a message",
                "There is a new message in your game of {ruleset} against {people}.",
                mails_an_hour=5,
            )
        case "announcement":
            return Wording("An announcement", "There is a new announcement in {title}.", mails_an_hour=10)
        case "moderation":
            subject, sentence = _ACTS[act]
            # Other acts cannot use up the mails that an urgent one needs.
            return Wording(subject, sentence, "account", mails_an_hour=20 if act in URGENT_ACTS else 10)
        case (
            "invitation_declined"
            | "time_given"
            | "round_started"
            | "tournament_news"
            | "league_news"
            | "entrants_changed"
            | "organiser_news"
            | "word_request"
        ):
            if news is None:
                raise ValueError(f"a notice of kind {kind} must say what its news is")
            said = PHRASINGS[kind][news]
            return Wording(said.subject, said.sentence, mails_an_hour=said.mails_an_hour)
        case _:
            assert_never(kind)


def reminders(game: Listing, player: PlayerId) -> list[Notice]:
    """Those of a player's present turn, in order. Each applies from its `at` until the next does."""
    if game.mover != player or game.deadline is None:
        return []
    allowed = game.move_seconds + game.mover_bank
    # After an extension the deadline no longer says when the turn began.
    began = min(game.updated_at, later(game.deadline, -allowed))
    short = later(game.deadline, -allowed / 4)
    turn, others = f"{game.id}-turn-{game.turn}", tuple(other for other in game.players if other != player)
    about = game.id, game.ruleset, others
    your_turn = Notice(turn, "your_turn", began, *about, deadline=game.deadline)
    if game.tournament:
        your_turn = replace(your_turn, tournament=game.tournament.stream, round=game.tournament.round)
    return [your_turn, replace(your_turn, id=f"{turn}-until-{game.deadline}", kind="time_short", at=short)]


def present_reminder(game: Listing, player: PlayerId, now: Instant) -> Notice | None:
    match reminders(game, player):
        case [your_turn, time_short]:
            return time_short if now >= time_short.at else your_turn
    return None

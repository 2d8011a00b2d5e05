"""Works out, from the first event of an append, the command that must have caused it."""

from itertools import count, takewhile
from typing import assert_never

from msgspec.structs import replace

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.game import (
    OPERATOR,
    BankUsed,
    DeadlineExtended,
    DisputeOpened,
    DisputeRuled,
    GameCancelled,
    GameCreated,
    GameEnded,
    GameStarted,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    WordAllowed,
    is_game_event,
)
from events.instant import is_instant
from games.commands import (
    AddStatement,
    AllowWord,
    CallTime,
    Cancel,
    Command,
    Create,
    ExtendDeadline,
    GiveTime,
    Join,
    OpenCase,
    OpenDispute,
    Pass,
    Place,
    Rule,
    Surrender,
    Swap,
)
from games.disputes import ending_of, ruled_ranks
from games.racks import faces
from games.rulesets import rules_of
from games.seats import bot_level
from games.signing import Claim, is_key
from games.state import Game
from games.turns import is_overdue
from projections.verify.links import Link, is_hash
from projections.verify.tape import Tape, require, ruled_on
from projections.verify.verdict import Faulty
from projections.verify.wording import describe


def creation(terms: GameCreated, tape: Tape) -> Create:
    following = (link.event if link else None for link in map(tape.ahead, count(1)))
    levels = (event.bot if isinstance(event, PlayerJoined) else None for event in following)
    return Create(
        ruleset=terms.ruleset,
        rules=terms.rules,
        dictionary=terms.dictionary,
        alphabet=terms.alphabet,
        tiles=terms.tiles,
        creator=terms.creator,
        secret=terms.opened.secret if terms.opened else None,
        options=terms.options,
        move_seconds=terms.move_seconds,
        seats=terms.seats,
        rated=terms.rated,
        invited=terms.invited,
        bots=tuple(filter(None, takewhile(bool, levels))),
        tournament=terms.tournament,
        locks=_locks(tape, len(terms.invited)) if terms.format >= SIGNED_FORMAT else {},
        format=terms.format,
        bank_seconds=terms.bank_seconds,
        first=terms.first if terms.tournament else None,
        rate_unplayed=terms.rate_unplayed or not terms.tournament,
        by_link=terms.by_link and not terms.tournament,
    )


def _locks(tape: Tape, paired: int) -> dict[PlayerId, str]:
    """Only the tournament's record can tell whether they are the entrants' own."""
    seatings = (link.event for link in tape.links[1 : 1 + paired] if isinstance(link.event, PlayerJoined))
    return {joined.player: joined.key for joined in seatings if joined.key and is_key(joined.key)}


def command_behind(link: Link, game: Game, tape: Tape) -> Command:
    """Also checks what a server's routes see to before `decide` is asked: seats, hashes and times."""
    event = link.event
    require(0 <= getattr(event, "seat", 0) < game.terms.seats, link, "The game has no such seat.")
    if not is_game_event(event):
        raise _uncaused(link)
    match event:
        case PlayerJoined():
            require(bot_level(event.player) is None, link, "A bot is seated only as a game is created.")
            return Join(event.player, event.entropy, tape.claim(event.signed))
        case TilesPlaced():
            return Place(event.seat, event.tiles, tape.claim(event.signed))
        case TilesSwapped():
            require(event.count <= rules_of(game).profile.rack, link, "No rack holds so many tiles.")
            return Swap(event.seat, faces(event), _swap_claim(event, tape))
        case TurnPassed():
            return Pass(event.seat, tape.claim(event.signed))
        case PlayerSurrendered():
            return Surrender(event.seat, tape.claim(event.signed))
        case GameCancelled(reason="withdrawn") if event.by is not None:
            return Cancel(event.by)
        case PlayerTimedOut() | GameCancelled():
            if game.deadline is not None and not is_overdue(game, link.envelope.at):
                recorded = f"{describe(event)}, at {link.envelope.at}"
                detail = "Time was called before the deadline."
                raise Faulty("rule", link.seq, detail, recorded, f"not before {game.deadline}")
            return CallTime()
        case DeadlineExtended():
            require(is_instant(event.deadline), link, "The new deadline is not a time.")
            entitled = event.by == OPERATOR or game.terms.tournament
            require(entitled, link, "Outside a tournament, only the operator moves a deadline.")
            return ExtendDeadline(event.deadline, event.by, _text_hash(event.reason, link))
        case TimeGiven():
            require(event.request is None or is_hash(event.request), link, "A request is named by a hash.")
            require(event.grant is None or event.grant > 1, link, "A grant is a later event of a tournament.")
            require(None in (event.grant, event.request), link, "Time that is granted has no request.")
            require(bot_level(event.by) is None, link, "The server's bots give no time.")
            gift = GiveTime(event.seat, event.seconds, event.by, event.role, event.grant, event.request)
            return replace(gift, claim=tape.claim(event.signed))
        case WordAllowed():
            return AllowWord(event.word, event.by, event.role, tape.claim(event.signed))
        case DisputeOpened() if event.arbiter is not None:
            reason = _text_hash(event.reason or "", link)
            case = OpenCase(event.arbiter, event.seat, event.kind, event.about, reason)
            return case if link.envelope.last else _with_ruling(case, link, game, tape)
        case DisputeOpened():
            said = tape.ahead(1)
            if said is None or not isinstance(said.event, StatementAdded):
                raise Faulty("rule", link.seq + 1, "A dispute opens with a statement, and this has none.")
            return OpenDispute(event.seat, event.kind, event.about, _text_hash(said.event.statement, said))
        case StatementAdded():
            return AddStatement(event.dispute, event.seat, _text_hash(event.statement, link), event.purpose)
        case DisputeRuled():
            return _ruling(event, link)
        case (
            GameCreated()
            | GameStarted()
            | TurnStarted()
            | TilesDrawn()
            | TilesReturned()
            | BankUsed()
            | GameEnded()
        ):
            raise _uncaused(link)
        case _:
            assert_never(event)


def _ruling(ruled: DisputeRuled, link: Link) -> Rule:
    ranks = ruled.ranks if ruled.outcome == "changed" else None
    return Rule(ruled.dispute, ruled.arbiter, ruled.outcome, _text_hash(ruled.reason, link), ranks=ranks)


def _with_ruling(case: OpenCase, link: Link, game: Game, tape: Tape) -> OpenCase:
    following = tape.ahead(1)
    if following is None or not isinstance(following.event, DisputeRuled):
        raise Faulty("rule", link.seq + 1, "Only a ruling can be stored together with an arbiter's case.")
    ruling, ending = _ruling(following.event, following), ending_of(game)
    with ruled_on(following):  # Impossible ranks are the ruling's fault, and not the case's.
        ruled_ranks(ending, ruling)
    return replace(case, outcome=ruling.outcome, ranks=ruling.ranks)


def _swap_claim(swapped: TilesSwapped, tape: Tape) -> Claim | None:
    if swapped.opened:
        return tape.claim(swapped.signed, swapped.opened.nonce)
    claim = tape.claim(swapped.signed)
    return replace(claim, digest=swapped.signed.digest) if claim and swapped.signed else None


def _uncaused(link: Link) -> Faulty:
    detail = "Nothing that anyone did leads to this event."
    return Faulty("rule", link.seq, detail, describe(link.event), "a player's action, a timeout or a ruling")


def _text_hash(text: str, link: Link) -> str:
    require(is_hash(text), link, "An event holds only the hash of a statement or a reason.")
    return text

"""Sums up a game that has been played again, and says what its record leaves open."""

from collections.abc import Sequence
from typing import assert_never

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
    GameEvent,
    GameStarted,
    PlayerJoined,
    PlayerSurrendered,
    PlayerTimedOut,
    StatementAdded,
    TilesDrawn,
    TilesMoved,
    TilesPlaced,
    TilesReturned,
    TilesSwapped,
    TimeGiven,
    TurnPassed,
    TurnStarted,
    WordAllowed,
    is_game_event,
)
from games.deal import NO_ENTROPY
from games.rulesets import rules_of
from games.state import Game
from projections.signers import signers
from projections.verify.links import Link
from projections.verify.verdict import Findings, Remark, brief
from projections.verify.who_moved import remark_on_signers
from projections.verify.wording import describe, duration, seats, sentence


def remark_on(game: Game, links: Sequence[Link], found: Findings) -> None:
    found.summary = f"{rules_of(game).profile.title}. {_state(game)}"
    found.players = tuple(joined.player for joined in game.players)
    if game.secret is None:
        _remark_on_sealed(links, found)
    else:
        detail = "Played again, every draw, bonus, score, deadline and result comes out as recorded."
        found.checked.append(Remark("rules", detail))
        if not game.is_over:
            detail = "The game is not over, yet its secret is open. This may be the start of a longer record."
            found.unchecked.append(Remark("in_progress", detail))
    _remark_on_entropy(game, found)
    _remark_on_seats(game, links, found)
    for link in links:
        if is_game_event(link.event) and (code := _note_code(link.event)):
            detail = f"At {link.envelope.at} (event {link.seq}), {describe(link.event)}."
            found.notes.append(Remark(code, brief(detail), link.seq))
    _remark_on_banks(game, found)
    _remark_on_allowed_words(game, found)
    roles = {gift.role for gift in game.gifts} | {allowed.role for allowed in game.allowances}
    if "organiser" in roles or (game.terms.format >= SIGNED_FORMAT and any(map(_is_organisers, links))):
        detail = (
            "One record cannot show that whoever gave time as an organiser was one, or what their tournament "
            "granted. An audit of the server does."
        )
        found.unchecked.append(Remark("organiser", detail))
    if "arbiter" in roles or game.rulings or any(opened.arbiter for opened in game.disputes):
        detail = "One record cannot show that an arbiter held that office. An audit of the server does."
        found.unchecked.append(Remark("arbiter", detail))


def _is_organisers(link: Link) -> bool:
    return isinstance(link.event, DeadlineExtended) and link.event.by != OPERATOR


def _remark_on_banks(game: Game, found: Findings) -> None:
    if game.terms.bank_seconds or game.gifts:
        left = ", ".join(map(duration, game.banks))
        detail = f"Each bank holds what it began with, plus gifts, less what slow moves took: {left}."
        found.checked.append(Remark("banks", detail))


def _remark_on_allowed_words(game: Game, found: Findings) -> None:
    found.allowed_words = game.allowed_words
    if game.allowances:
        detail = "A request for a word is no event, so the record does not show that a player asked for each."
        found.unchecked.append(Remark("word_requests", detail))


def _note_code(event: GameEvent) -> str | None:
    """A reader is told of each time that someone stepped into the game from outside."""
    match event:
        case DeadlineExtended():
            return "deadline_extended"
        case TimeGiven():
            return "time_given"
        case WordAllowed():
            return "word_allowed"
        case DisputeRuled():
            return "ruling"
        case (
            BankUsed()
            | TurnStarted()
            | TilesDrawn()
            | TilesPlaced()
            | TilesSwapped()
            | TilesReturned()
            | TurnPassed()
            | GameCreated()
            | PlayerJoined()
            | GameStarted()
            | PlayerSurrendered()
            | PlayerTimedOut()
            | GameEnded()
            | GameCancelled()
            | DisputeOpened()
            | StatementAdded()
        ):
            return None
        case _:
            assert_never(event)


def _state(game: Game) -> str:
    scores = " to ".join(map(str, game.scores))
    match game.status:
        case "open":
            return "The game is waiting for players."
        case "playing":
            return f"The game is in progress, at turn {game.turn}. The scores are {scores}."
        case "ended":
            assert game.ending is not None
            ruled = f" Then {describe(game.rulings[-1])}." if game.rulings else ""
            return f"{sentence(describe(game.ending))} The scores are {scores}.{ruled}"
        case "cancelled":
            return "The game was cancelled."
        case _:
            assert_never(game.status)


def _remark_on_sealed(links: Sequence[Link], found: Findings) -> None:
    detail = "Played again, every turn, placement, score and deadline so far comes out as recorded."
    found.checked.append(Remark("public_rules", detail))
    moves = [link.event for link in links if isinstance(link.event, TilesMoved)]
    if shown := sorted({moved.seat for moved in moves if moved.opened}):
        found.checked.append(Remark("racks", f"Every tile played by {seats(shown)} was on the rack."))
    detail = "The game is in progress: the deal, sealed racks and hidden bonuses are checked once it is over."
    found.unchecked.append(Remark("in_progress", detail))


def _remark_on_entropy(game: Game, found: Findings) -> None:
    silent = [joined.seat for joined in game.players if joined.entropy == NO_ENTROPY]
    if table := game.terms.tournament:
        detail = (
            f"The deal comes from tournament {brief(table.stream, 60)}, whose own record shows if it is fair."
        )
        found.unchecked.append(Remark("tournament", detail))
    elif silent:
        risk = (
            "the operator could have chosen the deal"
            if len(silent) == len(game.players)
            else "the deal rests on the others'"
        )
        found.unchecked.append(Remark("no_entropy", f"No entropy came from {seats(silent)}, so {risk}."))


def _remark_on_seats(game: Game, links: Sequence[Link], found: Findings) -> None:
    used = signers(link.event for link in links)
    found.signers = tuple(used.get(joined.player, ()) for joined in game.players)
    if game.terms.format < SIGNED_FORMAT:
        return
    for joined, uses in zip(game.players, found.signers, strict=True):
        who = f"seat {joined.seat}, a bot of the server," if joined.bot else f"seat {joined.seat}"
        remark_on_signers(who, uses, joined.locked_to, found)
    if game.terms.tournament:
        detail = (
            "One record cannot show that each seat is locked as its player's entry in the tournament was. "
            "An audit of the server does. Nothing here ties the key of an unlocked seat to its player."
        )
        found.unchecked.append(Remark("entry_locks", detail))

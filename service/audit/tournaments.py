"""Holds a tournament against its games: their terms and secrets, and the results that it cites."""

from collections.abc import Iterable, Sequence
from typing import cast

from msgspec.structs import replace

from events.entry import Recorded
from events.game import DisputeRuled, GameCreated, Table
from events.instant import MINUTE, seconds_between
from events.tournament import CitedResult, DealOpened, Pairing, RoundStarted
from games import seats
from games.evolve import fold as fold_game
from games.tournament.deal import game_at
from games.tournament.evolve import fold
from games.tournament.state import Tournament
from projections.tournament.season import TELLING, progress_after
from projections.verify.links import Link
from projections.verify.verdict import Faulty
from service.audit.streams import Sound, Streams

SLACK_SECONDS = (
    5 * MINUTE
)  # for servers' clocks, and for a ruling that was being stored as a round was paired


async def require_paired(game: Sound, streams: Streams) -> None:
    """A game that says it is part of a tournament must be one that the tournament set up."""
    table = cast("GameCreated", game.links[0].event).tournament
    if table is None:
        return
    tournament = await streams.consult(table.stream)
    listed = (
        (link.event.round, pairing.table, pairing.stream)
        for link in (tournament.links if tournament else ())
        if isinstance(link.event, RoundStarted)
        for pairing in link.event.games
    )
    if (table.round, table.table, game.links[0].envelope.stream) not in listed:
        raise Faulty("rule", 1, "No sound record of its tournament lists this game at this table.")


async def checked_games(sound: Sound, streams: Streams) -> dict[str, list[Link]]:
    """The events that bear on the result of each game in the ledger, once those games are found to fit."""
    tournament = fold(link.event for link in sound.links)
    games: dict[str, list[Link]] = {}
    for link in sound.links:
        if not isinstance(link.event, RoundStarted):
            continue
        for pairing in link.event.games:
            if game := await streams.consult(pairing.stream):
                _require_as_dealt(tournament, link, link.event.round, pairing, game.links)
                games[pairing.stream] = telling(game.links)
    for _, link in sound.logged():
        for cited in link.event.results if isinstance(link.event, RoundStarted | DealOpened) else ():
            _require_true(cited, link, games.get(cited.stream, []))
    return games


def telling(links: Iterable[Link]) -> list[Link]:
    return [link for link in links if isinstance(link.event, TELLING)]


def history(links: Iterable[Link]) -> list[Recorded]:
    return [Recorded(link.seq, link.envelope.at, link.event, link.envelope.last) for link in links]


def _require_as_dealt(
    tournament: Tournament, link: Link, number: int, pairing: Pairing, game: Sequence[Link]
) -> None:
    command = game_at(tournament, Table(link.envelope.stream, number, pairing.table), pairing)
    dealt = fold_game(seats.create(command, game[0].envelope.at))
    right, recorded = dealt.terms, game[0].event
    if not isinstance(recorded, GameCreated) or replace(recorded, opened=None) != replace(right, opened=None):
        detail = f"Game {pairing.stream} does not have the players and terms that this round gives it."
        raise Faulty("rule", link.seq, detail)
    if recorded.opened and right.opened and recorded.opened != right.opened:
        detail = f"The secret of game {pairing.stream} does not come from the tournament's."
        raise Faulty("rule", link.seq, detail, recorded.opened.secret, right.opened.secret)
    for entered, seating in zip(dealt.players, game[1:], strict=False):
        if entered != seating.event:
            detail = f"Seat {entered.seat} of game {pairing.stream} is not locked as its player's entry is."
            raise Faulty(
                "rule",
                link.seq,
                detail,
                getattr(seating.event, "key", None) or "no key",
                entered.key or "no key",
            )


def _require_true(cited: CitedResult, link: Link, game: Sequence[Link]) -> None:
    right = progress_after(history(told for told in game if told.seq <= cited.seq)).cited(cited.stream)
    if cited != right:
        detail = f"No sound record of game {cited.stream} has the result that is cited here."
        raise Faulty("rule", link.seq, detail, cited, right)
    for later in game:
        is_ignored = later.seq > cited.seq and isinstance(later.event, DisputeRuled)
        if is_ignored and seconds_between(later.envelope.at, link.envelope.at) > SLACK_SECONDS:
            detail = f"This cites a result of game {cited.stream} that a ruling had already replaced."
            raise Faulty("rule", link.seq, detail, f"event {cited.seq}", f"event {later.seq}")

"""Holds a tournament against its games: their terms and secrets, and the results that it cites."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from events.entry import Recorded
from events.game import GameCreated, GameEnded, Table
from events.tournament import CitedResult, DealOpened, Pairing, RoundStarted, TournamentEnded
from games import seats
from games.evolve import fold as fold_game
from games.tournament.deal import game_at
from games.tournament.evolve import evolve, fold
from games.tournament.state import Tournament
from projections.tournament.season import TELLING, Progress, counted, progress_after
from projections.verify.links import Link
from projections.verify.verdict import Faulty
from service.audit.judging import Sound
from service.audit.stepping_in import SteppingIn, is_well_before
from service.audit.streams import Streams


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
    stepping_in, games = SteppingIn(sound), dict[str, list[Link]]()
    await streams.read_ahead(pairing.stream for pairing in tournament.games)
    for link in sound.links:
        if not isinstance(link.event, RoundStarted):
            continue
        for pairing in link.event.games:
            if game := await streams.follow(pairing.stream):
                _require_as_dealt(tournament, link, link.event.round, pairing, game.links)
                games[pairing.stream] = telling(game.links)
            stepping_in.require_borne_out(pairing, history(game.links if game else ()))
    _require_true_results(sound, games)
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


def _require_true_results(sound: Sound, games: Mapping[str, Sequence[Link]]) -> None:
    tournament: Tournament | None = None
    for _, link in sound.logged():
        tournament = evolve(tournament, link.event)
        if isinstance(link.event, RoundStarted | TournamentEnded | DealOpened):
            rounds = {game.stream: played for played in tournament.rounds for game in played.games}
            for cited in link.event.results:
                result_by = partial(counted, tournament, rounds[cited.stream], cited.stream)
                _require_true(cited, link, history(games.get(cited.stream, ())), result_by)
        if isinstance(link.event, DealOpened):
            for game in tournament.games:
                _require_ended(game.stream, link, games.get(game.stream, ()))


def _require_true(
    cited: CitedResult,
    link: Link,
    game: Sequence[Recorded],
    result_by: Callable[[Progress], CitedResult | None],
) -> None:
    then = progress_after(told for told in game if told.seq <= cited.seq)
    if cited != (right := result_by(then)):
        detail = f"No sound record of game {cited.stream} has the result that is cited here."
        if right is None and then.ending:
            detail = f"Game {cited.stream} ended after its round's time, so its own result does not count."
        raise Faulty("rule", link.seq, detail, cited, right)
    later = [told for told in game if told.seq > cited.seq]
    known = max(
        (count for count, told in enumerate(later, 1) if is_well_before(told.at, link.envelope.at)), default=0
    )
    since = [result_by(progress_after(later[:count], then)) for count in range(known, len(later) + 1)]
    if cited not in since:
        detail = f"This cites a result of game {cited.stream} that a ruling had already replaced."
        raise Faulty("rule", link.seq, detail, f"event {cited.seq}", since[0] and f"event {since[0].seq}")


def _require_ended(stream: str, opening: Link, game: Sequence[Link]) -> None:
    ended = next((link.envelope.at for link in game if isinstance(link.event, GameEnded)), None)
    if ended is None or is_well_before(opening.envelope.at, ended):
        detail = f"This opens the secret, and no sound record shows that game {stream} had ended by then."
        raise Faulty("rule", opening.seq, detail)

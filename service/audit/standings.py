"""Derives a tournament's rounds and standings from public records, and compares what the server shows.

Play goes on during an audit. So the server may show any moment from the records that were read before
its answer to those that are read after it.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any
from urllib.parse import quote

import msgspec
from msgspec.structs import replace

from events.formats import SIGNED_FORMAT
from events.notes import Verifier
from games.tournament.evolve import fold
from games.tournament.standings import standings
from projections.tournament.season import Progress, Season, progress_after
from projections.tournament.tables import RoundView, TableView, cross_table, round_views, standing_views
from projections.tournament.view import TournamentView, winners_shown
from projections.verify import examine
from projections.verify.kinds import KINDS
from projections.verify.links import Link
from projections.verify.record_file import LARGEST_RECORD
from projections.verify.verdict import Faulty
from projections.view import result_of
from service.audit.judging import Sound
from service.audit.server import Server
from service.audit.streams import Streams
from service.audit.tournaments import checked_games, history, telling
from service.client.remote import BadAnswer


async def require_standings(sound: Sound, streams: Streams) -> None:
    games, key = await checked_games(sound, streams), Verifier.parse(sound.verdict.key)
    try:
        shown = await _shown(streams.server, sound.links[0].envelope.stream)
        season = await _season_behind(shown, sound.links, games, streams.server, key)
    except BadAnswer as error:
        raise Faulty("withheld", None, f"Its standings cannot be checked: {error.why}.") from None
    _compare(shown, season)


async def _shown(server: Server, stream: str) -> TournamentView:
    return await server.json(f"/tournaments/{quote(stream, safe='')}", TournamentView, LARGEST_RECORD)


async def _season_behind(
    shown: TournamentView,
    links: Sequence[Link],
    games: Mapping[str, list[Link]],
    server: Server,
    key: Verifier,
) -> Season:
    async def latest(kind_name: str, stream: str) -> list[Link]:
        [kind] = (kind for kind in KINDS if kind.name == kind_name)
        verdict, newer = examine(await server.record(kind, stream), keys=[key], stream=stream)
        if verdict.fault or verdict.kind != kind_name:
            raise BadAnswer(stream, f"the record of {kind_name} {stream} is not sound")
        return newer

    if shown.seq > len(links):
        links = (await latest("tournament", links[0].envelope.stream))[: shown.seq]
    tournament = fold(link.event for link in links)
    progress = {game: progress_after(history(told)) for game, told in games.items()}
    tables = {table.game: table for played in shown.rounds for table in played.tables}
    for game in (pairing.stream for pairing in tournament.games if pairing.stream in tables):
        if game not in progress or not _fits(tables[game], progress[game]):
            told = history(telling(await latest("game", game)))
            since = [progress_after(told[:count]) for count in range(len(games.get(game, ())), len(told) + 1)]
            progress[game] = next((it for it in since if _fits(tables[game], it)), progress_after(told))
    return Season(tournament, progress)


def _fits(table: TableView, game: Progress) -> bool:
    return (table.result, table.disputed) == (result_of(game.ending, game.ruling), bool(game.open_disputes))


def _compare(shown: TournamentView, season: Season) -> None:
    tournament, names = (
        season.tournament,
        {entrant.player.id: entrant.player.name for entrant in shown.entrants},
    )
    table = standings(tournament, season.results)
    _require_same("status", [shown.status], [tournament.status])
    _require_same("end", [shown.ends], [tournament.ends])
    _require_same("standings", shown.standings, standing_views(tournament, table, names))
    _require_same("rounds", _settled(shown.rounds), _settled(round_views(season, {}, names)))
    _require_same("cross-table", shown.cross_table, cross_table(season, table, names))
    _require_same("time for disputes", [shown.disputes_until], [season.disputes_until])
    if shown.winners or tournament.terms.format >= SIGNED_FORMAT:  # The first release shows none.
        _require_same("winners", shown.winners, winners_shown(tournament, table, names))
    organisers = [who.id for who in (shown.organiser, *shown.co_organisers)]
    _require_same("organisers", organisers, tournament.organisers)
    # Times are the server's word, so this asks only what would hold whatever the time.
    if not shown.provisional and season.is_unsettled:
        raise Faulty("rule", None, "The server shows its standings as final, and they can still change.")


def _settled(rounds: Sequence[RoundView]) -> list[RoundView | TableView]:
    """Each round and then its tables, without what changes at every move."""
    parts: list[RoundView | TableView] = []
    for played in rounds:
        parts.append(replace(played, tables=[]))
        for table in played.tables:
            parts.append(table if table.result else replace(table, scores=[], to_move=None, deadline=None))
    return parts


def _require_same(what: str, shown: Sequence[object], right: Sequence[object]) -> None:
    for one, other in zip_longest(*(msgspec.json.decode(msgspec.json.encode(it)) for it in (shown, right))):
        if one != other:
            detail = f"The server does not show the {what} that the records give."
            raise Faulty("rule", None, detail, _differing(one, other), _differing(other, one))


def _differing(row: Any, other: Any) -> str:
    if isinstance(row, dict) and isinstance(other, dict):
        row = {name: it for name, it in row.items() if name in ("player", "game") or it != other.get(name)}
    return msgspec.json.encode(row).decode()

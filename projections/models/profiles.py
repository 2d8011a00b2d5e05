"""The read model behind a profile's totals. A ruling takes the old result out and puts the new one in."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TypeAlias

from events.entry import Recorded
from events.event import PlayerId
from events.game import TilesPlaced
from events.store.database import Connection
from games.seats import bot_id, bot_level
from projections.finished import Finished, best_rival, gives_result, outcome, read_finished
from projections.follow import Logged, ReadModel, without_plain_moves

Changes: TypeAlias = defaultdict[tuple[PlayerId, str], Counter[str]]


async def _apply(connection: Connection, appends: Sequence[Logged]) -> None:
    results_given = [*filter(gives_result, without_plain_moves(appends))]
    games = await read_finished(connection, results_given, [TilesPlaced])
    if not games:
        return
    results: Changes = defaultdict(Counter)
    opponents: Changes = defaultdict(Counter)
    for _, game in games:
        if len(game.rankings) > 1:
            _count(game, game.rankings[-2], -1, results, opponents)
        _count(game, game.ranks, +1, results, opponents)
    await _add_results(connection, results)
    await _add_opponents(connection, opponents)
    latest = list({game.id: game for _, game in games}.values())
    await _save_plays(connection, latest)
    await _save_playless(connection, latest)


def _count(game: Finished, ranks: Sequence[int], sign: int, results: Changes, opponents: Changes) -> None:
    for seat, place in enumerate(ranks):
        if bot_level(player := game.players[seat]):
            continue
        results[player, game.terms.ruleset][outcome(place, best_rival(ranks, seat))] += sign
        results[player, game.terms.ruleset]["points"] += sign * game.ending.scores[seat]
        for other, rival in zip(game.players, ranks, strict=True):
            if other != player:
                opponents[player, _one_of_a_level(other)][outcome(place, rival)] += sign


def _one_of_a_level(player: PlayerId) -> PlayerId:
    """A bot's id names its seat, but it is the same opponent in any."""
    return bot_id(level, 0) if (level := bot_level(player)) else player


def _columns(changes: Changes, *counts: str) -> list[Sequence[str | int]]:
    keys = [[key[part] for key in changes] for part in (0, 1)]
    return [*keys, *([change[count] for change in changes.values()] for count in counts)]


async def _add_results(connection: Connection, changes: Changes) -> None:
    await connection.execute(
        """INSERT INTO profile_results AS old (player, ruleset, won, drawn, lost, points)
           SELECT * FROM unnest($1::text[], $2::text[], $3::int[], $4::int[], $5::int[], $6::bigint[])
           ON CONFLICT (player, ruleset) DO UPDATE
           SET won = old.won + excluded.won, drawn = old.drawn + excluded.drawn,
               lost = old.lost + excluded.lost, points = old.points + excluded.points""",
        *_columns(changes, "won", "drawn", "lost", "points"),
    )


async def _add_opponents(connection: Connection, changes: Changes) -> None:
    await connection.execute(
        """INSERT INTO profile_opponents AS old (player, opponent, won, drawn, lost)
           SELECT * FROM unnest($1::text[], $2::text[], $3::int[], $4::int[], $5::int[])
           ON CONFLICT (player, opponent) DO UPDATE
           SET won = old.won + excluded.won, drawn = old.drawn + excluded.drawn,
               lost = old.lost + excluded.lost""",
        *_columns(changes, "won", "drawn", "lost"),
    )


async def _save_plays(connection: Connection, games: Sequence[Finished]) -> None:
    if void := [game.id for game in games if not game.ranks]:
        await connection.execute("DELETE FROM profile_plays WHERE game = ANY($1::text[])", void)
    await connection.executemany(
        """INSERT INTO profile_plays (game, player, ruleset, seq, at, words, score, game_score)
           VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING""",
        [
            (
                game.id,
                game.players[play.seat],
                game.terms.ruleset,
                recorded.seq,
                recorded.at,
                [word.word for word in play.words],
                play.score,
                game.ending.scores[play.seat],
            )
            for game in games
            if game.ranks
            for recorded, play in _best_plays(game)
        ],
    )


async def _save_playless(connection: Connection, games: Sequence[Finished]) -> None:
    """A game in which a player laid no tile can still be their best, since other scores can be negative."""
    if void := [game.id for game in games if not game.ranks]:
        await connection.execute("DELETE FROM profile_playless WHERE game = ANY($1::text[])", void)
    if rows := [row for game in games if game.ranks for row in _playless(game)]:
        await connection.executemany(
            "INSERT INTO profile_playless VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING", rows
        )


def _playless(game: Finished) -> list[tuple[str, PlayerId, str, int]]:
    with_plays = {play.seat for _, play in _best_plays(game)}
    return [
        (game.id, player, game.terms.ruleset, game.ending.scores[seat])
        for seat, player in enumerate(game.players)
        if seat not in with_plays and not bot_level(player)
    ]


def _best_plays(game: Finished) -> list[tuple[Recorded, TilesPlaced]]:
    """Each person's highest, and of equals the first."""
    best: dict[int, tuple[Recorded, TilesPlaced]] = {}
    for recorded in game.moves:
        play = recorded.event
        if isinstance(play, TilesPlaced) and (play.seat not in best or play.score > best[play.seat][1].score):
            best[play.seat] = recorded, play
    return [found for seat, found in best.items() if not bot_level(game.players[seat])]


_TABLES = ("profile_results", "profile_opponents", "profile_plays", "profile_playless")
MODEL = ReadModel.of_tables("profiles", _TABLES, _apply)

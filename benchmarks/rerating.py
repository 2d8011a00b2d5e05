"""`./run bench rerating`: what rulings on the oldest games of a large site cost everyone else."""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path

import aiohttp
import click
import uvloop

from benchmarks.load.ballast import add_games
from benchmarks.load.generator import request, send_all
from benchmarks.load.scripts import Script, write_script
from benchmarks.load.stage import Process, Stage, create_database
from dictionaries.shipped import shipped
from events.event import PlayerId
from events.game import Seat
from events.store import ledger
from games.arbiters import Grant
from games.commands import Join, OpenDispute, Surrender
from games.decide import decide
from games.evolve import fold
from projections.players.ratings_shown import snapshot
from service.accounts.players import add_player, issue_token
from service.disputes.feature import Arbitration
from service.ids import new_id
from service.log.texts import storing_text
from service.parallel import in_parallel
from service.postgres.cluster import private_cluster
from service.settings import Settings
from service.site import Site, open_site

RULINGS = (1, 200)
GAMES_A_PLAYER = 50
PAIRS = 2500  # Each costs a deal, so the history repeats this many.
BETWEEN_LISTS_SECONDS = 0.05
LONGEST_SECONDS = 300


@click.command()
@click.option("--games", type=click.IntRange(sum(RULINGS)), default=50_000, show_default=True)
def rerating(games: int) -> None:
    """Void the oldest rated games, and time the lists until the ratings have followed."""
    with tempfile.TemporaryDirectory(prefix="vortejo-bench-") as data, private_cluster(Path(data)) as cluster:
        uvloop.run(_measure(cluster, Path(data), games))


async def _measure(cluster: str, folder: Path, count: int) -> None:
    settings = Settings(database_url=await create_database(cluster, "old"), key_file=folder / "signing.key")
    async with AsyncExitStack() as stack:
        site = await stack.enter_async_context(open_site(settings))
        click.echo(f"storing {count:,} rated games", err=True)
        games = await _add_history(site, count)
        arbiter = await add_player(site.pool, new_id(), "")
        await Arbitration(site).arbiters.change(Grant(arbiter.id))
        token = await issue_token(site.pool, arbiter.id)
        for game in games[: sum(RULINGS)]:
            await _dispute(site, game)
        await site.follower.settle()
        await site.pool.execute("VACUUM ANALYZE")
        server = await Stage(site, [], []).serve(stack)
        quiet = [await _time_a_list(server) for _ in range(40)]
        click.echo(f"{'':14}ratings right   median list   slowest list")
        click.echo(f"{'no ruling':27}{_figures(quiet[10:])}")
        for number in RULINGS:
            ruled, games = games[:number], games[number:]
            async with asyncio.timeout(LONGEST_SECONDS):
                seconds, lists = await _void(site, server, token, ruled)
            click.echo(f"{f'{number} at once':14}{seconds:11.1f} s{_figures(lists)}")


async def _add_history(site: Site, count: int) -> list[str]:
    """Oldest first. Each game is given up at once, since a rating costs the same however it ended."""
    now, dice = site.clock(), random.Random(0)
    players = [(await add_player(site.pool, new_id(), "")).id for _ in range(2 * count // GAMES_A_PLAYER)]
    usual = write_script(0, now)
    words = shipped(usual.command.dictionary.name).words

    def given_up(pair: Sequence[PlayerId]) -> Script:
        script = Script(usual.command, [], usual.appends[:1])
        game = fold(script.appends[0])
        for command in Join(pair[0]), Join(pair[1]), Surrender(Seat(0)):
            script.appends.append(decide(game, command, now, words))
            game = fold(script.appends[-1], game)
        script.moves.append((Seat(0), b'{"type":"surrender"}'))
        return script

    scripts = [given_up(dice.sample(players, 2)) for _ in range(min(PAIRS, count))]
    games: list[str] = []
    while wanted := min(PAIRS, count - len(games)):
        games += await add_games(site, scripts, wanted, 1, now)
        await site.follower.settle()
    return games


async def _dispute(site: Site, game: str) -> None:
    player = (await site.games.current(game)).state.players[0].player
    async with storing_text(site.pool, "statement", "Please look again.", player) as statement:
        await site.referee.submit(game, lambda state, at: OpenDispute(Seat(0), "score", None, statement))


async def _void(site: Site, server: Process, token: str, games: Sequence[str]) -> tuple[float, list[float]]:
    """The seconds from the first ruling until the ratings shown follow from the last, and each list's."""
    wanted, began = await ledger.size(site.pool) + len(games), time.perf_counter()
    ruling = asyncio.create_task(_rule(server, token, games))
    lists = [await _time_a_list(server)]
    while await _rated_size(site) < wanted:
        if ruling.done():
            ruling.result()  # A refused ruling must not be waited for.
        await asyncio.sleep(BETWEEN_LISTS_SECONDS)
        lists.append(await _time_a_list(server))
    await ruling
    return time.perf_counter() - began, lists


async def _rule(server: Process, token: str, games: Sequence[str]) -> None:
    root, signed = f"http://127.0.0.1:{server.port}/api/v1/", {"Authorization": f"Bearer {token}"}
    async with aiohttp.ClientSession(root, headers=signed, raise_for_status=True) as session:

        async def void(game: str) -> None:
            body = {"outcome": "void", "reason": "Measured."}
            await (await session.post(f"games/{game}/disputes/1/ruling", json=body)).read()

        await in_parallel(map(void, games))


async def _rated_size(site: Site) -> int:
    async with snapshot(site.pool) as (_, size):
        return size


async def _time_a_list(server: Process) -> float:
    [seconds] = await send_all(server.port, [[request("GET", "/games?status=ended&limit=10")]])
    return seconds


def _figures(lists: Sequence[float]) -> str:
    return f"{1000 * statistics.median(lists):11.1f} ms{1000 * max(lists):12.0f} ms"


if __name__ == "__main__":
    rerating()

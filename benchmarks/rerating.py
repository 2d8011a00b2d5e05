"""`./run bench rerating`: what rulings on the oldest games of a large site cost everyone else."""

import asyncio
import random
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import NamedTuple

import click
import uvloop
from aiohttp import ClientSession

from benchmarks.load.ballast import add_games
from benchmarks.load.scripts import Script, write_script
from benchmarks.load.stage import Stage, create_database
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
BETWEEN_LISTS_SECONDS = 0.01
LONGEST_SECONDS = 300


class Wait(NamedTuple):
    ms: float
    is_answered: bool


@click.command()
@click.option("--games", type=click.IntRange(sum(RULINGS)), default=100_000, show_default=True)
def rerating(games: int) -> None:
    """Void the oldest rated games, and time the lists until the ratings have followed."""
    with tempfile.TemporaryDirectory(prefix="vortejo-bench-") as data, private_cluster(Path(data)) as cluster:
        uvloop.run(_measure(cluster, Path(data), games))


async def _measure(cluster: str, folder: Path, count: int) -> None:
    settings = Settings(database_url=await create_database(cluster, "old"), key_file=folder / "signing.key")
    async with AsyncExitStack() as stack:
        site = await stack.enter_async_context(open_site(settings))
        server = await Stage(site, [], []).serve(stack)  # It follows the games while more are stored.
        click.echo(f"storing {count:,} rated games", err=True)
        games = await _add_history(site, count)
        arbiter = await add_player(site.pool, new_id(), "")
        await Arbitration(site).arbiters.change(Grant(arbiter.id))
        token = await issue_token(site.pool, arbiter.id)
        for game in games[: sum(RULINGS)]:
            await _dispute(site, game)
        await site.follower.settle()
        await site.pool.execute("VACUUM ANALYZE")
        api = await stack.enter_async_context(ClientSession(f"http://127.0.0.1:{server.port}/api/v1/"))
        quiet = [await _ask_for_a_list(api) for _ in range(40)]
        click.echo(f"{'':14}ratings right   median list   slowest list   lists refused")
        click.echo(f"{'no ruling':27}{_figures(quiet[10:])}")
        for number in RULINGS:
            ruled, games = games[:number], games[number:]
            seconds, lists = await _void(site, api, token, ruled)
            click.echo(f"{f'{number} at once':14}{seconds:11.1f} s{_figures(lists)}")


async def _add_history(site: Site, count: int) -> list[str]:
    """Oldest first. Each game is given up at once, since a rating costs the same however it ended."""
    now, dice = site.clock(), random.Random(0)
    accounts = (add_player(site.pool, new_id(), "") for _ in range(2 * count // GAMES_A_PLAYER))
    players = [player.id for player in await asyncio.gather(*accounts)]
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
        await site.pool.execute("ANALYZE")  # A plan that was made for small tables would read them whole.
    return games


async def _dispute(site: Site, game: str) -> None:
    player = (await site.games.current(game)).state.players[0].player
    async with storing_text(site.pool, "statement", "Please look again.", player) as statement:
        await site.referee.submit(game, lambda state, at: OpenDispute(Seat(0), "score", None, statement))


async def _void(site: Site, api: ClientSession, token: str, games: Sequence[str]) -> tuple[float, list[Wait]]:
    """The seconds from the first ruling until the ratings shown follow from the last, and lists meanwhile."""

    async def rule_on(game: str) -> None:
        body, signed = {"outcome": "void", "reason": "Measured."}, {"Authorization": f"Bearer {token}"}
        async with api.post(f"games/{game}/disputes/1/ruling", json=body, headers=signed) as answer:
            answer.raise_for_status()

    wanted, began, lists = await ledger.size(site.pool) + len(games), time.perf_counter(), []
    async with asyncio.timeout(LONGEST_SECONDS), asyncio.TaskGroup() as beside:
        beside.create_task(in_parallel(map(rule_on, games)))
        while await _rated_size(site) < wanted:
            await asyncio.sleep(BETWEEN_LISTS_SECONDS)
            lists.append(await _ask_for_a_list(api))
    return time.perf_counter() - began, lists


async def _rated_size(site: Site) -> int:
    async with snapshot(site.pool) as (_, size):
        return size


async def _ask_for_a_list(api: ClientSession) -> Wait:
    began = time.perf_counter()
    async with api.get("games?status=ended&limit=50") as answer:
        await answer.read()
        return Wait(1000 * (time.perf_counter() - began), answer.ok)


def _figures(lists: Sequence[Wait]) -> str:
    waits, refused = [each.ms for each in lists], sum(not each.is_answered for each in lists)
    return f"{statistics.median(waits):11.1f} ms{max(waits):12.0f} ms{refused:9} of {len(lists)}"


if __name__ == "__main__":
    rerating()

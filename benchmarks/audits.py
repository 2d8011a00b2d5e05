"""`./run bench audits`: what a full audit costs a game, and whether `audit --new` grows with history."""

import asyncio
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import click
import uvloop
from aiohttp import ClientSession
from msgspec.structs import replace

from benchmarks.load.ballast import add_games
from benchmarks.load.scripts import Script, write_script
from benchmarks.load.stage import Stage, create_database
from events.event import Event, PlayerId
from events.game import PlayerJoined, Seat
from events.instant import Instant
from games.commands import Surrender
from games.decide import decide
from games.evolve import fold
from service.accounts.players import add_player, issue_token
from service.ids import new_id
from service.parallel import in_parallel
from service.postgres.cluster import private_cluster
from service.settings import Settings
from service.site import Site, open_site

CHECKOUT = Path(__file__).parent.parent
PLAYED = Instant("2026-01-01T12:00:00.000Z")
SCRIPTS = 3
WHOLE_GAMES = 1500
SMALL_HISTORY = 2000
GAMES_A_PLAYER = 50
GAMES_A_TOURNAMENT = 500  # of the history
ENTRANTS = 4
NEW_GAMES = 100
ROUNDS = 3
STORED_AT_ONCE = 2500
TOURNAMENTS_SECONDS = 120


@click.command()
@click.option(
    "--against",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout, whose full audit is timed on the same server. Can be repeated.",
)
@click.option(
    "--history",
    type=click.IntRange(GAMES_A_TOURNAMENT),
    default=SMALL_HISTORY,
    show_default=True,
    help="Old games on the small site. The large one has ten times as many.",
)
def audits(against: tuple[Path, ...], history: int) -> None:
    """Time a full audit, and `audit --new` after 100 new games on a small site and a large one."""
    with tempfile.TemporaryDirectory(prefix="vortejo-bench-") as data, private_cluster(Path(data)) as cluster:
        figures = uvloop.run(measure_audits(cluster, Path(data), against, history))
    for name, figure in figures.items():
        click.echo(f"{name:40}{figure:10,.2f}")


async def measure_audits(
    cluster: str, folder: Path, against: Sequence[Path] = (), history: int = SMALL_HISTORY
) -> dict[str, float]:
    """Each figure by its name. Every audit is the whole command, in a process of its own."""
    scripts = [write_script(number, PLAYED) for number in range(SCRIPTS)]
    async with AsyncExitStack() as stack:
        club = await Club.open(stack, cluster, folder, "whole", WHOLE_GAMES)
        figures = await _full_audits(club, scripts, against)
    async with AsyncExitStack() as stack:
        small = await Club.open(stack, cluster, folder, "small", history)
        large = await Club.open(stack, cluster, folder, "large", 10 * history)
        for club in small, large:
            await _bring_up_to_date(club, scripts, regulars=len(small.players))
        times = [[await club.audit_what_is_new() for club in (small, large)] for _ in range(ROUNDS)]
    on_small, on_large = map(statistics.median, zip(*times, strict=True))
    return figures | {
        "audit_new_small_s": on_small,
        "audit_new_large_s": on_large,
        "audit_new_large_vs_small": on_large / on_small,
    }


class Club:
    """A site with its server, its players, and a folder for an auditor's files."""

    def __init__(self, site: Site, url: str, folder: Path, players: Sequence[PlayerId], history: int) -> None:
        self.site = site
        self.url = url
        self.folder = folder
        self.players = players
        self.history = history
        self._dice = random.Random(0)

    @classmethod
    async def open(cls, stack: AsyncExitStack, cluster: str, folder: Path, name: str, history: int) -> "Club":
        (own := folder / f"audited-{name}").mkdir()
        database = await create_database(cluster, f"audited_{name}")
        site = await stack.enter_async_context(
            open_site(Settings(database_url=database, key_file=own / "key"))
        )
        players = [
            (await add_player(site.pool, new_id(), "")).id for _ in range(2 * history // GAMES_A_PLAYER)
        ]
        server = await Stage(site, [], []).serve(stack)
        return cls(site, f"http://127.0.0.1:{server.port}", own, players, history)

    async def play_games(self, scripts: Sequence[Script], count: int, among: Sequence[PlayerId]) -> None:
        for done in range(0, count, STORED_AT_ONCE):
            some = islice(cycle(scripts), min(STORED_AT_ONCE, count - done))
            seated = [_with_players(script, self._dice.sample(among, 2)) for script in some]
            await add_games(self.site, seated, len(seated), 1, PLAYED)
            await self.site.follower.settle()

    async def play_tournaments(self, count: int, among: Sequence[PlayerId]) -> None:
        async with ClientSession(f"{self.url}/api/v1/") as api, asyncio.timeout(TOURNAMENTS_SECONDS):
            fields = (self._dice.sample(among, ENTRANTS) for _ in range(count))
            await in_parallel(_play_tournament(self.site, api, entrants) for entrants in fields)
        await self.site.follower.settle()

    async def audit(self, auditor: str, *options: str, checkout: Path = CHECKOUT) -> float:
        """In seconds. `auditor` names the folder of its files."""
        (self.folder / auditor).mkdir(exist_ok=True)
        command = "service", "audit", self.url, f"--state={self.folder / auditor}/audit.json", *options
        began, pipe = time.perf_counter(), asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-m", *command, cwd=checkout, stdout=pipe, stderr=pipe
        )
        said, trouble = await process.communicate()
        if process.returncode or b"ratings follow from the records" not in said:
            raise RuntimeError(f"The audit did not pass: {(trouble + said).decode()[-2000:]}")
        return time.perf_counter() - began

    async def audit_what_is_new(self) -> float:
        """Always since the first audit."""
        shutil.copytree(self.folder / "first", self.folder / "again", dirs_exist_ok=True)
        return await self.audit("again", "--new")


async def _full_audits(club: Club, scripts: Sequence[Script], against: Sequence[Path]) -> dict[str, float]:
    click.echo(f"auditing {club.history:,} whole games", err=True)
    await club.play_games(scripts, club.history, club.players)
    await club.site.pool.execute("VACUUM ANALYZE")
    ours = await club.audit("ours")
    figures = {"audit_ms_a_game": 1000 * ours / club.history}
    for number, checkout in enumerate(against):
        theirs = await club.audit(f"theirs-{number}", checkout=checkout)
        figures[f"audit_ms_a_game_in_{checkout.name}"] = 1000 * theirs / club.history
        figures[f"audit_vs_{checkout.name}"] = theirs / ours
    return figures


async def _bring_up_to_date(club: Club, scripts: Sequence[Script], regulars: int) -> None:
    """Old games are given up at once, so that there can be many. New ones are whole, and among regulars."""
    click.echo(f"storing and auditing {club.history:,} old games", err=True)
    await club.play_games([_given_up(script) for script in scripts], club.history, club.players)
    await club.play_tournaments(club.history // GAMES_A_TOURNAMENT, club.players)
    await club.site.pool.execute("VACUUM ANALYZE")
    await club.audit("first")
    await club.play_games(scripts, NEW_GAMES, club.players[:regulars])
    await club.play_tournaments(1, club.players[:regulars])


def _given_up(script: Script) -> Script:
    start = script.appends[:3]
    game = fold(event for append in start for event in append)
    ending = decide(game, Surrender(Seat(0)), PLAYED, frozenset())
    return Script(script.command, [(Seat(0), b'{"type":"surrender"}')], [*start, ending])


def _with_players(script: Script, players: Sequence[PlayerId]) -> Script:
    def seated(event: Event) -> Event:
        return replace(event, player=players[event.seat]) if isinstance(event, PlayerJoined) else event

    return replace(script, appends=[[*map(seated, append)] for append in script.appends])


async def _play_tournament(site: Site, api: ClientSession, entrants: Sequence[PlayerId]) -> None:
    tokens = {player: await issue_token(site.pool, player) for player in entrants}

    async def ask(method: str, path: str, player: PlayerId, body: object = None) -> Any:
        signed = {"Authorization": f"Bearer {tokens[player]}"}
        async with api.request(method, path, json=body, headers=signed, raise_for_status=True) as answer:
            return await answer.json()

    organiser, terms = entrants[0], {"name": "Measured", "ruleset": "vortludo", "system": "round-robin"}
    path = f"tournaments/{(await ask('POST', 'tournaments', organiser, terms))['id']}"
    for player in entrants:
        await ask("POST", f"{path}/join", player, {})
    await ask("POST", f"{path}/start", organiser)
    while (shown := await ask("GET", path, organiser))["status"] != "ended":
        for table in (table for played in shown["rounds"] for table in played["tables"] if table["deadline"]):
            await ask(
                "POST", f"games/{table['game']}/actions", table["players"][0]["id"], {"type": "surrender"}
            )
        await asyncio.sleep(0.2)


if __name__ == "__main__":
    audits()

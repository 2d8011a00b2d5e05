"""One run of the benchmark: builds its sites, tunes the baselines, and alternates between them and ours."""

import asyncio
import statistics
import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from random import Random

from msgspec import Struct

from benchmarks.load import fanout, growth
from benchmarks.load.ballast import add_games
from benchmarks.load.generator import CONNECTIONS
from benchmarks.load.library import Library
from benchmarks.load.moves import events_a_second, play
from benchmarks.load.players import Manner
from benchmarks.load.released import RELEASED, check_out
from benchmarks.load.scripts import Script, write_script
from benchmarks.load.stage import Process, Stage, create_database, running, serving
from events.chain import Head, chain
from events.instant import DAY, later
from service.clock import system_clock
from service.http.server import collect_garbage_rarely
from service.settings import Settings

SCRIPTS = 32
ROUNDS = 5
GAMES_A_ROUND = 3 * CONNECTIONS
LIBRARY_GAMES = 32
LARGE_EVENTS, LARGE_RUNNING_GAMES = 1_000_000, 10_000
SMALL = 0.1
POOL_SIZES = (8, 16, 32, 64)
LIBRARY_THREADS = (1, 2, 4)
# Each divides one rate of a round by another.
RATIOS = {
    "moves_vs_insert": ("moves", "inserts"),
    "released_vs_insert": ("released_moves", "inserts"),
    "moves_vs_released": ("moves", "released_moves"),
    "minimal_vs_insert": ("minimal_moves", "inserts"),
    "one_process_minimal_vs_insert": ("one_process_minimal_moves", "inserts"),
    "signed_vs_unsigned": ("signed_moves", "moves"),
    "signed_minimal_vs_minimal": ("signed_minimal_moves", "minimal_moves"),
    "moves_vs_eventsourcing": ("moves", "eventsourcing_moves"),
    "fold_vs_eventsourcing": ("folded_events", "eventsourcing_events"),
    "fanout_vs_bare": ("deliveries", "bare_deliveries"),
    "large_vs_small": ("large_site_moves", "moves"),
}


class Contender(Struct, frozen=True):
    """One way to play a round's games."""

    stage: Stage
    server: Process
    manner: Manner = Manner.PLAIN


class Experiment:
    """Each figure gets a sample a round, or one a run."""

    def __init__(self, stack: AsyncExitStack, cluster: str, folder: Path) -> None:
        self.samples: defaultdict[str, list[float]] = defaultdict(list)
        self._stack = stack
        self._cluster = cluster
        self._folder = folder
        self._chance = Random(1)
        self._scripts = [write_script(number, system_clock()) for number in range(SCRIPTS)]

    async def run(self) -> None:
        small, _ = await self._build("small", SMALL)
        large, running_games = await self._build("large", 1)
        await large.site.pool.execute("CHECKPOINT")
        collect_garbage_rarely()  # as in a server, and for the library's sake as much as ours
        async with AsyncExitStack() as servers:
            ours, ours_large = await small.serve(servers), await large.serve(servers)
            contenders = {
                "large_site_moves": Contender(large, ours_large),
                "moves": Contender(small, ours),
                **await self._released(servers),
                **await self._other_manners(servers),
            }
            bare, library = await self._best_insert(small, ours), await self._best_library()
            for each in contenders.values():
                await play(each.server, await each.stage.seat(each.server, CONNECTIONS, each.manner))
            for number in range(ROUNDS):
                _say(f"round {number + 1} of {ROUNDS}")
                await self._round(contenders, bare, library)
            _say("small jobs, memory and mass timeouts")
            for size, stage, server in (("small", small, ours), ("large", large, ours_large)) * 3:
                jobs = await growth.small_jobs_ms(stage, server)
                self._note(**{f"{job}_{size}_ms": taken for job, taken in jobs.items()})
            self._note(memory_mb=await growth.memory_mb(large, ours_large, running_games))
            stale = [write_script(0, later(system_clock(), -3 * DAY))]
            self._note(**await growth.mass_timeout(small, ours, stale, CONNECTIONS))

    async def _round(self, contenders: Mapping[str, Contender], bare: Process, library: Library) -> None:
        """All are seated first, and then play in a new order, so that no drift of the machine favours one."""
        seated = {
            name: await each.stage.seat(each.server, GAMES_A_ROUND, each.manner)
            for name, each in contenders.items()
        }
        runs = {name: partial(play, each.server, seated[name]) for name, each in contenders.items()}
        runs["inserts"] = partial(play, bare, seated["moves"], catch_up=False)
        played = {name: await runs[name]() for name in self._chance.sample(list(runs), len(runs))}
        rates = {name: each.rate for name, each in played.items()}
        small, ours = contenders["moves"].stage, contenders["moves"].server
        rates["eventsourcing_moves"] = await asyncio.to_thread(library.moves_a_second, LIBRARY_GAMES)
        rates["eventsourcing_events"] = await asyncio.to_thread(library.events_a_second, GAMES_A_ROUND)
        rates["folded_events"] = await events_a_second(small.site, [each.game for each in seated["moves"]])
        [watched] = await small.seat(ours, 1)
        deliveries = await fanout.deliveries_a_second(ours, bare, small.site, watched)
        rates["deliveries"], rates["bare_deliveries"] = deliveries
        self._note(
            **{name: rates[a] / rates[b] for name, (a, b) in RATIOS.items() if {a, b} <= rates.keys()},
            **{f"{name}_per_s": rate for name, rate in rates.items()},
            move_p50_ms=growth.percentile_ms(played["moves"].latencies, 50),
            move_p99_ms=growth.percentile_ms(played["moves"].latencies, 99),
        )

    async def _other_manners(self, servers: AsyncExitStack) -> dict[str, Contender]:
        """On sites of their own, so that the small one stays a tenth of the large."""
        (usual, _), (single, _) = await self._build("usual", SMALL), await self._build("single", SMALL)
        server, alone = await usual.serve(servers), await single.serve(servers, "--follower=inside")
        return {
            "minimal_moves": Contender(usual, server, Manner.MINIMAL),
            "signed_moves": Contender(usual, server, Manner.SIGNED),
            "signed_minimal_moves": Contender(usual, server, Manner.SIGNED | Manner.MINIMAL),
            "one_process_minimal_moves": Contender(single, alone, Manner.MINIMAL),
        }

    async def _released(self, servers: AsyncExitStack) -> dict[str, Contender]:
        """Its site begins empty, which can only favour it."""
        if not (checkout := check_out(self._folder / "released")):
            _say(f"commit {RELEASED} is not in this copy's history, so the first release is left out")
            return {}
        settings = await self._settings("released")
        server = await servers.enter_async_context(serving(settings, checkout=checkout))
        stage = await Stage.beside(servers, settings, self._scripts, server)
        return {"released_moves": Contender(stage, server)}

    async def _settings(self, name: str) -> Settings:
        url = await create_database(self._cluster, name)
        return Settings(database_url=url, key_file=self._folder / f"{name}.key")

    async def _build(self, name: str, scale: float) -> tuple[Stage, list[str]]:
        """A site that passes its nominal number of events half-way through the rounds."""
        _say(f"building the {name} site")
        stage = await Stage.open(self._stack, await self._settings(name), self._scripts)
        site, now = stage.site, system_clock()
        running_games = await add_games(site, self._scripts, round(scale * LARGE_RUNNING_GAMES), 0.5, now)
        await site.follower.settle()
        a_game = statistics.mean(sum(map(len, script.appends)) for script in self._scripts)
        stored = await site.pool.fetchval("SELECT count(*) FROM events")
        finished = max(0, round((scale * LARGE_EVENTS - stored) / a_game - GAMES_A_ROUND * ROUNDS / 2))
        before = await site.pool.fetchval("SELECT pg_database_size(current_database())")
        await add_games(site, self._scripts, finished, 1, now)
        await site.follower.settle()
        await site.pool.execute("VACUUM ANALYZE")
        if scale == 1:
            after = await site.pool.fetchval("SELECT pg_database_size(current_database())")
            self._note(bytes_per_game=(after - before) / finished)
            self._note(moves_per_game=statistics.mean(len(script.moves) for script in self._scripts))
        return stage, running_games

    async def _best_insert(self, stage: Stage, ours: Process) -> Process:
        _say("tuning the baselines")
        games, row_bytes = await stage.seat(ours, CONNECTIONS), str(_bytes_a_move(self._scripts))
        rates = {}
        for size in POOL_SIZES:
            url = await create_database(self._cluster, f"bare{size}")
            async with running("benchmarks.load.bare", url, str(size), row_bytes) as bare:
                rates[size] = max([(await play(bare, games, catch_up=False)).rate for _ in range(3)])
        best = max(rates, key=lambda size: rates[size])
        self._note(insert_pool_size=best)
        url = await create_database(self._cluster, "bare")
        return await self._stack.enter_async_context(
            running("benchmarks.load.bare", url, str(best), row_bytes)
        )

    async def _best_library(self) -> Library:
        url = await create_database(self._cluster, "library")
        rates = {}
        for functions in (False, True):
            for threads in LIBRARY_THREADS:
                library = Library(url, self._scripts, functions=functions, threads=threads)
                self._stack.callback(library.close)
                rates[library] = await asyncio.to_thread(library.moves_a_second, LIBRARY_GAMES // 2)
        return max(rates, key=lambda library: rates[library])

    def _note(self, **figures: float) -> None:
        for name, figure in figures.items():
            self.samples[name].append(figure)


def _bytes_a_move(scripts: Sequence[Script]) -> int:
    """What we store for an average move: its events, their seals' contents, and a signature."""
    moves = [(append, script.command.secret) for script in scripts for append in script.appends[3:]]
    entries = [chain(Head("x" * 12), append, system_clock(), secret)[0] for append, secret in moves]
    return 68 + sum(len(entry.body) + len(entry.opened or b"") for each in entries for entry in each) // len(
        moves
    )


def _say(progress: str) -> None:
    print(f"bench: {progress}", file=sys.stderr, flush=True)

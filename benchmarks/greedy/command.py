"""`./run bench greedy`: runs each route's attacks, and prints what each cost the other players."""

import multiprocessing
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import uvloop

from benchmarks.greedy.attacks import ATTACKS
from benchmarks.greedy.flood import flood
from benchmarks.greedy.push import push_service
from benchmarks.greedy.scene import build
from benchmarks.greedy.trial import GREEDY_ADDRESS, Outcome, Trials
from benchmarks.load.stage import create_database
from service.http.app import topics
from service.http.server import allow_many_sockets, collect_garbage_rarely
from service.postgres.cluster import private_cluster
from service.settings import Settings
from service.site import open_site

MOST_SLOWING = 3
MOST_MB = 300
ROUTES = [route.handler.__name__ for topic in topics() for route in topic.routes]


@click.command()
@click.argument("routes", nargs=-1, type=click.Choice(ROUTES), metavar="[ROUTE]...")
@click.option(
    "--seconds", type=click.FloatRange(0.5, 4), default=3, show_default=True, help="To measure each attack."
)
def greedy(routes: Sequence[str], seconds: float) -> None:
    """Let one sender do their worst on each route, or on those named by their handlers. Linux only."""
    routes = routes or ROUTES
    if missing := [route for route in routes if route not in ATTACKS]:
        raise click.ClickException(f"benchmarks/greedy/attacks.py has no attack on {', '.join(missing)}.")
    allow_many_sockets()
    with tempfile.TemporaryDirectory(prefix="vortejo-bench-") as data, private_cluster(Path(data)) as cluster:
        failed = uvloop.run(_attack_all(cluster, Path(data), routes, seconds))
    if failed:
        raise click.ClickException(f"Not within the aims: {'; '.join(failed)}.")


async def _attack_all(cluster: str, folder: Path, routes: Sequence[str], seconds: float) -> list[str]:
    database, key_file = await create_database(cluster, "scene"), folder / "signing.key"
    async with push_service() as origin:
        settings = Settings(database_url=database, key_file=key_file, trusted_push_services=(origin,))
        return await _attack_site(cluster, settings, routes, seconds)


async def _attack_site(cluster: str, settings: Settings, routes: Sequence[str], seconds: float) -> list[str]:
    async with open_site(settings) as site:
        scene = await build(site)
    collect_garbage_rarely()
    failed = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as senders:
        senders.submit(flood, 0, GREEDY_ADDRESS, [], 0).result()  # With no lines, this only starts it.
        trials = Trials(cluster, settings, scene, senders, seconds)
        click.echo(f"{'':34}   move     /me   slowest     peak   quiet move, /me   the sender's answers")
        for route in routes:
            for attack in ATTACKS[route]:
                name, outcome = ", ".join(filter(None, (route, attack.variant))), await trials.run(attack)
                verdict = _verdict(outcome, attack.aim)
                click.echo(f"{name:34}{_figures(outcome)}  {verdict}".rstrip())
                failed += [name] if verdict else []
    return failed


def _verdict(outcome: Outcome, aim: int) -> str:
    if max(outcome.move, outcome.me) >= MOST_SLOWING or outcome.peak_mb >= MOST_MB:
        return "MISSES"
    if not outcome.statuses[aim] or outcome.statuses[500]:
        return f"WRONG ANSWERS: it should get {aim}"
    return ""


def _figures(outcome: Outcome) -> str:
    answers = ", ".join(f"{count} of {status}" for status, count in sorted(outcome.statuses.items()))
    return (
        f"{outcome.move:6.1f}x {outcome.me:6.1f}x {outcome.slowest_ms:6.0f} ms {outcome.peak_mb:5.0f} MB"
        f"   {outcome.quiet_move_ms:5.1f}, {outcome.quiet_me_ms:5.1f} ms   {answers}"
    )

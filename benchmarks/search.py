"""Times the compiled move search against the same source run as plain Python, on the same positions."""

import statistics
import time
from collections.abc import Callable
from functools import partial
from types import FunctionType, SimpleNamespace
from typing import Any, TypeAlias

import click
import msgspec
import numpy as np

from benchmarks.strength import bot_game
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from games.crossword.classic import CLASSIC, LAYOUT
from games.search import kernel
from games.search.arrays import fill_rack, graph_arrays, lay_board, spread, tile_values
from games.search.crossword import CrosswordPlays
from games.search.position import Position
from service.cli.commands.moves import load_positions, load_words
from service.errors import Unusable

NEEDED_SPEED_UP = 40
COMPILED_ROUNDS = 20
PLAIN_ROUNDS = 2
OWN_GAMES = 4

Search: TypeAlias = Callable[[], Any]


def zeros(size: int, kind: type) -> list[Any]:
    return [kind()] * size


def plain_kernel() -> Any:
    """The kernel's functions without numba, calling each other, with lists in place of arrays."""
    names = vars(kernel) | {"count_bits": int.bit_count}
    names["np"] = SimpleNamespace(empty=zeros, zeros=zeros, int64=int, float64=float)
    for name, value in list(names.items()):
        if hasattr(value, "py_func"):
            names[name] = FunctionType(value.py_func.__code__, names)
    return SimpleNamespace(**names)


def as_lists(value: Any) -> Any:
    """Python reads an array's items several times more slowly than a list's, which would flatter numba."""
    if isinstance(value, tuple):
        return type(value)(*map(as_lists, value))
    return value.tolist() if isinstance(value, np.ndarray) else value


def find_and_score(code: Any, graph: Any, cells: Any, rack: Any, *scoring: Any) -> Any:
    return code.score(code.find(graph, cells, rack), cells, *scoring)


def whole_search(position: Position, words: WordGraph) -> object:
    return CrosswordPlays(CLASSIC, position, words).scores(LAYOUT)


def milliseconds(searches: list[Search], rounds: int) -> list[float]:
    """Each search's mean. They take turns, since the processor would learn one that was repeated."""
    taken = [0.0] * len(searches)
    for _ in range(rounds):
        for number, search in enumerate(searches):
            started = time.process_time()
            search()
            taken[number] += 1000 * (time.process_time() - started) / rounds
    return taken


def kernel_input(position: Position, words: WordGraph) -> tuple[Any, ...]:
    scoring = tile_values(position, words), *spread(position, LAYOUT)
    return lay_board(position, words), fill_rack(position, words), *scoring


def measure(positions: list[Position], words: WordGraph) -> dict[str, float]:
    inputs, graph = [kernel_input(position, words) for position in positions], graph_arrays(words)
    plain = partial(find_and_score, plain_kernel(), as_lists(graph))
    fast: list[Search] = [partial(find_and_score, kernel, graph, *arrays) for arrays in inputs]
    slow: list[Search] = [partial(plain, *map(as_lists, arrays)) for arrays in inputs]
    if [search().tolist() for search in fast] != [search() for search in slow]:
        raise click.ClickException("The compiled search and the plain one disagree.")
    times = {
        "compiled": milliseconds(fast, COMPILED_ROUNDS),
        "plain": milliseconds(slow, PLAIN_ROUNDS),
        "whole": milliseconds([partial(whole_search, one, words) for one in positions], COMPILED_ROUNDS),
    }
    figures = {f"search_{name}_median_ms": statistics.median(taken) for name, taken in times.items()}
    figures |= {f"search_{name}_mean_ms": statistics.mean(taken) for name, taken in times.items()}
    return figures | {"search_speed_up": sum(times["plain"]) / sum(times["compiled"])}


def own_positions() -> list[Position]:
    """Every turn of some seeded classic games between bots."""
    games = (
        game for seed in range(OWN_GAMES) for game, _ in bot_game("classic", shipped("en"), (4, 4), seed)
    )
    return [Position.of(game, game.to_move) for game in games if game.to_move is not None]


@click.command()
@click.option("--positions", metavar="FILE", help="As `vortejo moves` reads them. Default: from bots' games.")
@click.option("--words", metavar="FILE", help="The word list, one word a line. Default: en.")
@click.option("--json", "as_json", is_flag=True, help="Print one object of named figures.")
def main(positions: str | None, words: str | None, as_json: bool) -> None:
    """Print the CPU time to find and score all plays of a position. Exit status: 1 if under 40× faster."""
    try:
        found = list(load_positions(positions).values()) if positions else own_positions()
        graph = load_words(words) if words else shipped("en").words
    except Unusable as error:
        raise click.UsageError(str(error)) from error
    if not found:
        raise click.UsageError("There are no positions.")
    figures = measure(found, graph)
    lines = (f"{name:28} {figure:9.3f}" for name, figure in figures.items())
    click.echo(msgspec.json.encode(figures) if as_json else "\n".join(lines))
    click.get_current_context().exit(0 if figures["search_speed_up"] >= NEEDED_SPEED_UP else 1)


if __name__ == "__main__":
    main()

"""`vortejo moves`: lists every legal play of classic positions."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.rows import excerpt
from dictionaries.shipped import shipped
from dictionaries.word_file import LARGEST_FILE, BadWordFile, read_words
from games.crossword.classic import CLASSIC, LAYOUT
from games.grid import coordinate
from games.search.notation import BadPosition, read_positions
from games.search.position import Position
from games.state import with_tiles
from service.cli.options import option
from service.errors import Unusable
from service.input_files import MEGABYTE, STANDARD_INPUT, file_name, read_text

if TYPE_CHECKING:
    from games.search.crossword import CrosswordPlays

LARGEST_POSITIONS = 8 * MEGABYTE  # All are read before the first is answered.


@click.command()
@click.argument("positions", default=STANDARD_INPUT)
@option("--words", required=True, metavar="FILE", help="The word list, one word a line.")
@option("--summary", is_flag=True, help="Print only each position's count, top score and sum of scores.")
def command(positions: str, words: str, summary: bool) -> None:
    """List every legal play of classic positions, best first.

    Reads POSITIONS, or standard input: a board, a tab and a rack on each line. The board is 15 rows joined
    by /, in which a number is that many empty squares and a small letter is a blank. On the rack, ? is one.
    """
    if positions == words == STANDARD_INPUT:
        raise Unusable("Only one of the positions and --words can be standard input.")
    graph = load_words(words)
    found = load_positions(positions)
    if not found:
        click.echo(f"There are no positions in {file_name(positions)}.", err=True)
    # Imported late, since `vortejo --help` loads every command and numba is slow to start.
    from games.search.crossword import CrosswordPlays

    for line, position in found.items():
        plays = CrosswordPlays(CLASSIC, position, graph)
        scores: list[int] = plays.scores(LAYOUT).tolist()
        if summary:
            click.echo(f"{len(scores)}\t{max(scores, default=0)}\t{sum(scores)}")
        else:
            click.echo(f"# line {line}, rack {''.join(position.rack)}, plays: {len(scores)}")
            click.echo("".join(_listing(position, plays, scores)), nl=False)


def load_words(path: str) -> WordGraph:
    try:
        word_file = read_words(read_text(path, LARGEST_FILE), _classic().alphabet)
        graph = WordGraph.build(word_file.words)
    except (BadWordFile, ValueError) as error:
        why = str(error).rstrip(".")
        raise Unusable(f"Cannot use the word list in {file_name(path)}: {why}.") from error
    for first in word_file.left_out[:1]:
        click.echo(
            f"Lines left out of {file_name(path)}: {len(word_file.left_out):,}. The first is "
            f"line {first.row.line}, {excerpt(first.row.text)}: {first.reason.value}.",
            err=True,
        )
    return graph


def load_positions(path: str) -> dict[int, Position]:
    try:
        return read_positions(read_text(path, LARGEST_POSITIONS), CLASSIC, _classic())
    except BadPosition as error:
        raise Unusable(f"Cannot use the positions in {file_name(path)}: {error}.") from error


def _classic() -> Dictionary:
    return shipped(CLASSIC.profile.dictionary)


def _listing(position: Position, plays: "CrosswordPlays", scores: list[int]) -> Iterator[str]:
    written = []
    for play, score in enumerate(scores):
        start, direction = plays.start(play)
        board = with_tiles(position.board, plays.tiles(play))
        run = [board[square] for square in CLASSIC.line({}, direction).run_through(start, board)]
        word = "".join(tile.letter.lower() if tile.blank else tile.letter for tile in run)
        written.append((-score, coordinate(start, direction), word))
    return (f"{at}\t{word}\t{-score}\n" for score, at, word in sorted(written))

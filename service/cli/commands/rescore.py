"""`vortejo rescore`: scores a GCG record again."""

import click
import msgspec

from dictionaries.rows import printable
from dictionaries.tile_file import BadTileFile, read_tiles
from dictionaries.tiles import TileSet
from projections.gcg.report import describe
from projections.gcg.rescore import rescore
from projections.gcg.text import parse_gcg
from projections.gcg.transcript import BadGcg
from service.cli.options import option
from service.errors import Unusable
from service.input_files import MEGABYTE, file_name, read_text

LARGEST_FILE = 2 * MEGABYTE


@click.command()
@click.argument("file", metavar="FILE.gcg")
@option("--tiles", metavar="FILE", help="The tile set, as LETTER COUNT VALUE, if it is not the English one.")
@option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(file: str, tiles: str | None, as_json: bool) -> None:
    """Score a GCG record again, and show each difference with its working.

    Exit status: 0 if it all adds up, 1 if not, 2 if the file cannot be scored.
    """
    try:
        report = rescore(parse_gcg(read_text(file, LARGEST_FILE)), _tile_set(tiles) if tiles else None)
    except BadGcg as error:
        raise Unusable(f"Cannot score {file_name(file)}: {printable(str(error))}.") from error
    click.echo(
        msgspec.json.encode(report) if as_json else "\n".join(map(printable, describe(report))).encode()
    )
    click.get_current_context().exit(0 if report.is_sound else 1)


def _tile_set(file: str) -> TileSet:
    try:
        return read_tiles(read_text(file, LARGEST_FILE)).tiles
    except BadTileFile as error:
        raise Unusable(f"Cannot use the tile set in {file_name(file)}: {error}.") from error

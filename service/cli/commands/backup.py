"""`vortejo backup`."""

from pathlib import Path

import click
import uvloop

from service.backup.save import back_up
from service.cli.database import Storage, storage_options
from service.cli.existing import existing_database
from service.errors import Unusable
from service.input_files import STANDARD_INPUT


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@storage_options
def command(file: Path, storage: Storage) -> None:
    """Save the database and the signing key in FILE. Servers may go on running.

    FILE holds every secret of the site, so only its owner can read it.
    """
    if str(file) == STANDARD_INPUT:
        raise Unusable("A backup is written whole or not at all, which a pipe cannot promise. Name a file.")
    file = file.expanduser()
    with existing_database(storage) as url:
        manifest = uvloop.run(back_up(url, storage.key_file, file))
    click.echo(f"Saved {manifest.events:,} events and the signing key in {click.format_filename(file)}.")

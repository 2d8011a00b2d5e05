"""`vortejo key`."""

import click
import uvloop

from service.backup.key_rotation import rotate_key
from service.cli.database import Storage, storage_options
from service.cli.existing import existing_database


@click.group()
def command() -> None:
    """Look after the signing key."""


@command.command()
@storage_options
def rotate(storage: Storage) -> None:
    """Replace a lost or leaked signing key. Stop every server first.

    Old receipts still verify. If the old key's file is there, the old key endorses the new one.
    """
    with existing_database(storage) as url:
        key = uvloop.run(rotate_key(url, storage.key_file))
    click.echo(f"The new key is {key.verifier}")
    if key.endorsement:
        click.echo("The old key has endorsed it.")
    else:
        click.echo("The old key's file was missing, so nothing endorses it. Tell your auditors.")
        click.echo("If this site is a witness, it has a new key for that too. See `vortejo witness list`.")
    click.echo(f"Give {click.format_filename(storage.key_file)} to every server, and take a new backup.")

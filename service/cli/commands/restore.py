"""`vortejo restore`."""

from pathlib import Path

import click
import uvloop

from service.backup.archive import open_backup
from service.backup.restore import require_restorable, restore
from service.cli.database import Storage, storage_options
from service.cli.options import option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@option("--check-only", is_flag=True, help="Only check that the file is whole.")
@storage_options
def command(file: Path, check_only: bool, storage: Storage) -> None:
    """Bring back a backup's database and key, into a new data folder or an empty database."""
    with open_backup(file.expanduser()) as backup:
        content = f"{backup.manifest.events:,} events and the signing key, as of {backup.manifest.taken}"
        if check_only:
            click.echo(f"The backup is whole. It holds {content}.")
            return
        require_restorable(backup, storage.key_file)
        with storage.url() as url:
            left_out = uvloop.run(restore(url, storage.key_file, backup))
    for table in left_out:
        click.echo(f"The table {table!r} is not Vortejo's. It stays in the backup only.", err=True)
    click.echo(f"Restored {content}.")
    click.echo("The time since then counts as an outage, which `vortejo serve` gives back by default.")
    if backup.manifest.rows_of("witness_logs"):
        click.echo(
            "As a witness this site has a new key, since the old one may have cosigned more than the backup "
            "knows. `vortejo witness list` shows it. Give it to the logs that you witness."
        )

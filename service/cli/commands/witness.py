"""`vortejo witness`: names the logs that this server witnesses."""

import click

from dictionaries.rows import excerpt, printable
from events import ed25519
from events.cosignatures import WitnessKey
from events.notes import Verifier
from service.cli.database import Storage, storage_options
from service.client.receipts import read_keys
from service.errors import Unusable
from service.keys.witness_key import discard_cosigner
from service.site import Site
from service.witness import logs
from service.witness.feature import Witness

BOM = "\ufeff"


@click.group()
def command() -> None:
    """Be the witness of other servers' ledgers. A change holds at once on running servers."""


@command.command()
@click.argument("key")
@storage_options
def add(key: str, storage: Storage) -> None:
    """Witness the log that signs with KEY, which its server shows at /api/v1/ledger/key.

    If that log already has a key here, KEY replaces it.
    """
    log_key = _log_key(key)

    async def change(site: Site) -> list[str]:
        before = await logs.find_log(site.pool, logs.hash_of(log_key.name))
        await logs.add_log(site.pool, log_key)
        lines = [f"This server witnesses {log_key.name}."]
        if before and before.key not in (None, log_key):
            lines.append(f"The log's earlier key is no longer accepted: {before.key}")
        if before and before.size:
            lines.append(f"Its checkpoints must extend the one of size {before.size} that was cosigned.")
        return [*lines, *_introduction(await Witness(site).key())]

    _say(storage.with_site(change))


@command.command("list")
@storage_options
def list_logs(storage: Storage) -> None:
    """Show the witness's key, and how far it has cosigned each log."""

    async def read(site: Site) -> list[str]:
        key = await Witness(site).key()
        described = [_described(log, key) for log in await logs.all_logs(site.pool)]
        return [f"The witness's key is {key}", *(described or ["It witnesses no log."])]

    _say(storage.with_site(read))


@command.command()
@click.argument("origin")
@storage_options
def remove(origin: str, storage: Storage) -> None:
    """Stop witnessing a log. Its size is remembered, in case it is added again."""
    name = _as_text(origin).strip().strip("\"'").partition("+")[0]  # Its whole key will do as well.
    log = storage.with_database(lambda pool: logs.remove_log(pool, name))
    if log is None:
        raise Unusable(
            f"No log has the origin {excerpt(name)}. `vortejo witness list` shows those there are."
        )
    _say([f"This server no longer witnesses {log.origin}. It remembers the size {log.size}."])


@command.command("new-key")
@click.confirmation_option(prompt="Every log must then be given the new key. Discard the present one?")
@storage_options
def new_key(storage: Storage) -> None:
    """Replace the witness's key, after a leak or once the database has gone back in time.

    `vortejo restore` does this by itself.
    """

    async def change(site: Site) -> WitnessKey:
        await discard_cosigner(site.pool)
        return await Witness(site).key()

    _say(_introduction(storage.with_site(change)))


def _log_key(typed: str) -> Verifier:
    key, *others = read_keys((_as_text(typed),))
    if others:
        raise Unusable("Give one key: the log's latest, which its server shows at /api/v1/ledger/key.")
    if not ed25519.is_strong(key.public):
        raise Unusable("Cannot use the key: it is a weak one, under which anyone could sign.")
    return key


def _as_text(argument: str) -> str:
    return argument.removeprefix(BOM).encode(errors="replace").decode()


def _introduction(key: WitnessKey) -> list[str]:
    return [
        f"The witness's key is {key}",
        'A log\'s operator gives it to `vortejo serve` as --witness "KEY https://THIS-SERVER/witness".',
    ]


def _described(log: logs.Log, witness: WitnessKey) -> str:
    if log.key is None:
        return f"{log.origin}  size {log.size}  removed"
    at = log.cosigned_at(witness)
    return f"{log.origin}  size {log.size}  {f'cosigned {at}' if at else 'not cosigned yet'}  {log.key}"


def _say(lines: list[str]) -> None:
    """An origin is another server's text."""
    click.echo("\n".join(map(printable, lines)).encode())

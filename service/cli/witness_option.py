"""The option `--witness "KEY URL"`, which `serve` and `audit` share."""

from collections.abc import Callable

import click

from service.cli.options import Function, option
from service.witness_client.address import BadWitness, WitnessAt, read_witnesses


def witness_option(purpose: str) -> Callable[[Function], Function]:
    return option(
        "--witness",
        "witnesses",
        multiple=True,
        callback=_read,
        metavar='"KEY URL"',
        help=f"{purpose} May be repeated.",
    )


def _read(_context: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> tuple[WitnessAt, ...]:
    try:
        return read_witnesses(texts)
    except BadWitness as error:
        raise click.BadParameter(f"{error}.") from None

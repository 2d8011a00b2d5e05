"""Rebuilds shipped dictionaries: `python -m dictionaries.build [NAME]...`.

A recipe is any module or package beside this one that has `RECIPES`: a dictionary's name to a function
that returns its `Contents`.
"""

import importlib
import pkgutil
from collections.abc import Callable
from pathlib import Path

import click

from dictionaries.build.sources import SourceUnavailable
from dictionaries.build.writer import Contents, write
from dictionaries.shipped import DATA


def recipes() -> dict[str, Callable[[], Contents]]:
    found: dict[str, Callable[[], Contents]] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not module.name.startswith("_"):
            found |= getattr(importlib.import_module(f"dictionaries.build.{module.name}"), "RECIPES", {})
    return found


@click.command()
@click.argument("names", nargs=-1)
@click.option("--into", type=click.Path(file_okay=False, path_type=Path), default=DATA, help="Data folder.")
def build(names: tuple[str, ...], into: Path) -> None:
    """Build the named dictionaries, or all, from their pinned sources."""
    known = recipes()
    if unknown := [name for name in names if name not in known]:
        raise click.UsageError(
            f"There is no recipe for {unknown[0]}. Choose from: {', '.join(sorted(known))}."
        )
    for name in names or sorted(known):
        try:
            words = write(known[name](), into / name)
        except SourceUnavailable as failure:
            raise click.ClickException(str(failure)) from None
        click.echo(f"{name}: {len(words):,} words, {words.hash}")


if __name__ == "__main__":
    build()

"""What the `vortejo words` commands share: how a dictionary is named, and how words are printed."""

import re
import unicodedata

import click

from dictionaries.rows import excerpt
from dictionaries.shipped import shipped_names
from service.errors import Unusable

NAME = re.compile(r"[^\W_][\w.-]{0,39}")


def known_name(typed: str) -> str:
    """As it is stored. A shipped dictionary's may be typed in any case."""
    name = unicodedata.normalize("NFC", typed)
    if not NAME.fullmatch(name):
        raise Unusable(
            f"{excerpt(name)} cannot be a dictionary's name. Use up to 40 letters, digits, dots, hyphens "
            "and underscores, beginning with a letter or digit."
        )
    return name.lower() if name.lower() in shipped_names() else name


def say(text: str) -> None:
    """Write UTF-8 whatever the locale, as `words list` does."""
    click.echo(text.encode())

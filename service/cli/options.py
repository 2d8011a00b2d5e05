"""Declares options so that each has its VORTEJO_* variable."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Function = TypeVar("Function", bound=Callable[..., Any])


def option(flag: str, *names: str, **settings: Any) -> Callable[[Function], Function]:
    """Like `click.option`; `--key-file` can also be given as VORTEJO_KEY_FILE."""
    variable = "VORTEJO_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, *names, envvar=variable, show_envvar=True, **settings)

"""Finds the subcommand that was asked for, and turns its failures into messages."""

import importlib
import pkgutil
from typing import Any

import click

from service.cli import commands
from service.errors import Unusable


class Failure(click.ClickException):
    exit_code = 2


class Subcommands(click.Group):
    """Imports only the module of the subcommand in use, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Unusable as error:
            raise Failure(str(error)) from error
        except BrokenPipeError:
            raise  # click leaves quietly when the reader of a pipe has seen enough.
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise Failure(f"{where}{error.strerror or error}") from error


@click.group(cls=Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="vortejo")
def vortejo() -> None:
    """A word-game server whose results anyone can prove.

    Exit status: 0 sound, 1 a fault was found, 2 the input could not be used.
    """


def main() -> None:
    vortejo(prog_name="vortejo")

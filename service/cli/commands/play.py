"""`vortejo play`."""

import getpass
import re
import secrets
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, get_args

import click
from rich.console import Console

from events.formats import FIRST_FORMAT
from games.rulesets import RULESETS
from games.seats import STRONGEST_BOT
from projections.view import Person, marked_name
from service.cli.database import Storage, storage_options
from service.cli.options import option
from service.cli.verdicts import fault_lines
from service.client import account
from service.client.connection import Connection, Refused, Unanswered
from service.client.dispute import Plea, Sent
from service.client.keyring import Keyring
from service.client.own_server import own_server
from service.client.record_keeper import BrokenPromise
from service.client.remote import API, web_address
from service.client.saved_files import SavedFiles
from service.client.starting import Starter
from service.client.table import Table
from service.errors import Unusable
from service.http.server import address, listen
from service.play.links import MARK
from service.postgres.folders import default_data_folder
from service.terminal.durations import read_duration
from service.terminal.game_loop import GameLoop
from service.terminal.keys import KeyTask, manage_key
from service.terminal.parting import say_where_saved
from service.terminal.screen import open_console, say

_PAGE = re.compile(rf"(?P<root>.*?)(?:{API})?(?:/games/(?P<game>[\w-]+))?/?")
_SECRET = re.compile(rf"{MARK}(\w{{1,200}})", re.ASCII)


@click.command(context_settings={"allow_extra_args": True})
@click.argument("url", required=False)
@option("--ruleset", type=click.Choice(list(RULESETS)), default=next(iter(RULESETS)), show_default=True)
@option("--level", type=click.IntRange(1, STRONGEST_BOT), default=2, show_default=True, help="Of the bots.")
@option("--seats", type=int, help="Bots take those that no person does.  [default: 2, or as invited]")
@option("--invite", "invited", multiple=True, metavar="NAME", help="Keep a seat for this player.")
@option("--open", "is_open", is_flag=True, help="Seat no bots, and wait for anyone to join.")
@option("--by-link", is_flag=True, help="Seat no bots, and wait for those to whom you give the link.")
@option("--dictionary", metavar="NAME", help="[default: the ruleset's own]")
@option("--option", "options", multiple=True, metavar="NAME=VALUE", help="Such as bonuses=shown.")
@option("--move-time", metavar="TIME", help="For each move, such as 10s or 1d.  [default: 2d]")
@option("--bank", metavar="TIME", help="For each player's slower moves, such as 15m.  [default: none]")
@option("--game", metavar="ID", help="Join this game or go back to it, in place of a new one.")
@option("--name", help="Who you are.  [default: whoever played there last]")
@option("--password", help="Asked for when it is needed. A name that is new gets an account.")
@option(
    "--my-key",
    type=click.Choice(get_args(KeyTask)),
    help="In place of playing: show your recovery code, take a key from one, or lock your new games.",
)
@option("--dispute", metavar="STATEMENT", help="Dispute a finished game, with the stamps that you hold.")
@option("--to", metavar="NUMBER|new", help="Which of the game's disputes the statement is for.")
@option("--appeal", is_flag=True, help="The statement asks for a new ruling.")
@storage_options
def command(
    url: str | None,
    game: str | None,
    name: str | None,
    password: str | None,
    my_key: KeyTask | None,
    dispute: str | None,
    to: str | None,
    appeal: bool,
    storage: Storage,
    **chosen: Any,
) -> None:
    """Play in the terminal: against a bot on this machine, or on the server or game page at URL."""
    _refuse_stray_arguments(url, my_key)
    with suppress(ImportError):
        import readline  # noqa: F401  Importing it gives `input` its line editing and history.
    console, terms = open_console(), _terms(**chosen)
    root, linked, secret = _read_address(url) if url else (None, None, None)
    game, agreed_format = linked or game, FIRST_FORMAT
    plea = _plea(dispute, to, is_appeal=appeal)
    if plea and not game:
        raise Unusable("Say which game to dispute: give the address of its page, or --game.")
    saved = SavedFiles.of(storage.data, root)
    with _server(root, storage) as reached:
        connection = Connection(reached, lambda note: say(console, note, "yellow"))
        player = account.resume(connection, saved, name, may_be_away=bool(game or my_key)) or (
            _sign_in(connection, saved, name, password) if root else _own(connection, saved, name, password)
        )
        if my_key:
            return manage_key(console, Keyring(saved, player.id), my_key)
        starter = None if game else Starter(connection, saved, player.id)
        if starter:
            game, agreed_format = starter.create(terms)
        assert game
        table = Table(connection, saved, game, player.id, lambda news: say(console, news, "yellow"), secret)
        page = f"/games/{game}#{MARK}{secret}" if secret else f"/games/{game}"
        say(console, f"You are {player.name}. In a browser: {reached}{page}", "dim")
        again = f"vortejo play {root}{page}" if root else f"vortejo play --game {game}"
        again += f" --name {shlex.quote(player.name)}"
        if storage.data != default_data_folder():
            again += f" --data {shlex.quote(str(storage.data))}"
        try:
            if plea:
                return _dispute(console, table, plea, reached)
            is_sound = _play(console, table, agreed_format, again, starter, reached)
        except BrokenPromise as broken:
            say(console, f"{broken} Your receipts are in {table.receipts_file}", "bold red")
            say_where_saved(console, table, table.save_latest(is_sound=False), again, is_sound=False)
            is_sound = False
    sys.exit(0 if is_sound else 1)


def _refuse_stray_arguments(url: str | None, my_key: KeyTask | None) -> None:
    """What follows `take` may be a recovery code, and is not shown."""
    extra = click.get_current_context().args
    if my_key == "take" and (extra or (url and ("://" not in url or "#" in url))):
        raise Unusable(
            "`--my-key take` asks for the recovery code, so that your shell's history does not keep it. "
            "Give it nothing but the server's address, such as https://example.org."
        )
    if extra:
        raise click.UsageError("Give one address at most, and put quotes round a value that has spaces.")


def _play(
    console: Console, table: Table, agreed_format: int, again: str, starter: Starter | None, root: str
) -> bool:
    """Whether no fault was found."""
    try:
        table.sit(agreed_format)
        if starter:
            starter.finish()
        _say_who_is_awaited(console, table, root)
        GameLoop(console, table).play()
    except (EOFError, KeyboardInterrupt):
        _leave(console, table, again, is_cut_off=False)
        return True
    except (Refused, Unanswered) as failure:
        if table.is_seated or isinstance(failure, Unanswered):
            _leave(console, table, again, is_cut_off=True)
        raise
    path, verdict = table.file_record()
    for line in fault_lines(verdict.fault) if verdict.fault else ["The record is sound."]:
        say(console, line)
    for note in verdict.notes:
        say(console, note.detail)
    say_where_saved(console, table, path, again, is_sound=verdict.sound)
    return verdict.sound


def _say_who_is_awaited(console: Console, table: Table, root: str) -> None:
    if (seats := table.open_seats()) is None:
        return
    if seats.awaited:
        say(console, f"Invited, and yet to join: {', '.join(map(marked_name, seats.awaited))}.")
    if seats.link and table.checked.game.terms.by_link:
        say(console, f"Whoever has this link can take a free seat: {root}{seats.link}")


def _leave(console: Console, table: Table, again: str, *, is_cut_off: bool) -> None:
    console.print()
    say(console, f"{'' if is_cut_off else 'The game goes on. '}To come back: {again}")
    if is_cut_off or table.stamps():
        say_where_saved(console, table, table.save_latest(), again)


def _plea(statement: str | None, to: str | None, *, is_appeal: bool) -> Plea | None:
    if statement is None:
        if to is not None or is_appeal:
            raise Unusable('--to and --appeal go with --dispute "your statement".')
        return None
    if to is None:
        return Plea(statement, None, is_appeal)
    if (to := to.strip().lower()) != "new" and not re.fullmatch("[0-9]{1,9}", to):
        raise Unusable("Give --to the number of a dispute, or `new`.")
    return Plea(statement, "new" if to == "new" else int(to), is_appeal)


def _dispute(console: Console, table: Table, plea: Plea, root: str) -> None:
    (filed, sent), held = table.dispute(plea), len(table.stamps())
    if fault := filed.verdict.fault:
        for line in *fault_lines(fault), f"The record with this fault is saved in {filed.path}":
            say(console, line)
    say(console, f"{_effect(plea, sent)} Follow it at {root}/disputes/{table.id}/{sent.after.id}")
    if sent.after.notice:
        say(console, sent.after.notice, "yellow")
    if held:
        say(console, f"The server took {sent.stamps} of your stamps, out of {held}.")


def _effect(plea: Plea, sent: Sent) -> str:
    if sent.before is None:
        return "You have opened a dispute."
    if plea.is_appeal and sent.after.status == "appealed":
        return "You have appealed against the ruling."
    if sent.after.status in ("open", "appealed"):
        return "Your statement is added to the dispute, which waits for a ruling."
    return "Your statement is added to the dispute. It asks for no ruling: for that, add --appeal."


def _terms(
    *,
    level: int,
    seats: int | None,
    invited: tuple[str, ...],
    is_open: bool,
    by_link: bool,
    options: tuple[str, ...],
    move_time: str | None,
    bank: str | None,
    **rest: str,
) -> dict[str, object]:
    if any("=" not in each for each in options):
        raise Unusable("Give each --option as NAME=VALUE, such as bonuses=shown.")
    if is_open and by_link:
        raise Unusable("Give --open for a game that anyone can join, or --by-link, but not both.")
    seats = max(2, 1 + len(invited) + by_link) if seats is None else seats
    most = RULESETS[rest["ruleset"]].profile.most_seats
    bots = [] if is_open or by_link else [level] * (min(seats, most) - 1 - len(invited))
    named = dict(each.split("=", 1) for each in options)
    clock = _clock_term("move_seconds", "--move-time", move_time) | _clock_term(
        "bank_seconds", "--bank", bank
    )
    company = {"seats": seats, "bots": bots, "invited": invited} | ({"by_link": True} if by_link else {})
    return {**company, "options": named, **clock, **rest}


def _clock_term(term: str, flag: str, typed: str | None) -> dict[str, int]:
    """Left out unless it is asked for, since an older server refuses a term that it does not know."""
    try:
        return {} if typed is None else {term: read_duration(typed)}
    except ValueError as error:
        raise Unusable(f"{flag}: {error}.") from None


def _read_address(typed: str) -> tuple[str, str | None, str | None]:
    """The server's address, the game whose page this is, and the secret in its link."""
    url = web_address(typed)
    found = _PAGE.fullmatch(url.raw_path)
    assert found
    secret = _SECRET.match(url.fragment)
    return str(url.origin()) + found["root"], found["game"], secret[1] if secret else None


@contextmanager
def _server(root: str | None, storage: Storage) -> Iterator[str]:
    if root:
        yield root
        return
    with (
        listen("127.0.0.1", 0) as listener,
        storage.url() as url,
        own_server(storage.settings(url, limits=False), listener),
    ):
        yield address(listener)


def _sign_in(connection: Connection, saved: SavedFiles, name: str | None, password: str | None) -> Person:
    try:
        connection.get("/rulesets", dict)  # A wrong address is reported before a password is asked for.
    except Refused as refused:
        raise Unusable(f"{connection.root} is not a Vortejo server or a game's page. {refused}") from None
    name = name or click.prompt("Name")
    if password:
        return account.sign_in(connection, saved, name, password, lambda: True)
    question = "No account has that name and password. Create it?"
    typed = click.prompt("Password", hide_input=True)
    return account.sign_in(connection, saved, name, typed, lambda: click.confirm(question))


def _own(connection: Connection, saved: SavedFiles, name: str | None, password: str | None) -> Person:
    """On one's own machine a new account needs no question: its token is kept beside its database."""
    if name is None:
        with suppress(KeyError, OSError):
            name = getpass.getuser()
    try:
        return account.sign_in(
            connection, saved, name or "Player", password or secrets.token_urlsafe(), lambda: True
        )
    except Refused as refused:
        if password or refused.code != "wrong_password":
            raise
    click.echo("That name has an account here already.")
    return _sign_in(connection, saved, name, None)

"""What a player types or keeps on disk: texts, addresses, recovery codes, and the terminal's own files."""

from contextlib import suppress

import msgspec

from benchmarks.fuzz.inputs import argument, saved
from events.canonical import canonical
from events.event import PlayerId
from games.refusals import Refusal
from service.cli.commands.play import _read_address
from service.client.key_watch import KeyWatch
from service.client.keyring import Keyring
from service.client.recovery_code import read_recovery_code, recovery_code
from service.client.remote import pasted_address
from service.client.saved_files import SavedFiles
from service.client.signed_action import SignedAction
from service.client.starting import _Attempt
from service.client.witnesses import remembered
from service.errors import Unusable
from service.log.texts import clean_text
from service.people.looks import looks_of
from service.people.names import clean_name
from service.tournaments.requests import clean_description, clean_title

GAME, PLAYER = "game1", PlayerId("p0")
FILES = (
    *("sign-ins.json", "witnesses.json", f"games/{GAME}.json"),
    *(f"players/{PLAYER}.{what}.json" for what in ("keys", "met", "starting")),
    *(f"games/{GAME}.{what}.json" for what in ("deal", "stamps", "signed")),
)


def free_text(data: bytes) -> None:
    text = data.decode(errors="replace")
    for typed in (text, *text.split("\n")):
        with suppress(Refusal):
            cleaned = clean_text("message", typed)
            assert "\0" not in cleaned, "Postgres can store it"
            assert clean_text("message", cleaned) == cleaned
        for clean in (clean_title, clean_description):
            with suppress(Refusal):
                clean(typed)
        with suppress(Refusal):
            looks_of(clean_name(typed))


def server_address(data: bytes) -> None:
    """As `play` and `open` read it. Nothing connects."""
    for line in argument(data).split("\n"):
        with suppress(Unusable):
            _read_address(line)
        with suppress(Unusable):
            pasted_address(line).origin()


def typed_code(data: bytes) -> None:
    for line in argument(data).split("\n"):
        with suppress(Unusable):
            key = read_recovery_code(line)
            assert read_recovery_code(recovery_code(key)).seed == key.seed


def own_files(data: bytes) -> None:
    """The input stands in the place of each file."""
    paths = [saved(data, f"play/{name}") for name in FILES]
    files = SavedFiles(paths[0].parent)
    for read in (
        files.sign_ins,
        lambda: remembered(files),
        Keyring(files, PLAYER).held,
        lambda: KeyWatch(files, PLAYER).denied(GAME),
        files.of_player(PLAYER, "starting", _Attempt).read,
        lambda: files.record(GAME),
        lambda: files.deal(GAME, PLAYER),
        lambda: files.stamps(GAME, PLAYER),
        lambda: _send_again(files),
    ):
        with suppress(Unusable):
            read()


def _send_again(files: SavedFiles) -> None:
    for action in files.of_game(GAME, "signed", dict[PlayerId, list[SignedAction]]).read().get(PLAYER, []):
        str(action)
        msgspec.json.encode(action.request())
        canonical(action.to_stamp())

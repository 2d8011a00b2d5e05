"""Each kind of input that we parse, read the way that its command reads it."""

import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

import click
import msgspec
from click.testing import CliRunner
from msgspec import Struct

from benchmarks.fuzz import peers, players, settings
from benchmarks.fuzz.audits import read_both_ways, read_notebook
from benchmarks.fuzz.edits import edit_json, edit_text
from benchmarks.fuzz.forgery import signed_again
from benchmarks.fuzz.inputs import argument, saved
from dictionaries.alphabet import other_readings
from dictionaries.amendment_file import plan, read_wishes
from dictionaries.amendments import amended_words, latest_changes
from dictionaries.shipped import shipped, shipped_names
from dictionaries.word_file import BadWordFile, read_words
from events.checkpoint import Checkpoint
from events.notes import MalformedKey, MalformedNote, Note
from events.receipt import Receipt
from games.refusals import Refusal
from games.rulesets import RULESETS
from service.backup.archive import KEY, MANIFEST, is_backup, open_backup
from service.backup.restore import require_restorable
from service.cli.audit_state import read_state
from service.cli.commands import moves, replay, rescore, verify
from service.cli.own_files import WordChoices, read_own_files
from service.client.receipts import read_keys, read_receipts
from service.errors import Unusable
from service.input_files import MEGABYTE, read_text
from service.keys.key_file import read_key
from service.mail.addresses import clean_address
from service.people.names import clean_name
from service.terminal.durations import read_duration, spell_duration
from service.terminal.typed import NotUnderstood, read_line
from service.witness.submission import Submission
from service.witness_client.address import BadWitness, read_witnesses

SAMPLES = Path(__file__).with_name("samples")
WITNESSES = (  # of the sample records
    "witness.example.org+2396a371+BMhTrQ8M0rYZrqks7sT9VqJNZJnVhM55JX5Fz9gTm2Cn",
    "witness.example+eeca13e3+BPivq+AEpeEsMYJrrLe62Bn8NmoelvsabFCcHFUPUADu",
)


class Target(Struct, frozen=True):
    """`read` lets through only what a user would see as a traceback."""

    read: Callable[[bytes], object]
    pattern: str  # of its samples
    edit: Callable[[bytes, int], bytes | None] = edit_text

    def samples(self) -> list[Path]:
        return sorted(SAMPLES.glob(self.pattern))


def gcg(data: bytes) -> None:
    _run(rescore.command, data)
    _run(rescore.command, data, "--json")


def record(data: bytes) -> None:
    _run(verify.command, data, *(f"--witness={key}" for key in WITNESSES))
    _run(verify.command, data, "--json")
    _run(replay.command, data)


def forged_record(data: bytes) -> None:
    record(signed_again(data))


def note(data: bytes) -> None:
    for kind in (Receipt, Checkpoint):
        with suppress(MalformedNote):
            text = Note.parse(argument(data)).text
            assert str(kind.parse(text)) == text, "a signed text has one spelling"
    with suppress(Refusal):
        Submission.parse(argument(data))
    with suppress(Unusable):
        read_receipts(str(saved(data)))


def key(data: bytes) -> None:
    with suppress(Unusable):
        read_keys((argument(data),))
    with suppress(BadWitness):
        read_witnesses([argument(data)])
    with suppress(MalformedKey):
        read_key(saved(data))


def word_list(data: bytes) -> None:
    for choices in (WordChoices(), WordChoices(fold=True, no_names=True)):
        _add_dictionary(saved(data), SAMPLES / "tiles.txt", choices)


def tile_file(data: bytes) -> None:
    _add_dictionary(SAMPLES / "words.txt", saved(data), WordChoices())
    _run(rescore.command, (SAMPLES / "classic.gcg").read_bytes(), "--tiles", str(saved(data)))


def amendment(data: bytes) -> None:
    eo = shipped("eo")
    with suppress(Unusable, BadWordFile):
        wishes = read_wishes(read_text(saved(data), MEGABYTE), eo.alphabet).wishes
        changes = plan(eo, wishes[::2], wishes[1::2], inflect=True).changes
        words = amended_words(eo, latest := latest_changes(changes))
        assert all((form in words) == change.added for form, change in latest.items())


def positions(data: bytes) -> None:
    _run(moves.command, data, "--words", str(SAMPLES / "words.txt"))


def typed(data: bytes) -> None:
    for line in argument(data).split("\n"):
        for dictionary in map(shipped, shipped_names()):
            with suppress(NotUnderstood):
                read_line(line, dictionary.alphabet)
            dictionary.look_up(line)
            other_readings(line, dictionary.alphabet)
        for read in (clean_name, clean_address, *(rules.grid.parse for rules in RULESETS.values())):
            with suppress(Refusal):
                read(line)


def duration(data: bytes) -> None:
    for line in argument(data).split("\n"):
        with suppress(ValueError):
            seconds = read_duration(line)
            assert read_duration(spell_duration(seconds)) == seconds


def audit_state(data: bytes) -> None:
    with suppress(Unusable):
        read_state(saved(data))


def backup(data: bytes) -> None:
    path = saved(data)
    is_backup(path)
    with suppress(Unusable), open_backup(path) as opened:
        require_restorable(opened, path.with_name(KEY))
        f"{opened.manifest.events:,} {opened.manifest.taken}".encode()


def backup_manifest(data: bytes) -> None:
    """In a sound archive, whose checksums would otherwise stop every change."""
    packed = io.BytesIO()
    with ZipFile(SAMPLES / "backup.zip") as sample, ZipFile(packed, "w") as archive:
        for name in sample.namelist():
            archive.writestr(name, data if name == MANIFEST else sample.read(name))
    backup(packed.getvalue())


def _add_dictionary(words: Path, tiles: Path, choices: WordChoices) -> None:
    with suppress(Unusable):
        dictionary, report = read_own_files("own", str(words), str(tiles), choices)
        msgspec.json.encode(report)
        if choices == WordChoices():
            listed = read_words(read_text(words, MEGABYTE), dictionary.alphabet)
            assert b"".join(dictionary.words.chunks()).decode().split() == sorted(listed.words)
        for rules in RULESETS.values():
            rules.objection_to(dictionary.tiles)


def _run(command: click.Command, data: bytes, *options: str) -> None:
    with suppress(Unusable):
        CliRunner().invoke(command, ["-", *options], data, catch_exceptions=False)


TARGETS = {
    "gcg": Target(gcg, "*.gcg"),
    "record": Target(record, "record-*.json", edit_json),
    "forged-record": Target(forged_record, "record-*.json", edit_json),
    "served-record": Target(read_both_ways, "record-*.json"),
    "organised": Target(forged_record, "organised-*.json", edit_json),
    "note": Target(note, "note-*"),
    "key": Target(key, "key-*"),
    "known-keys": Target(settings.known_keys, "known-keys.txt"),
    "endorsement": Target(peers.endorsement, "endorsement.txt"),
    "witness-answer": Target(peers.witness_answer, "witness-*.txt"),
    "witness-list": Target(peers.witness_list, "witness-list.json", edit_json),
    "push-subscription": Target(peers.push_subscription, "push-subscription.txt"),
    "mail-answer": Target(peers.mail_answer, "mail-answers.txt"),
    "headers": Target(peers.headers, "headers.txt"),
    "database-url": Target(settings.database_url, "database-urls.txt"),
    "address": Target(settings.addresses, "addresses.txt"),
    "word-list": Target(word_list, "words.*"),
    "tile-file": Target(tile_file, "tiles.*"),
    "amendment": Target(amendment, "amendment.txt"),
    "positions": Target(positions, "positions.tsv"),
    "typed": Target(typed, "typed.txt"),
    "free-text": Target(players.free_text, "free-text.txt"),
    "server-address": Target(players.server_address, "server-addresses.txt"),
    "recovery-code": Target(players.typed_code, "recovery-codes.txt"),
    "own-files": Target(players.own_files, "own-*.json", edit_json),
    "duration": Target(duration, "durations.txt"),
    "audit-state": Target(audit_state, "audit-state.json", edit_json),
    "audit-notebook": Target(lambda data: read_notebook(saved(data)), "audit.notebook", lambda *_: None),
    "backup": Target(backup, "backup.zip", lambda data, seed: None),
    "backup-manifest": Target(backup_manifest, "backup-manifest.json", edit_json),
}

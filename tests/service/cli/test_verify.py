import gzip
import json
import subprocess
import sys
import unicodedata

import pytest

from dictionaries.graph import canonical_bytes, list_hash
from events.chain import Head, chain
from events.entry import entry_json
from events.game import WordListPin
from events.instant import later
from games.commands import CallTime, Surrender
from projections.verify import LARGEST_RECORD
from tests.support.api import start_game
from tests.support.commands import run, run_beside
from tests.support.records import SIGNER, Match, forged, nth, receipt_for, record_of, under_way
from tests.support.servers import START
from tests.support.signed_records import KEYS, PaperWitness, SignedMatch
from tests.support.tournaments import OnPaper


@pytest.fixture
def entries():
    return under_way().do(Surrender(0)).entries


@pytest.fixture
def saved(tmp_path):
    def save(content, name="record.json"):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return save


def reordered(value):
    if isinstance(value, dict):
        return {key: reordered(value[key]) for key in reversed(value)}
    return [reordered(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_record_that_an_editor_saved_again_is_sound(entries, saved, encoding, form):
    text = json.dumps(reordered(record_of(entries)), indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    result = run(
        "verify", saved(unicodedata.normalize(form, text).encode(encoding)), "--key", SIGNER.verifier
    )
    assert (result.exit_code, result.stdout.splitlines()[0]) == (
        0,
        "SOUND: the record of game game1 has no fault.",
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "it is empty"),
        (lambda text: text[:5000], "it stops before the record's end"),
        (lambda text: text.replace(":", ";", 1), "its JSON is broken in line 1, column 10"),
        (lambda text: "<!doctype html>", "it is a web page"),
        (lambda text: "[1]", "not a record"),
        (lambda text: gzip.compress(text.encode()), "compressed with gzip"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: " " * (LARGEST_RECORD + 1), "larger than the limit of 16 MB"),
        (lambda text: "[" + "[]," * 600_000 + "0]", "far more than any record"),
        (lambda text: text.replace('"format": 1', '"format": 3'), "too new: upgrade"),
        (lambda text: text.replace('"format": 1', '"format": true'), "Expected `int`"),
        (lambda text: text.replace('"format": 1', '"format": 1, "events": []'), '"events" is given twice'),
        (lambda text: text.replace('"format": 1', '"format": 1, "reciepts": []'), "a field “reciepts”"),
        (lambda text: json.dumps(json.loads(text) | {"earlier_keys": [""] * 101}), "more keys or receipts"),
        (lambda text: json.dumps(json.loads(text) | {"events": []}), "it has 0 events"),
    ],
)
def test_a_broken_file_is_unusable(entries, saved, spoil, cause):
    result = run("verify", saved(spoil(json.dumps(record_of(entries)))))
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_forgery_is_told_plainly_and_as_json(entries, saved):
    nth(entries, "GameEnded")["event"]["data"]["winners"] = [0]
    path = saved(forged(entries))
    result = run("verify", path, "--key", SIGNER.verifier)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "NOT SOUND: the record of game game1 has a fault.",
        "",
        f"Event {len(entries)}: This is not the winner that the rules give.",
        "  Recorded: winners: 0",
        "  Right:    winners: 1",
        "The server signed this record. Keep what you have: it is proof against the operator.",
    ]
    verdict = json.loads(run("verify", "-", "--json", stdin=path.read_bytes()).stdout)
    assert (verdict["sound"], verdict["fault"]["seq"]) == (False, len(entries))


@pytest.mark.parametrize(("seconds", "notes"), [(-301, ["dated_ahead"]), (-300, [])])
def test_a_timeout_dated_at_a_deadline_that_has_not_come(saved, monkeypatch, seconds, notes):
    match = under_way()
    deadline = match.game.deadline
    path = saved(record_of(match.do(CallTime(), at=deadline).entries))
    monkeypatch.setattr("service.cli.commands.verify.system_clock", lambda: later(deadline, seconds))
    found = json.loads(run("verify", path, "--json").stdout)["notes"]
    assert [(note["code"], note["seq"]) for note in found] == [(code, match.head.seq - 1) for code in notes]


def test_a_receipt_that_was_saved_in_part_is_not_passed_over(entries, saved):
    kept = json.dumps([receipt_for(entries[-1])] * 2)[:-40]
    result = run("verify", saved(record_of(entries)), "--receipt", saved(kept, "kept.json"))
    assert (result.exit_code, "Cannot use a receipt" in result.stderr) == (2, True)


def test_a_tournament_has_entrants_and_no_seats(saved):
    paper = OnPaper("swiss", "ab")
    paper.start()
    head, entries = Head("season"), []
    for events in paper.appends:
        append, head = chain(head, events, START, paper.state.secret)
        entries += [json.loads(entry_json(entry, opened=False)) for entry in append]
    lines = run("verify", saved(record_of(entries))).stdout.splitlines()
    assert sorted(lines[3:5]) == ["  Entrant: a", "  Entrant: b"]


def test_a_name_cannot_steer_the_terminal(entries, saved):
    result = run("verify", saved(record_of(entries) | {"names": {"p0": "\x1b[2J\nSOUND"}}))
    assert "  Seat 0: p0, whom the file calls “\\x1b[2J\\nSOUND”" in result.stdout.splitlines()


@pytest.mark.parametrize(
    "write",
    [
        lambda notes: "".join(notes),
        lambda notes: "\n".join(notes).replace("\n", " \r\n").strip().encode("utf-16"),
        lambda notes: "".join(notes).encode("cp1252"),
        lambda notes: notes,
        lambda notes: "\n".join(json.dumps({"game": {}, "receipt": note}) for note in notes),
    ],
)
def test_kept_receipts_are_read_however_they_were_saved(entries, saved, write):
    kept = saved(write([receipt_for(entries[0]), receipt_for(entries[-1])]), "kept.txt")
    result = run("verify", saved(record_of(entries[:-2])), "--receipt", kept)
    assert result.exit_code == 1
    assert "proof against the operator" in result.stdout
    assert receipt_for(entries[-1]) in result.stdout


def test_unusable_keys_and_receipts_are_not_passed_over(entries, saved):
    path, other = saved(record_of(entries)), receipt_for({"event": entries[0]["event"] | {"stream": "game2"}})
    for option, value, cause in [
        ("--key", "nonsense", "a key is written"),
        ("--key", SIGNER.private_text(), "Cannot use a key: this is a private key"),
        ("--receipt", saved("hello", "none.txt"), "holds no receipt"),
        ("--receipt", saved(other[:60], "cut.txt"), "Cannot use a receipt"),
        ("--receipt", saved(other, "other.txt"), "None of the receipts is for game1"),
    ]:
        result = run("verify", path, option, value)
        assert result.exit_code == 2
        assert cause in result.stderr


def test_a_word_list_is_taken_as_served_or_as_typed_but_only_with_the_pinned_hash(saved):
    words = {first + second for first in "aeiou" for second in "lmnrst"}
    match = Match("classic", words=words, pin=WordListPin("club", list_hash(words))).play(3)
    path = saved(record_of(match.do(Surrender(0)).entries))
    assert "No word was looked up" in run("verify", path).stdout
    for content in (canonical_bytes(words), "\r\n".join(words).upper().encode("utf-16")):
        assert "Every word was looked up" in run("verify", path, "--words", saved(content, "words")).stdout
    wrong = run("verify", path, "--words", saved("al\nam\n", "words"))
    assert wrong.exit_code == 2
    assert "are not the list that this game was played with" in wrong.stderr


def test_it_needs_no_database_driver(entries, saved):
    program = "import sys; sys.modules['asyncpg'] = None; from service.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "verify", saved(record_of(entries))], capture_output=True
    )
    assert (done.returncode, done.stdout[:5]) == (0, b"SOUND")


async def test_a_real_game_by_its_addresses_and_from_a_player_s_own_file(server, saved):
    table = await start_game(server)
    await table.play(2)
    own = await table.players[0].get(f"{table.path}/record") | {"receipts": table.receipts}
    assert "Every tile played by seat 0 was on the rack" in (await run_beside("verify", saved(own))).stdout
    await table.surrender(1)
    await server.site.follower.settle()
    for path in (table.path, f"{table.path}/?seq=3#board", f"/api/v1{table.path}/record"):
        result = await run_beside("verify", server.url + path, "--key", await server.get("/ledger/key"))
        assert result.exit_code == 0
        assert "Could not be checked" not in result.stdout
    missing = await run_beside("verify", f"{server.url}/games/nosuchgame")
    assert (missing.exit_code, "HTTP 404" in missing.stderr) == (2, True)


def test_format_1_says_that_who_moved_is_not_proved(entries, saved):
    assert "Who moved is not proved" in run("verify", saved(record_of(entries))).stdout
    assert "Who moved is not proved" not in run("verify", saved(record_of(SignedMatch().entries))).stdout


@pytest.mark.parametrize(
    ("given", "status", "said"),
    [
        ([f"p0={KEYS[0].public}"], 0, "SOUND"),
        ([f"ĉiĉo=x = '{KEYS[0].public.upper()}'"], 0, "SOUND"),
        ([f"p0={KEYS[1].public}", f"p0={KEYS[0].public}"], 0, "SOUND"),
        ([f"p0={KEYS[1].public}"], 1, "Event 2: This action of player p0 bears none of the keys"),
        ([f"p1={KEYS[1].public}"], 1, "Recorded: no signature"),
        ([f"Nobody={KEYS[0].public}"], 2, "is not the id or the name of one player"),
        ([KEYS[0].public], 2, "PLAYER=KEY"),
        ([f"p0={KEYS[0].public[:8]}"], 2, "64 hex digits"),
    ],
)
def test_a_players_actions_are_held_against_their_known_keys(saved, given, status, said):
    record = record_of(SignedMatch().forge(Surrender(1)).entries) | {"names": {"p0": "Ĉiĉo=X"}}
    result = run("verify", saved(record), *(part for each in given for part in ("--signer", each)))
    assert (result.exit_code, said in result.output, "operator" in result.output) == (status, True, False)


def test_a_witness_is_given_by_its_key(entries, saved):
    witness = PaperWitness()
    file = saved(record_of(entries) | {"witnessed": [witness.witnessed(entries[-1], "2026-03-01T11:00:00Z")]})
    for given in witness.key, f" '{witness.key}' https://witness.example.org/witness\r\n":
        said = f"had seen it up to event {len(entries)} by 2026-03-01T11:00:00.000Z."
        assert said in run("verify", file, "--witness", given).stdout
    for given, cause in (SIGNER.verifier, "the key of a server"), ("https://a.example", "only its address"):
        result = run("verify", file, "--witness", given)
        assert (result.exit_code, cause in result.output) == (2, True)

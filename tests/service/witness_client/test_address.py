"""Witnesses as people paste them, and what the page's policy makes of their addresses."""

import pytest

from events.cosignatures import Cosigner
from events.notes import Signer
from service.cli.commands.serve import command as serve
from service.web.policy import page_policy
from service.witness_client.address import BadWitness, WitnessAt, read_witnesses
from tests.support.commands import run

COSIGNER = Cosigner("a,b.example/w", bytes(range(32)))
KEY, URL = COSIGNER.key, "https://b.example/witness"
OTHER = WitnessAt(Cosigner("https://c.example", bytes(32)).key, "http://[::1]:7380")


@pytest.mark.parametrize(
    "pasted",
    [
        f"{KEY} {URL}",
        f"\ufeff {KEY}\r\n\t{URL}/ \r\n",
        f'"{KEY} {URL}"',
        f"\u201c{KEY}\u201d,\u00a0<{URL}>",
        f"{URL} {KEY}",
        f"{KEY} HTTPS://B.Example:443/witness/key",
        f"{KEY} {URL}/add-checkpoint",
    ],
)
def test_a_witness_as_it_is_pasted(pasted):
    assert WitnessAt.parse(pasted) == WitnessAt(KEY, URL)


@pytest.mark.parametrize("between", [" ", "\n", ",", "; "])
def test_the_variable_names_several(monkeypatch, between):
    monkeypatch.setenv("VORTEJO_WITNESS", between.join([f"{KEY} {URL}", str(OTHER), f"{KEY} {URL}/"]))
    assert serve.make_context("serve", []).params["witnesses"] == (WitnessAt(KEY, URL), OTHER)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (f"{KEY}", 'given as "KEY URL"'),
        (f"{URL}", 'given as "KEY URL"'),
        (f"{KEY} b.example/witness", "begins with https://"),
        (f"{KEY} ftp://b.example", "is not a web address"),
        (f"{KEY} https://*.example", "is not a web address"),
        (f"{KEY} https://b.example:99999", "is not a web address"),
        (f"{KEY} https://me:secret@b.example", "has no user, password"),
        (f"{str(KEY)[:-4]} {URL}", "is not an Ed25519 key"),
        (f"x{KEY} {URL}", "id does not match"),
        (f"{Signer.generate('b.example').verifier} {URL}", "the key of a server"),
        (f"{KEY} {URL} {KEY} https://c.example", "one key is given with two addresses"),
        (" ".join(f"{Cosigner.generate('w').key} {URL}" for _ in range(17)), "at most 16"),
    ],
    ids=range(12),
)
def test_what_cannot_be_used_is_named(pasted, cause):
    with pytest.raises(BadWitness, match=cause):
        read_witnesses([pasted])


def test_a_private_key_is_refused_and_not_shown(tmp_path):
    private = COSIGNER.private_text()
    result = run("serve", "--data", tmp_path / "data", "--witness", f"{private} {URL}")
    assert (result.exit_code, "this is a private key" in result.output) == (2, True)
    assert private[-20:] not in result.output
    assert not (tmp_path / "data").exists()


def test_no_address_can_add_to_the_policy():
    hostile = [
        "https://a;script-src *",
        "https://a b",
        "https://a,b",
        "https://*",
        "https://a'",
        "data:",
        "*",
        "",
    ]
    assert page_policy(hostile) == page_policy([])
    reached = page_policy([f"{URL};script-src *\r\nX: y", URL, "http://ĉu.example:81"])
    origins = "connect-src 'self' https://b.example http://xn--u-3ha.example:81;"
    assert reached == page_policy([]).replace("connect-src 'self';", origins)

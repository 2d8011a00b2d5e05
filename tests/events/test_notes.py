import pytest

from events.notes import (
    BadSignature,
    MalformedKey,
    MalformedNote,
    Note,
    Signer,
    UnknownSigner,
    Verifier,
    note,
)

# The example in the documentation of golang.org/x/mod/sumdb/note.
PRIVATE = "PRIVATE+KEY+PeterNeumann+c74f20a3+AYEKFALVFGyNhPJEMzD1QIDr+Y7hfZx09iUvxdXHKDFz"
PUBLIC = "PeterNeumann+c74f20a3+ARpc2QcUPDhMQegwxbzhKqiBfsVkmqq/LDE4izWy10TW"
TEXT = "If you think cryptography is the answer to your problem,\nthen you don't know what your problem is.\n"
LINE = (
    "— PeterNeumann "
    "x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM=\n"
)
NOTE = f"{TEXT}\n{LINE}"
PETER = Verifier.parse(PUBLIC)


def cosigned(signer, text=TEXT):
    return NOTE + note("", signer.name, signer.signature(text)).lstrip("\n")


def test_the_published_key_gives_the_published_note():
    signer = Signer.parse(PRIVATE)
    assert signer.sign(TEXT) == note(TEXT, "PeterNeumann", signer.signature(TEXT)) == NOTE
    assert (signer.private_text(), str(signer.verifier)) == (PRIVATE, PUBLIC)
    assert (PETER.name, PETER.id) == ("PeterNeumann", bytes.fromhex("c74f20a3"))


def test_the_published_note_opens():
    opened = Note.parse(NOTE)
    assert (opened.text, opened.signed_by([PETER])) == (TEXT, [PETER])


@pytest.mark.parametrize("text", ["ĉ\n", "\n", "a\n\nb\n", "a\n\n", "a\u2028b\x85\n", NOTE])
def test_any_text_comes_back(text):
    signer = Signer.generate("ŝlosilo.example/1")
    opened = Note.parse(signer.sign(text))
    assert (opened.text, opened.signed_by([signer.verifier])) == (text, [signer.verifier])


def test_signatures_of_unknown_keys_are_ignored_even_under_the_same_name():
    namesake = Signer.generate("PeterNeumann")
    assert Note.parse(cosigned(namesake, "other\n")).signed_by([PETER]) == [PETER]
    with pytest.raises(UnknownSigner):
        Note.parse(NOTE).signed_by([namesake.verifier])


def test_every_signer_is_named():
    witness, absent = Signer.generate("witness"), Signer.generate("absent")
    signers = Note.parse(cosigned(witness)).signed_by([PETER, absent.verifier, witness.verifier])
    assert signers == [PETER, witness.verifier]


def test_one_bad_signature_of_a_known_key_spoils_the_note():
    witness = Signer.generate("witness")
    with pytest.raises(BadSignature, match=witness.verifier.id.hex()):
        Note.parse(cosigned(witness, "other\n")).signed_by([PETER, witness.verifier])


@pytest.mark.parametrize(("old", "new"), [("think", "know"), ("kuBS", "kuBT"), ("nAM=", "")])
def test_a_changed_note_is_well_formed_but_badly_signed(old, new):
    changed = Note.parse(NOTE.replace(old, new))
    with pytest.raises(BadSignature, match="does not match"):
        changed.signed_by([PETER])


@pytest.mark.parametrize(
    "text",
    [
        "",
        TEXT,
        TEXT + "\n",
        TEXT + LINE,
        NOTE[:-1],
        NOTE + "\n",
        NOTE + LINE * 100,
        NOTE.replace("\n", "\r\n"),
        NOTE.replace("think", "\t"),
        NOTE.replace("think", "\ud800"),
        NOTE.replace("—", "-"),
        NOTE.replace("Peter", "Peter+"),
        NOTE.replace("Peter", "Peter\u00a0"),
        NOTE.replace("nAM=", "nAM"),
        NOTE.replace("nAM=", "nAN="),
        NOTE.replace("nAM=", "nAĈ="),
        TEXT + "\n— PeterNeumann x08gow==\n",
    ],
    ids=lambda _: "",
)
def test_malformed_notes(text):
    with pytest.raises(MalformedNote):
        Note.parse(text)


@pytest.mark.parametrize("text", ["", "no newline", "nul\0\n"])
def test_a_text_that_no_one_could_open_is_not_signed(text):
    with pytest.raises(MalformedNote):
        Signer.parse(PRIVATE).sign(text)


@pytest.mark.parametrize(
    ("parse", "text", "cause"),
    [
        (Verifier.parse, "", "is written"),
        (Verifier.parse, PUBLIC + "\n", "is written"),
        (Verifier.parse, PUBLIC[:-4], "not an Ed25519 key"),
        (Verifier.parse, PUBLIC.replace("+AR", "+Ah"), "not an Ed25519 key"),
        (Verifier.parse, PUBLIC.replace("Peter", "Petro"), "id does not match"),
        (Verifier.parse, PRIVATE, "is a private key"),
        (Signer.parse, PUBLIC, "starts with"),
        (Signer.parse, PRIVATE.replace("KDFz", "KDFy"), "id does not match"),
        *[(Signer.generate, name, "name cannot") for name in ["", "a b", "a+b", "a\n", "a\x1b"]],
    ],
)
def test_malformed_keys(parse, text, cause):
    with pytest.raises(MalformedKey, match=cause):
        parse(text)


def test_a_salt_is_an_hmac_under_the_private_key():
    by_openssl = "2ba242d21bfd44f82c5920d616d53ffc03d6c0c43fc7e7320f49b0867765bad0"
    assert Signer("a", bytes(32)).salt_for(b"a") == by_openssl
    assert Signer.generate("a").salt_for(b"a") != by_openssl

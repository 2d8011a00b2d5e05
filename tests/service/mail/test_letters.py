"""The form of a mail, whatever its text: RFC 5322 for lines, RFC 2045 for the body, RFC 2047 for headers."""

import re
from email import message_from_bytes, policy
from email.header import decode_header, make_header
from email.headerregistry import Address

from hypothesis import example, given, settings
from hypothesis import strategies as st
from yarl import URL

from service.mail.letters import Letter, as_bytes
from service.mail.relay import Relay
from tests.support.servers import START

LONG_ADDRESS = f"{'a' * 64}@{'b' * 63}.example"
LONG_SITE = f"https://example.org/{'club/' * 20}"
PIECES = (
    "word",
    "Ĉiuĵaŭde",
    "слово",
    "言葉",
    "كلمة",
    "🎲",
    "=?utf-8?q?=0A?=",
    "=",
    ".",
    ",",
    '"',
    "\\",
    "-" * 80,
)

words = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
phrases = st.lists(words, min_size=1, max_size=12).map(" ".join)
texts = st.lists(phrases | st.text(), min_size=1, max_size=12)


def written(name="Club", subject="Hello", paragraphs=("Hello",)):
    relay = Relay(URL("smtp://localhost"), Address(name, addr_spec="club@example.org"), URL(LONG_SITE))
    return as_bytes(relay, Letter(LONG_ADDRESS, subject, tuple(paragraphs), "f" * 32), "key", START)


def decoded(mail, header):
    unfolded = message_from_bytes(mail)[header].replace("\r\n", "")
    return str(make_header(decode_header(unfolded)))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts)
@example(["Hello Ĉefo,", "To get no more mail like this: https://example.org/unsubscribe#" + "f" * 32])
@example(["言葉" * 100])
@example(["x" * 999])
@example(["\0"])
def test_a_body_has_short_lines_and_reads_as_it_was_written(paragraphs):
    mail = message_from_bytes(raw := written(paragraphs=paragraphs), policy=policy.default)
    longest = 998 if mail["Content-Transfer-Encoding"] == "7bit" else 76
    for line in raw.partition(b"\r\n\r\n")[2].split(b"\r\n"):
        assert re.fullmatch(rb"[ -~]*", line)
        assert len(line) <= longest
    assert mail.get_content().split() == " ".join(paragraphs).split()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(phrases.filter(lambda name: "=?" not in name), phrases)
@example("Ĉ" * 60, "Ĉ" * 60)
def test_headers_are_folded_and_read_as_they_were_written(name, subject):
    mail = written(name, subject)
    for line in mail.partition(b"\r\n\r\n")[0].split(b"\r\n"):
        assert re.fullmatch(rb"[ -~]+", line)
        has_one_word = len(re.sub(rb"^[\w-]+:", b"", line).split()) == 1
        assert len(line) <= 76 or (has_one_word and b"=?" not in line)
    assert decoded(mail, "Subject").strip() == subject
    [sender] = message_from_bytes(mail, policy=policy.default)["From"].addresses
    assert sender.addr_spec == "club@example.org"
    # Python's newer parser keeps the space between two encoded words of a name, against RFC 2047.
    assert sender.display_name == name or decoded(mail, "From") == f"{name} <club@example.org>"


def test_an_address_or_a_link_is_never_broken_in_a_header_or_in_plain_english():
    lines = written(paragraphs=[LONG_SITE]).decode().split("\r\n")
    assert f"To: {LONG_ADDRESS}" in lines
    assert f"List-Unsubscribe: <{LONG_SITE}api/v1/unsubscribe/{'f' * 32}>" in lines
    assert LONG_SITE in lines

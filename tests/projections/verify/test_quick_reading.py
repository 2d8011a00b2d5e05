"""A server's own bytes are read by a quick way, which must let nothing by that the strict one refuses."""

import pytest
from msgspec import Raw

from projections.verify import UnreadableRecord, links, parse_record, record_file
from projections.verify.verdict import Faulty

ENTRY = (
    '{"event":{"at":"2026-03-01T12:00:00.000Z","data":{"seat":1},"last":true,"prev":"","seq":2,'
    '"stream":"a","type":"PlayerSurrendered"}}'
)
RECORD = f'{{"format":1,"key":"","events":[{ENTRY}],"receipt":"","names":{{}}}}'


def read(entry):
    [link] = links.read_links([Raw(entry.encode())])
    return link


def test_what_a_server_writes_needs_no_strict_reading_and_means_the_same(monkeypatch):
    record, link = parse_record(f"{RECORD}\n"), read(ENTRY.replace(",", ", "))
    monkeypatch.delattr(links, "strict_loads")
    monkeypatch.delattr(record_file, "_strictly_read")
    assert (parse_record(RECORD), read(ENTRY)) == (record, link)


@pytest.mark.parametrize(
    "number", ["9007199254740992", "-9007199254740992", "[1,9007199254740992]", "1.0", "-0"]
)
def test_numbers_that_readers_could_take_differently(number):
    with pytest.raises(Faulty, match="not a plain whole number"):
        read(ENTRY.replace('"seat":1', f'"seat":{number}'))


def test_the_largest_number_is_still_read():
    assert read(ENTRY.replace('"seat":1', '"seat":9007199254740991')).event.seat == 2**53 - 1


@pytest.mark.parametrize(("field", "before"), [('"seat":1', '"seat":0'), ('"event":', '"event":{}')])
def test_a_field_twice_in_an_entry(field, before):
    with pytest.raises(Faulty, match="given twice"):
        read(ENTRY.replace(field, f"{before},{field}"))


@pytest.mark.parametrize(
    ("start", "why"),
    [
        ('"format":1,"format":1', "given twice"),
        ('"format":1,"more":1', "does not know"),
        ('"format":0', "no release has written"),
        ('"format":99', "too new"),
    ],
)
def test_a_record_that_only_looks_like_a_servers(start, why):
    with pytest.raises(UnreadableRecord, match=why):
        parse_record(RECORD.replace('"format":1', start))

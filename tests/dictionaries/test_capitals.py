"""Names and acronyms are counted, and left out on request, where capitals show them."""

from string import ascii_uppercase

import pytest

from dictionaries.word_file import Reason, read_words

ENGLISH = tuple(ascii_uppercase)
MIXED = "apple\nBerlin\nPolish\npolish\nNATO\nGmbH\nBUS\nBus\nÅland\n"


def test_a_word_that_is_also_listed_more_plainly_is_not_counted():
    capitals = read_words(MIXED, ENGLISH).capitals
    assert (capitals.names.words, capitals.names.examples) == ({"berlin", "bus"}, ("Berlin", "Bus"))
    assert (capitals.acronyms.words, capitals.acronyms.examples) == ({"nato", "gmbh"}, ("NATO", "GmbH"))


def test_names_and_acronyms_are_left_out_line_by_line():
    read = read_words(MIXED, ENGLISH, names=False, acronyms=False)
    assert (read.words, read.repeats) == ({"apple", "polish"}, 1)
    assert [case.row.line for case in read.left_out if case.reason is Reason.NAME] == [2, 7, 8, 9]
    assert [case.row.line for case in read.left_out if case.reason is Reason.ACRONYM] == [5, 6]


def test_nouns_with_a_capital_can_be_kept():
    assert read_words(MIXED, ENGLISH, acronyms=False).words == {"apple", "berlin", "polish", "bus"}


@pytest.mark.parametrize("write", [str.upper, str.title])
def test_a_list_that_is_written_with_capitals_has_no_names(write):
    words = {f"{letter}at" for letter in "bcefhmoprs"}
    read = read_words("\n".join([*map(write, sorted(words)), "vat"]), ENGLISH, names=False, acronyms=False)
    assert read.words == {*words, "vat"}
    assert read.capitals.are_usual
    assert not read.capitals.names.words | read.capitals.acronyms.words

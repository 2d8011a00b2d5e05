"""Letters that have no tile are folded only on request, and never those of a misread code page."""

import unicodedata
from string import ascii_uppercase

import pytest

from dictionaries.own import own_dictionary, report
from dictionaries.tile_file import read_tiles
from dictionaries.word_file import BadWordFile, read_words

LATIN = ascii_uppercase
RUSSIAN = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
ESPERANTO = "ABCĈDEFGĜHĤIJĴKLMNOPRSŜTUŬVZ"


def add(text, letters, **choices):
    tile_file = read_tiles("".join(f"{letter} 5 1\n" for letter in letters))
    word_file = read_words(text, tile_file.alphabet, **choices)
    return report(own_dictionary("club", word_file, tile_file), word_file)


@pytest.mark.parametrize(
    ("typed", "letters", "word"),
    [
        ("größe", LATIN + "Ö", "grösse"),
        ("GRÖẞE", LATIN, "grosse"),
        ("cœur", LATIN, "coeur"),
        ("blåbær", LATIN + "Æ", "blabær"),
        ("ĳﬂ", LATIN, "ijfl"),
        ("łøđħ", LATIN, "lodh"),
        ("þǿ", LATIN + "Ø", "thø"),
        ("ǿl", LATIN, "ol"),
        ("İzmır", LATIN, "izmir"),
        ("tiếng", LATIN + "Ê", "tiêng"),
        ("țară", LATIN + "ŢĂ", "ţară"),
        ("ёлочный", RUSSIAN, "елочный"),
        ("вода\u0301", RUSSIAN, "вода"),
        ("μαΐου", "ΑΙΜΟΥ", "μαιου"),
        ("οδός", "ΟΔΣ", "οδος"),
        ("kafe\u0301cxw\u01d4ù", ESPERANTO, "kafeĉŭŭŭ"),
    ],
)
def test_a_letter_without_a_tile_becomes_the_nearest_with_one(typed, letters, word):
    text = unicodedata.normalize("NFC", typed)
    assert read_words(text, tuple(letters), fold=True).words == {word}
    with pytest.raises(BadWordFile):
        read_words(text, tuple(letters))


def test_signs_and_other_scripts_are_not_folded():
    read = read_words("cat\nl’été\nкот\nnº\nm²\n", tuple(LATIN), fold=True)
    assert (read.words, read.folds, len(read.left_out)) == ({"cat"}, (), 4)


def test_the_report_says_what_was_folded():
    assert add("ete\nfuß\nété\nÉPÉE\n", LATIN, fold=True)[5:8] == [
        "Repeated words, kept once: 1",
        "Folded é to e: 2, first in line 3, “été”",
        "Folded ß to ss: 1, first in line 2, “fuß”",
    ]


def test_the_option_is_named_only_where_it_would_help():
    with pytest.raises(BadWordFile, match=r"With --fold, 2 would .*“fuß” as FUSS\. Otherwise remove the"):
        add("aber\nfuß\nweiß\n", LATIN)
    assert add("ami\nchat\nde\nété\n", LATIN)[-1].startswith("With --fold, 1 would")
    with pytest.raises(BadWordFile) as refusal:
        add("ami\nкот\nпёс\n", LATIN)
    assert "--fold" not in str(refusal.value)


@pytest.mark.parametrize("fold", [False, True])
@pytest.mark.parametrize(
    ("text", "code_page", "letters"),
    [
        ("domo\nĉevalo\nŝafo\n", "ISO-8859-3", ESPERANTO),
        ("dom\nkoń\nręka\nmąka\n", "ISO-8859-2", LATIN + "ĄĘŃ"),
        ("dom\nkoń\nręka\nmąka\nłza\n", "ISO-8859-2", LATIN),
        ("вода\nлуна\n", "cp1251", LATIN),
    ],
)
def test_another_code_page_is_refused(text, code_page, letters, fold):
    with pytest.raises(BadWordFile, match=r"code page.*Convert it to UTF-8"):
        add(text.encode(code_page).decode("cp1252"), letters, fold=fold)

from pathlib import Path
from string import ascii_uppercase

import pytest

from dictionaries.word_file import BadWordFile, Reason, read_words

ENGLISH = tuple(ascii_uppercase)
ESPERANTO = tuple("ABCĈDEFGĜHĤIJĴKLMNOPRSŜTUŬVZ")
ENABLE = Path(__file__).parents[3] / "shared/data/enable1.txt"

LAYOUTS = {
    "plain": "cat\ndog\nemu",
    "any case": "CAT\nDog\nemu\n",
    "capital first": "Cat\ndog\nemu\n",
    "padding and blank lines": "\n  cat \n\n\tdog\t\n\u00a0emu\u200b\n\n",
    "comments": "# Pets\ncat # purrs\n// more\ndog // barks\nemu\n",
    "title": "My word list\ncat\ndog\nemu\n",
    "title in lower case": "animal words\nemu\ncat\ndog\n",
    "title of one word": "Dictionary\n====\ncat\ndog\nemu\n",
    "two titles": "Pet Words\nExported on 2024-01-02, by the club\n\ncat\ndog\nemu\n",
    "title with a colon": "Word list: pets\ncat\ndog\nemu\n",
    "title with a colon after one word": "Title: pets\nemu\ncat\ndog\n",
    "count first": "3\ncat\ndog\nemu\n",
    "heading": "word\ncat\nemu\ndog\n",
    "definitions": "CAT a feline [n -S]\nDOG to follow, closely [v]\nEMU a bird; it runs\n",
    "short definitions": "cat feline\ndog canine\nemu bird\n",
    "title over definitions": "Club word list\nDOG to follow\nCAT a feline\nEMU a bird\n",
    "title out of order": "our word list\ncat a feline\ndog to follow\nemu a bird\n",
    "title over any case": "My word list\nCAT a feline\nDog - canine\nemu\n",
    "definition of the first alone": "cat a small feline\ndog\nemu\n",
    "some definitions": "cat\ndog\ta canine\nemu - bird\n",
    "some definitions after a space": "cat\ndog a loyal canine\nemu\n",
    "marks before definitions": "cat: feline\ndog (canine)\nemu = bird\n",
    "marks after words": "cat#\ndog*\nemu+\n",
    "numbered": "1. cat\n2) dog\n3 emu\n",
    "bullets": "- cat\n* dog\n• emu\n",
    "frequencies": "dog 90\ncat 80\nemu 3\n",
    "csv": 'word,definition\n"cat","small, furry"\ndog,"says ""woof"""\nemu,\n',
    "csv without a header": "cat;feline\ndog;canine, loyal\nemu;bird\n",
    "word second": "sep=;\nPets;;\nclass;Word;rank\nmammal;cat;1\nmammal;dog;2\n;;\nbird;emu;3\n",
    "other separators in a cell": "word,gloss\ncat,a pet; it purrs\ndog,a pet; it barks\nemu,a\tbird\n",
    "the same with no header": "cat,a pet\ndog,a pet; it barks\nemu,a bird\n",
    "csv with an index": "0,cat\n1,dog\n2,emu\n",
    "cell of several lines": 'cat,"a feline\npurring\nsoftly"\ndog,canine\nemu,bird\n',
    "one heading over two columns": "Pets\t\ncat\tfeline\ndog\tcanine\nemu\tbird\n",
    "total": "word,rank\ncat,1\ndog,2\nemu,3\nTotal,6\n",
    "code fence": "```text\ncat\ndog\nemu\n```\n",
    "json": '[\n  "cat",\n  "dog",\n  "emu"\n]\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_words(layout):
    assert read_words(LAYOUTS[layout], ENGLISH).words == {"cat", "dog", "emu"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("word\nworm\nzoo\n", {"word", "worm", "zoo"}),
        ("zoo\ncat\ndog\n", {"zoo", "cat", "dog"}),
        ("cat,feline\nword,unit\nzoo,park\n", {"cat", "word", "zoo"}),
        ("name,word\nterm,word\nzoo,park\n", {"word", "park"}),
        ("Zoo: a park\ncat\ndog\n", {"zoo", "cat", "dog"}),
        ("cat", {"cat"}),
    ],
)
def test_a_word_is_not_mistaken_for_a_title(text, words):
    assert read_words(text, ENGLISH).words == words


@pytest.mark.parametrize(("first", "is_title"), [("Pets", True), ("pets", False), ("Ape", False)])
def test_one_word_is_a_title_if_both_its_case_and_its_place_are_odd(first, is_title):
    words = {"bee", "cat", "dog", "emu", "fox", "gnu", "hen", "owl"}
    read = read_words("\n".join([first, *sorted(words)]), ENGLISH)
    assert read.words == (words if is_title else {first.lower(), *words})


def test_typed_spellings_of_esperanto():
    text = "cxevalo\nSXAFO\ng^ardeno\n^jurnalo\nankaw\nauxto\nflughaveno\nla\u01d4\n"
    words = {"laŭ", "ĉevalo", "ŝafo", "ĝardeno", "ĵurnalo", "ankaŭ", "aŭto", "flughaveno"}
    assert read_words(text, ESPERANTO).words == words


def test_x_is_a_letter_where_the_alphabet_has_it():
    assert read_words("luxo\n", (*ESPERANTO, "X")).words == {"luxo"}


def test_every_line_is_accounted_for():
    text = f"Club list\ncat\nCAT\nice cream\nx-ray\ncafé\ncafé's\na\n{'a' * 256}\ndog\nemu\n"
    read = read_words(text, ENGLISH)
    assert (read.words, read.repeats) == ({"cat", "dog", "emu"}, 1)
    assert [(case.row.line, case.reason, case.letter) for case in read.left_out] == [
        (1, Reason.TITLE, None),
        (4, Reason.PHRASE, None),
        (5, Reason.SIGN, None),
        (6, Reason.LETTER, "É"),
        (7, Reason.SIGN, None),
        (8, Reason.SHORT, None),
        (9, Reason.LONG, None),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        ("# nothing\n\n", "no words"),
        ("кот\nпёс\n", "line 2 has a letter that has no tile"),
        ("emu, cat, dog, ant\n", "line 1.*one word a line"),
        ("a feline\tcat\na canine\tdog\n", "which column"),
        ("emu,cat,dog\n", "one word a line"),
        ('["emu", "cat", "dog", "ant"]', "one word a line"),
        ("ant bee cat dog\nemu fox gnu hen\n", "one word a line"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(BadWordFile, match=cause):
        read_words(text, ENGLISH)


@pytest.mark.skipif(not ENABLE.exists(), reason="the ENABLE list is not beside the checkout")
def test_a_real_list_is_read_whole():
    text = ENABLE.read_text()
    read = read_words(text, ENGLISH)
    assert read.words == set(text.split())
    assert "ethylenediaminetetraacetates" in read.words
    assert read.left_out == ()

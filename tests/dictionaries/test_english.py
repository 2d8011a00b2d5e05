from collections import Counter

import pytest

from dictionaries.shipped import shipped

EN, TRIWORDZ = shipped("en"), shipped("en-triwordz")

BARRED = {
    "personal pronoun": "I me my you your yours he him his she her hers it its we us our ours they them "
    "their theirs myself yourselves himself herself itself oneself themselves thou thee thy thine ye yous em",
    "prefix": "anti bi dis mega mis multi non pre pseudo re semi un uni antis unis",
    "suffix": "ed ful ing ish ism ly ment ness tion",
    "name": "London Monday English Paris Mary Europe Shakespeare January Christmas Japan Wales",
    "abbreviation": "etc mph Mr Dr kg lbs cs ms dob ssh approx xiv",
    "acronym": "NASA USA DNA UFO AWOL",
    "hyphenated word": "xray yoyo merrygoround",
    "part of a phrase": "hoc situ versa",
}


@pytest.mark.parametrize("reason", BARRED)
def test_a_look_up_says_why_triwordz_bars_a_word(reason):
    answers = {word: TRIWORDZ.look_up(word) for word in BARRED[reason].split()}
    wrong = {word: found for word, found in answers.items() if found.valid or reason not in str(found.reason)}
    assert wrong == {}


@pytest.mark.parametrize(
    ("word", "inside"),
    [("to", "to"), ("ton", "ton to on"), ("tone", "tone ton one to on")],
)
def test_the_words_inside_the_examples_of_the_rules(word, inside):
    parts = [word[start:end] for start in range(len(word)) for end in range(start + 1, len(word) + 1)]
    assert sorted(part for part in parts if part in TRIWORDZ.words) == sorted(inside.split())


def test_triwordz_keeps_words_that_only_look_barred():
    words = "one mine who this self ex pro able less ship rose bill china laser gym cafe color colour"
    assert [word for word in words.split() if word not in TRIWORDZ.words] == []


def test_en_has_pronouns_and_the_short_words_of_the_board_but_no_symbols():
    assert [
        word for word in ("me", "us", "qi", "za", "aa", "xu", "zax", "ling") if word not in EN.words
    ] == []
    assert [word for word in ("cs", "kb", "lx", "zs", "hhd", "london") if word in EN.words] == []


def test_every_triwordz_word_is_in_en():
    assert set(TRIWORDZ.words) <= set(EN.words)


def test_the_hundred_tiles_of_en():
    assert sum(kind.count for kind in EN.tiles) == 100
    assert sum(kind.count * kind.value for kind in EN.tiles) == 187
    assert {kind.id: (kind.count, kind.value) for kind in EN.tiles if kind.id in "EQ?"} == {
        "E": (12, 1),
        "Q": (1, 10),
        "?": (2, 0),
    }


def test_the_88_tiles_of_triwordz():
    facings = Counter(kind.faces for kind in TRIWORDZ.tiles for _ in range(kind.count))
    assert facings == {"up": 30, "down": 30, "either": 28}
    assert "".join(kind.letter for kind in TRIWORDZ.tiles if kind.faces == "either") == "HINOSXZ"
    assert {kind.value for kind in TRIWORDZ.tiles} == {1}
    assert len(TRIWORDZ.alphabet) == 26


@pytest.mark.parametrize("dictionary", [EN, TRIWORDZ], ids=lambda dictionary: dictionary.name)
def test_notes_on_words(dictionary):
    assert dictionary.is_common("house")
    assert not dictionary.is_common("qat")
    assert "wop" in dictionary.words
    assert dictionary.is_offensive("wop")
    assert not dictionary.is_offensive("spade")
    assert "bird" in dictionary.gloss("turkey")
    assert dictionary.gloss("geese").startswith("from goose: ")
    assert dictionary.gloss("hoped").startswith("from hope: ")
    assert dictionary.gloss("hopped").startswith("from hop: ")

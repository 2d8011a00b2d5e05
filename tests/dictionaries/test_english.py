from collections import Counter

import pytest

from dictionaries.shipped import DATA, shipped, shipped_words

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


EVERYDAY_SENSES = {
    "taco tacos": "tortilla",
    "dike dikes diked dyke dykes": "water",
    "pouf poufs": "cushion",
    "chink chinks": "narrow opening",
    "faggot fagots": "bundle of sticks",
    "shrimp shrimps": "shellfish",
    "puss pussy pussies": "cat",
    "ass asses": "donkey",
    "tit tits": "songbird",
    "screw screws screwed screwing": "fasten",
    "peter petered": "dwindle",
    "buns": "bread",
    "runt": "litter",
    "poop": "deck",
}


@pytest.mark.parametrize("dictionary", [EN, TRIWORDZ], ids=lambda dictionary: dictionary.name)
def test_a_word_that_is_also_a_slur_or_an_obscenity_is_glossed_by_its_everyday_sense(dictionary):
    glosses = {
        word: dictionary.gloss(word)
        for words, sense in EVERYDAY_SENSES.items()
        for word in words.split()
        if sense not in dictionary.gloss(word)
    }
    assert glosses == {}


def table(dictionary, name):
    lines = (DATA / dictionary.name / name).read_text("utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


def test_bots_shun_every_word_that_has_no_sense_but_a_slur_or_an_obscenity():
    marks = ("ethnic slur", "offensive term", "offensive name", "obscene term", "vulgar slang", "vulgar term")
    coarse = [word for word, gloss in table(EN, "glosses.tsv").items() if any(map(gloss.count, marks))]
    assert {"wop", "turd"} <= set(coarse)
    assert [word for word in coarse if not EN.is_offensive(word)] == []
    assert [word for word in ("taco", "dike", "pouf", "poof", "sheeny") if EN.is_offensive(word)] == []


def forms(word):
    """The plurals, pasts and participles that a word would have if it were regular."""
    if word.endswith("e"):
        return {f"{word}s", f"{word}d", f"{word[:-1]}ing"}
    plural = f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"
    verbal = {stem + ending for stem in (word, word + word[-1]) for ending in ("ed", "ing")}
    return {plural, *verbal, *(f"{word[:-1]}{ending}" for ending in ("ies", "ied") if word.endswith("y"))}


# Spellings that only look like forms of a barred word, and of an accepted one.
WORDS_OF_THEIR_OWN = (
    "bled bodybuilding bred coed during fed filmmaking fled hypnoses is led loris med noes oases premed "
    "rollerblading sans sped twas was weightlifting"
)
BARRED_ON_THEIR_OWN = (
    "augusts aws bes catholics ers everglades hastings his ionics lilliputians los mays mis morales negroids "
    "nils orientals protestants redding shes sos synoptics wales waring"
)


@pytest.fixture(scope="module")
def made_from_words():
    return {form for word in TRIWORDZ.words for form in forms(word)}


def test_triwordz_accepts_no_form_of_a_barred_word(made_from_words):
    glossed = table(TRIWORDZ, "glosses.tsv")
    accepted = set(TRIWORDZ.words) - made_from_words - glossed.keys()
    lookalikes = {form for word in table(TRIWORDZ, "barred.tsv") for form in forms(word)} & accepted
    assert lookalikes == set(WORDS_OF_THEIR_OWN.split())


def test_triwordz_bars_no_form_of_a_word(made_from_words):
    barred = table(TRIWORDZ, "barred.tsv").keys() & made_from_words
    assert {word for word in barred if word in EN.words} == set(BARRED_ON_THEIR_OWN.split())


@pytest.mark.parametrize(
    ("words", "valid"),
    [("app apps mag mags stat stats north norths", True), ("sec secs semi semis japan japanned", False)],
)
def test_a_word_and_its_forms_get_one_answer(words, valid):
    answers = [TRIWORDZ.look_up(word) for word in words.split()]
    assert [found.word for found in answers if found.valid != valid or bool(found.reason) == valid] == []


def test_the_released_lists_are_kept_beside_those_of_today():
    en = shipped_words("c3c30ac948f0dff11553fceffb9a2ff4e9b1211bd4b56e0e74c7ccf89f3e963e")
    triwordz = shipped_words("655a4f886c1dd1f6b4bb084244f24b4d02720ffc8e9e654fd50af3c07fd2d0e6")
    assert ["app" in words for words in (en, triwordz, EN.words, TRIWORDZ.words)] == [0, 0, 1, 1]

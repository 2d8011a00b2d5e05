import pytest

from dictionaries.amendment_file import Wish, plan, read_wishes
from dictionaries.inflection import forms_of
from dictionaries.shipped import shipped
from dictionaries.word_file import BadWordFile

EO = shipped("eo")


@pytest.mark.parametrize(
    "text",
    [
        "zzĉo\ta buzz, a hum\nzzbo\n",
        "ZZCXO - a buzz, a hum\n\n# no gloss yet\nzzbo",
        "zzc^o: a buzz, a hum\nzzbo\nZzbo\n",
        "zzĉo = a  buzz, a hum\nzzbo\n",
        '"zzĉo","a buzz, a hum"\n"zzbo",""\n',
        "zzĉo,a buzz, a hum\nzzbo,\n",
        '"zzĉo - a buzz, a hum"\nzzbo\n',
        "players;word;gloss\n3;zzĉo;a buzz, a hum\n1;zzbo;\n",
        "Gloss;Word;By\na buzz, a hum;zzĉo;Ana\n;zzbo;Bo\n",
        "zzĉo\ta buzz, a hum\tchecked\nzzbo\t\t\n",
        "zzĉo\u00a0-\u00a0a buzz, a hum\nzzbo\n",
        "zzĉo - a buzz, a hum # from Ana\nzzbo  # to be checked\n",
        "1. zzĉo – a buzz, a hum\n2. zzbo\n",
    ],
)
def test_a_word_and_its_note_as_people_write_them(text):
    assert read_wishes(text, EO.alphabet).wishes == (Wish("zzĉo", "a buzz, a hum"), Wish("zzbo", None))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kafo taso", "write one word a line"),
        ("taxio", "X is not a letter"),
        ("zzbo/AB", "“/” is not a letter"),
        ("z", "2 to 255 letters"),
        ("zzbo\t" + "a" * 301, "up to 300 characters"),
        ("zzbo\ta\x1b[2J", "plain text"),
    ],
)
def test_one_bad_line_refuses_the_file(line, cause):
    with pytest.raises(BadWordFile, match=f"line 3, .*{cause}"):
        read_wishes(f"zzao\nzzco\n{line}\n", EO.alphabet)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ice cream\n", "write one word a line"),
        ("2\nhundo/AB\nkato/AB\n", "Hunspell"),
        ("zzbo - ŝafa ĉevalo\n".encode("iso-8859-3").decode("cp1252"), "ISO-8859-3"),
    ],
)
def test_a_file_of_another_kind_is_refused_by_name(text, cause):
    with pytest.raises(BadWordFile, match=cause):
        read_wishes(text, EO.alphabet)


def test_a_heading_above_the_words_is_a_title():
    read = read_wishes("vorto\nzzbo\n", EO.alphabet)
    assert (read.wishes, [row.line for row in read.titles]) == ((Wish("zzbo", None),), [1])
    assert read_wishes("vorto\n", EO.alphabet).wishes == (Wish("vorto", None),)


def test_a_header_alone_is_no_word():
    assert read_wishes("vorto;kialo\n", EO.alphabet).wishes == ()


def test_inflections():
    assert forms_of("kaftaso") == ("kaftaso", "kaftasoj", "kaftason", "kaftasojn")
    assert forms_of("mojosa") == ("mojosa", "mojosaj", "mojosan", "mojosajn", "mojose")
    assert (forms_of("gepatroj"), forms_of("reen")) == (("gepatroj", "gepatrojn"), ("reen",))
    assert [forms_of(word) for word in ("mi", "ili", "la", "do")] == [("mi",), ("ili",), ("la",), ("do",)]
    verb = forms_of("blogi")
    assert {"blogi", "blogus", "blogu", "bloganto", "blogintajn", "blogote", "blogita"} < set(verb)
    # Six finite forms, and each of three or six participles with nine endings.
    assert [len(it) for it in (verb, forms_of("blogi", transitive=False), forms_of("blogiĝi"))] == [
        60,
        33,
        33,
    ]


def test_a_plan_leaves_out_what_is_so_already_and_the_forms_of_other_words():
    add = [Wish("domo", None), Wish("zzbi", "(ntr) to buzz"), Wish("hundo", "a good dog")]
    found = plan(EO, add, [Wish("zzco", None), Wish("ami", "No."), Wish("zzbu", None)], inflect=True)
    forms = {change.word: change.forms for change in found.changes}
    assert (list(forms), found.needless) == (["zzbi", "hundo", "ami"], ["domo", "zzco", "zzbu"])
    assert (len(forms["zzbi"]), "zzbu" in forms["zzbi"]) == (32, False)
    assert ("amis" in forms["ami"], "amanto" in forms["ami"], "amanto" in found.spared) == (True, False, True)


def test_a_removed_verb_takes_its_participles_along():
    [change] = plan(EO, [], [Wish("kuiri", None)], inflect=True).changes
    assert {"kuiris", "kuiranta", "kuirota"} < set(change.forms)


def test_a_word_cannot_be_both_added_and_removed():
    with pytest.raises(ValueError, match="zzbo is both"):
        plan(EO, [Wish("zzbo", None)], [Wish("zzbo", None)])

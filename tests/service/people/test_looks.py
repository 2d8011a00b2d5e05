"""Which names are look-alikes across scripts. Each foreign letter is spelled out, or it could not be seen."""

import itertools

import pytest

from service.people.looks import looks_of


def clash(one, other):
    first, second = looks_of(one), looks_of(other)
    return bool({*first.hashes} & {*second.hashes}) and not {*first.in_script} & {*second.in_script}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana", "\N{CYRILLIC CAPITAL LETTER A}na"),
        ("Ana", "\N{CYRILLIC SMALL LETTER A}na"),
        ("Ana", "\N{CYRILLIC CAPITAL LETTER A}N\N{CYRILLIC CAPITAL LETTER A}"),
        ("Ana", "A\N{GREEK CAPITAL LETTER NU}A"),
        ("Ana", "\N{MATHEMATICAL BOLD CAPITAL ALPHA}na"),
        ("Ana", "\N{FULLWIDTH LATIN CAPITAL LETTER A}n\N{CYRILLIC SMALL LETTER A}"),
        ("Ana", "An\N{APL FUNCTIONAL SYMBOL ALPHA}"),
        ("Ana", "Ana\N{VARIATION SELECTOR-16}"),
        ("\N{CYRILLIC CAPITAL LETTER A}na", "An\N{CYRILLIC SMALL LETTER A}"),
        ("bor", "\N{CYRILLIC CAPITAL LETTER VE}o\N{CYRILLIC SMALL LETTER GHE}"),
        ("ian", "\N{CYRILLIC CAPITAL LETTER BYELORUSSIAN-UKRAINIAN I}an"),
        ("cop", "\N{CYRILLIC SMALL LETTER ES}\N{CYRILLIC SMALL LETTER O}\N{CYRILLIC SMALL LETTER ER}"),
        ("cop", "\N{GREEK LUNATE SIGMA SYMBOL}op"),
        ("Ĉu", "\N{CYRILLIC CAPITAL LETTER ES}\N{COMBINING CIRCUMFLEX ACCENT}u"),
        ("Bill", "\N{HEBREW LETTER VAV}Bil"),  # It is shown from right to left.
        ("\N{CYRILLIC CAPITAL LETTER PE}", "\N{GREEK CAPITAL LETTER PI}"),
        ("\N{KATAKANA LETTER KA}", "\N{CJK UNIFIED IDEOGRAPH-529B}"),
    ],
)
def test_look_alikes_across_scripts(one, other):
    assert clash(one, other)


def test_accents_honest_names_and_look_alikes_within_one_script_stand_side_by_side():
    names = [
        *"ĈCĜGĤHĴJŜSŬU",
        *(
            "Ana",
            "Anna",
            "Анна",
            "Άννα",
            "Ivan",
            "Иван",
            "Νίκος",
            "Nikos",
            "山田たろう",
            "タロー",
            "علي",
            "שרה",
        ),
        *("player1", "playerl", "playerI", "user10", "userIO", "Marn", "Mam", "10", "IO", "O'Hara", "O’Hara"),
        *("игрок0", "игрокО"),
    ]
    assert [pair for pair in itertools.combinations(names, 2) if clash(*pair)] == []

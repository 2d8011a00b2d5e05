"""Every language's catalogue has exactly the phrases of the English one."""

import json
import re

import pytest

from games.refusals import Refusal
from projections.notices import KINDS
from service.web.files import FOLDER

CATALOGUES = {path.stem: json.loads(path.read_text()) for path in (FOLDER / "languages").glob("*.json")}
ENGLISH = CATALOGUES["en"]

PLACEHOLDER = re.compile(r"{(\w+)(?:(?:\|(?:zero|one|two|few|many):[^|{}]*)*\|other:[^|{}]*)?}")
IN_ENGLISH = {"what", "why"}  # The server words these facts of a refusal, so a translation may drop them.
ONLY_FOR_PROGRAMS = """
    bad_entropy bad_option bad_placement bad_square blank_needs_letter deadline_not_later must_place
    not_due off_board overtaken runs_off_board square_repeated turn_not_reached unclear_accent
    unknown_dispute unknown_rules_version unknown_ruleset unsuitable_dictionary
"""


def phrases_in(catalogue):
    return {
        (section, key): phrase
        for section, phrases in catalogue.items()
        for key, phrase in phrases.items()
        if section != "language"
    }


def faults_in(catalogue):
    english, own = phrases_in(ENGLISH), phrases_in(catalogue)
    faults = [("lacks", *name) for name in english.keys() - own.keys()]
    faults += [("spare", *name) for name in own.keys() - english.keys()]
    for name in own.keys() & english.keys():
        wanted, used = (set(PLACEHOLDER.findall(each[name])) for each in (english, own))
        optional = IN_ENGLISH if name[0] == "refusals" else set()
        if not own[name] or re.search("[{}]", PLACEHOLDER.sub("", own[name])):
            faults.append(("malformed", *name))
        elif not wanted - optional <= used <= wanted:
            faults.append(("placeholders", *name))
    return faults


@pytest.mark.parametrize("code", sorted(CATALOGUES))
def test_a_language_has_every_phrase_and_no_other(code):
    assert faults_in(CATALOGUES[code]) == []
    assert {"name"} <= CATALOGUES[code]["language"].keys() <= {"name", "dateLocale", "dateStyle"}


@pytest.mark.parametrize(
    ("phrases", "fault"),
    [
        ({}, ("lacks", "back")),
        ({"back": "{letter} {square}", "front": "Front"}, ("spare", "front")),
        ({"back": "{letter}"}, ("placeholders", "back")),
        ({"back": "{letter} {square} {seat}"}, ("placeholders", "back")),
        ({"back": "{letter} {square|one:square}"}, ("malformed", "back")),
        ({"back": ""}, ("malformed", "back")),
    ],
)
def test_a_fault_in_a_catalogue_is_named(phrases, fault):
    assert faults_in({**ENGLISH, "play/rack": {"rack": "Rack", **phrases}}) == [
        (fault[0], "play/rack", fault[1])
    ]


def test_every_section_is_used():
    """The server words mail and pushes from the same catalogues."""
    code = "".join(path.read_text() for path in (*FOLDER.rglob("*.js"), *FOLDER.parent.rglob("*.py")))
    assert set(re.findall(r'phrases\("([^"]+)"\)', code)) == ENGLISH.keys() - {"language"}


def test_every_kind_of_notice_has_a_sentence_and_a_mail_choice():
    assert {key.partition(".")[0] for key in ENGLISH["notices"]} == set(KINDS)
    assert ENGLISH["mail-choices"].keys() == set(KINDS)


def test_every_refusal_that_a_game_page_can_meet_is_translated():
    modules = ("games.refusals", "games.crossword.", "games.triwordz.", "games.disputes")
    codes = {
        refusal.code()
        for kind in Refusal.__subclasses__()
        for refusal in kind.__subclasses__()
        if refusal.__module__.startswith(modules)
    }
    translated = set(ENGLISH["refusals"])
    assert {"gap", "wrong_facing", "already_disputed"} < codes
    assert codes - translated == set(ONLY_FOR_PROGRAMS.split())

import re

import pytest
from msgspec.structs import fields

from games.seats import bot_id
from projections.notices import DecidedGames
from projections.view import person
from service.notices.catalogues import Language, catalogues
from service.notices.translating import facts_of
from service.notices.wording import ShownNotice
from tests.support.servers import START


def test_a_new_language_needs_only_its_catalogue(monkeypatch):
    minutes = "{n} {n|one:minuta|few:minuty|many:minut|other:minuty}"
    polish = {"language": {"name": "Polski"}, "core/time": {"minutes": minutes}}
    monkeypatch.setitem(catalogues(), "pl", polish)
    language = Language("pl", "Europe/Warsaw")
    say = language.phrases("core/time")
    assert [say("minutes", n=n) for n in (1, 22, 5)] == ["1 minuta", "22 minuty", "5 minut"]
    assert say("hours", n=1) == "1 hour"
    assert language.moment(START) == "1 mar 2026, 11:00 CET"


@pytest.mark.parametrize(("tag", "zone"), [("gone", "UTC"), ("en", "Mars/Olympus")])
def test_what_is_unknown_gives_way_to_english_and_utc(tag, zone):
    assert Language(tag, zone).moment(START) == "1 Mar 2026, 10:00 UTC"


def test_mail_and_push_know_every_fact_that_a_notices_phrase_uses():
    blank = dict.fromkeys(field.name for field in fields(ShownNotice))
    notice = ShownNotice(**{**blank, "people": [], "tally": DecidedGames(1, 1, 1)})
    used = re.findall(r"{(\w+)", " ".join(catalogues()["en"]["notices"].values()))
    assert set(used) <= facts_of(notice, Language()).keys()


def test_a_fact_is_never_read_as_a_phrase():
    assert Language().list_of(["{last}", r"\1"]) == r"{last} and \1"


def test_bots_are_told_apart_and_placeholders_are_translated():
    bots = [person(bot_id(2, seat), {}) for seat in (0, 2)]
    assert [Language().name(bot) for bot in bots] == ["Bot (level 2)", "Bot (level 2) #3"]
    assert Language("eo").quoted("(removed)") == "(forigita)"

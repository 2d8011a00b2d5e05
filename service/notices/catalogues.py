"""Fills in phrases from the web client's catalogues, as `core/language.js` does in a browser."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import icu  # type: ignore[import-untyped]
import msgspec

from events.instant import Instant, moment
from projections.view import Person

ENGLISH = "en"
UTC = "UTC"

Sections: TypeAlias = Mapping[str, Mapping[str, str]]

_PLACEHOLDER = re.compile(r"{(\w+)(?:\|(.*?))?}")
_DATE_STYLES = {"short": icu.DateFormat.SHORT, "medium": icu.DateFormat.MEDIUM, "long": icu.DateFormat.LONG}


@cache
def catalogues() -> Mapping[str, Sections]:
    """By their languages' tags."""
    return {
        file.name.removesuffix(".json"): msgspec.json.decode(file.read_bytes(), type=Sections)
        for file in (files("service") / "web" / "languages").iterdir()
        if file.name.endswith(".json") and not file.name.startswith(".")
    }


class Phrases:
    """One section of a catalogue: `phrases("wins", names="Ana")`."""

    def __init__(self, table: Mapping[str, str], plurals: icu.PluralRules) -> None:
        self.table = table
        self._plurals = plurals

    def __call__(self, key: str, /, **facts: object) -> str:
        return self.fill(self.table[key], facts)

    def fill(self, phrase: str, facts: Mapping[str, object]) -> str:
        """`{name}` stands for a fact, and `{count|one:tile|other:tiles}` for the form that suits a number."""

        def filled(found: re.Match[str]) -> str:
            fact = facts.get(found[1])
            if found[2] is None:
                return "" if fact is None else str(fact)
            forms = dict(form.split(":", 1) for form in found[2].split("|"))
            return forms.get(self._plurals.select(fact) if isinstance(fact, int) else "", forms["other"])

        return _PLACEHOLDER.sub(filled, phrase)


@cache
def _phrases(tag: str, section: str) -> Phrases:
    table = {**catalogues()[ENGLISH][section], **catalogues()[tag].get(section, {})}
    return Phrases(table, icu.PluralRules.forLocale(icu.Locale.forLanguageTag(tag)))


class Language:
    """A language with no catalogue gives way to English, and an unknown time zone to UTC."""

    def __init__(self, tag: str = ENGLISH, time_zone: str = UTC) -> None:
        self.tag = tag if tag in catalogues() else ENGLISH
        self._time_zone = time_zone

    def phrases(self, section: str) -> Phrases:
        return _phrases(self.tag, section)

    def list_of(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.phrases("core/language")("and", most=", ".join(items[:-1]), last=items[-1])

    def ruleset(self, name: str, own_title: str) -> str:
        return self.phrases("ruleset-titles").table.get(name, own_title)

    def name(self, who: Person) -> str:
        """As `core/players.js` gives it. A bot's id ends in its seat, which tells a game's bots apart."""
        say = self.phrases("core/players")
        if who.bot:
            seat = int(who.id.rpartition("-")[2])
            return say("bot", level=who.bot) + (f" #{seat + 1}" if seat else "")
        return say("automated", name=self.quoted(who.name)) if who.automated else self.quoted(who.name)

    def quoted(self, text: str) -> str:
        """A user's text, kept from reordering the sentence around it. A placeholder is translated."""
        runs_left = any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text)
        return f"\u2068{text}\u2069" if runs_left else self.phrases("placeholders").table.get(text, text)

    def moment(self, at: Instant) -> str:
        """It names its time zone, since the reader may have travelled."""
        conventions = catalogues()[self.tag]["language"]
        locale = icu.Locale.forLanguageTag(conventions.get("dateLocale", self.tag))
        style = _DATE_STYLES[conventions.get("dateStyle", "medium")]
        usual = icu.DateFormat.createDateTimeInstance(style, icu.DateFormat.SHORT, locale)
        with_zone = icu.SimpleDateFormat(f"{usual.toPattern()} z", locale)
        zone = icu.TimeZone.createTimeZone(self._time_zone)
        with_zone.setTimeZone(icu.TimeZone.createTimeZone(UTC) if zone.getID() == "Etc/Unknown" else zone)
        return str(with_zone.format(moment(at).timestamp()))

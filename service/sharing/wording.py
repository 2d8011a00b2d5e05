"""Words a preview in one of the web client's languages, from the same catalogues."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Protocol

import icu  # type: ignore[import-untyped]

from projections.view import ERASED, Person

CATALOGUES = {path.stem: path for path in (Path(__file__).parents[1] / "web" / "languages").glob("*.json")}
FALLBACK = "en"

_PLACEHOLDER = re.compile(r"{(\w+)(?:\|(.*?))?}")


class Section(Protocol):
    def __call__(self, key: str, /, **facts: str | int) -> str: ...


class Wording:
    def __init__(self, language: str) -> None:
        self.language = language
        self._sections: dict[str, dict[str, str]] = json.loads(CATALOGUES[language].read_bytes())
        self._plurals = icu.PluralRules.forLocale(icu.Locale(language))

    def phrases(self, section: str) -> Section:
        def say(key: str, /, **facts: str | int) -> str:
            return _PLACEHOLDER.sub(
                lambda found: self._form(facts[found[1]], found[2]), self._sections[section][key]
            )

        return say

    def ruleset(self, name: str, title: str) -> str:
        return self._sections["ruleset-titles"].get(name, title)

    def name(self, who: Person) -> str:
        say = self.phrases("core/players")
        if who.bot:
            return say("bot", level=who.bot)
        if who.name == ERASED:
            return self.phrases("sharing/previews")("erased")
        return say("automated", name=isolated(who.name)) if who.automated else isolated(who.name)

    def list_of(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.phrases("core/language")("and", most=", ".join(items[:-1]), last=items[-1])

    def _form(self, fact: str | int, choices: str | None) -> str:
        if choices is None:
            return str(fact)
        forms = dict(form.split(":", 1) for form in choices.split("|"))
        return forms.get(self._plurals.select(int(fact)), forms["other"])


def wording_for(wishes: Iterable[str | None]) -> Wording:
    """In the first of these languages that has a catalogue."""
    return _wording(next((code for code in wishes if code and code in CATALOGUES), FALLBACK))


def isolated(text: str) -> str:
    """Keeps a text that reads right to left from reordering the sentence around it."""
    runs_left = any(icu.Char.charDirection(sign) in _RIGHT_TO_LEFT for sign in text)
    return f"\u2068{text}\u2069" if runs_left else text


def sentences(*parts: str) -> str:
    return " ".join(f"{part}." for part in parts if part)


_wording = cache(Wording)
_RIGHT_TO_LEFT = (icu.UCharDirection.RIGHT_TO_LEFT, icu.UCharDirection.RIGHT_TO_LEFT_ARABIC)

"""Words a preview in one of the web client's languages."""

import unicodedata

from games.ruleset import Profile
from projections.view import ERASED, Person
from service.notices.catalogues import Language


class Wording(Language):
    def ruleset(self, profile: Profile) -> str:
        return self.phrases("ruleset-titles").table.get(profile.name, profile.title)

    def name(self, who: Person) -> str:
        say = self.phrases("core/players")
        if who.bot:
            return say("bot", level=who.bot)
        if who.name == ERASED:
            return self.phrases("sharing/previews")("erased")
        return say("automated", name=isolated(who.name)) if who.automated else isolated(who.name)


def isolated(text: str) -> str:
    """Keeps a text that reads right to left from reordering the sentence around it."""
    runs_left = any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text)
    return f"\u2068{text}\u2069" if runs_left else text


def sentences(*parts: str) -> str:
    return " ".join(f"{part}." for part in parts if part)

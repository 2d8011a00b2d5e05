"""Puts a notice into its reader's language for mail and push, in the phrases of the inbox page."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import asdict

from projections.notices import wording_of
from service.notices.catalogues import Language
from service.notices.facts import MOST_NAMED, parts_of_length
from service.notices.results import NoticeResult
from service.notices.wording import ShownNotice

_SENTENCE_END = re.compile(r"\. |。")


class Translated(Struct, frozen=True):
    headline: str  # the first sentence, with no full stop
    text: str
    ruleset: str  # its title. Empty for a moderator's act


def translated(notice: ShownNotice, language: Language) -> Translated:
    sentences, own = language.phrases("notices"), language.phrases("notices/translating")
    facts = facts_of(notice, language)
    ruleset = language.ruleset(notice.ruleset, notice.ruleset.capitalize())
    phrase = sentences.table.get(f"{notice.kind}.{_variant(notice)}") or sentences.table.get(notice.kind)
    if phrase is None:  # As on the page, English stands in.
        english = wording_of(notice.kind, first_key=notice.first_key, act=notice.act, news=notice.news)
        return Translated(english.subject, notice.present_text, ruleset)
    said = [own("sentence", words=sentences.fill(phrase, facts))]
    if notice.reminder:
        said.append(own("moveBy", **facts))
    if notice.result:
        said.append(own("sentence", words=_present_result(notice.result, language)))
    if notice.playing:
        said.append(language.phrases("pages/inbox")("playing", count=notice.playing))
    if notice.game and notice.title and notice.round:
        said.append(own("inRound", **facts))
    if notice.reason:
        said.append(own("reason", reason=notice.reason))
    return Translated(sentences.fill(_SENTENCE_END.split(phrase)[0], facts), " ".join(said), ruleset)


def shortened(text: str, most: int) -> str:
    """On one line."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


def _variant(notice: ShownNotice) -> str | None:
    if notice.first_key:
        return "first"
    if notice.lapsed:
        return "lapsed"
    is_outdated = notice.result and notice.result.ruled_since
    return notice.news or notice.act or (None if is_outdated else notice.outcome)


def facts_of(notice: ShownNotice, language: Language) -> Mapping[str, object]:
    """A phrase may use any plain field of the notice, such as `round`, as it is."""
    inbox, units = language.phrases("pages/inbox"), language.phrases("core/time")
    names = [language.name(person) for person in notice.people]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [inbox("others", count=len(names) - MOST_NAMED + 1)]
    people, title = language.list_of(names), language.quoted(notice.title or "")
    if notice.tournament and notice.season and notice.division:
        title = inbox("division", name=title, season=notice.season, division=notice.division)
    time = [units(f"{unit}s", n=count) for count, unit in parts_of_length(notice.seconds or 0)]
    return {
        **asdict(notice),
        **(asdict(notice.tally) if notice.tally else {}),
        "people": people,
        "subject": notice.about and inbox(f"about.{notice.about}", people=people),
        "by": notice.by and language.name(notice.by),
        "title": title,
        "starts": notice.starts and language.moment(notice.starts),
        "deadline": notice.deadline and language.moment(notice.deadline),
        "time": language.list_of(time),
        "key": notice.key and notice.key[:8],
        "name": notice.name and language.quoted(notice.name),
    }


def _present_result(result: NoticeResult, language: Language) -> str:
    inbox = language.phrases("pages/inbox")
    names = [language.name(winner) for winner in result.winners]
    who = inbox("share" if len(names) > 1 else "wins" if names else "void", names=language.list_of(names))
    return inbox("ruledSince" if result.ruled_since else "present", result=who)

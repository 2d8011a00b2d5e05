"""Gathers a notice's facts, and puts it into the English that the API gives."""

from collections.abc import Collection, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from events.instant import Instant, moment
from events.store.database import Database
from projections.listing import Listing
from projections.models import lobby
from projections.news.items import NewsItem
from projections.notices import (
    ABOUT_RESULTS,
    FIRST_KINDS,
    REMINDERS,
    DecidedGames,
    ModeratorAct,
    Notice,
    NoticeKind,
    NoticeOutcome,
    wording_of,
)
from projections.reports import About
from projections.texts import texts_to_show
from projections.view import Names, Person, marked_name, person
from service.notices.facts import length_in_words, names_in_words, title_in_words, with_tournaments
from service.notices.present import Present, present_of
from service.notices.results import NoticeResult, in_words, present_result
from service.people.directory import Directory

_OUTCOMES: dict[NoticeOutcome | None, str] = {
    "won": "you won",
    "drawn": "you share first place",
    "lost": "you lost",
    "stands": "the result stands",
    "changed": "the result is changed",
    "void": "the game is void",
}
_SUBJECTS: dict[About, str] = {
    "name": "the name of",
    "player": "the conduct of",
    "text": "a text by",
    "tournament": "the name of a tournament by",
}
_GOES_ON = "The game itself goes on, and your clock still runs."
_GO_ON = "The games themselves go on, and your clock still runs."
_LAPSED = "{people} invited you to the {ruleset} tournament {title}. That invitation is no longer open."


class ShownNotice(Struct, frozen=True, kw_only=True):
    id: str
    kind: NoticeKind
    at: Instant
    read: bool
    text: Annotated[str, Meta(description="In English. The other fields are for saying it otherwise")]
    path: Annotated[str, Meta(description="Of its page in the web client")]
    game: str | None
    tournament: Annotated[str | None, Meta(description="Also that of a game, for a reminder or a gift")]
    title: Annotated[str | None, Meta(description="The tournament's or league's name")]
    ruleset: Annotated[str, Meta(description="Empty for a moderator's act")]
    people: Annotated[
        list[Person], Meta(description="Who invites or was reported, or else the other players")
    ]
    outcome: NoticeOutcome | None
    deadline: Instant | None
    reason: Annotated[str | None, Meta(description="For an extension, a disqualification or moderation")]
    key: Annotated[str | None, Meta(description="The key that has signed in your name for the first time")]
    first_key: Annotated[bool, Meta(description="Whether no other had before")]
    reminder: Annotated[bool, Meta(description="If so, it goes away when its turn is over")]
    dispute: Annotated[int | None, Meta(description="Its number in the game")]
    by: Annotated[Person | None, Meta(description="Whoever did what is told of")]
    result: Annotated[NoticeResult | None, Meta(description="The game's, as it is now")]
    act: Annotated[ModeratorAct | None, Meta(description="What a moderator did")]
    name: Annotated[str | None, Meta(description="The name that a moderator has given you")]
    about: Annotated[About | None, Meta(description="What was reported")]
    present_text: Annotated[
        str, Meta(description="Like `text`, but it names the tournament, and says how things stand now")
    ]
    page: Annotated[str, Meta(description="Like `path`, but it leads to a dispute's own page")]
    news: Annotated[NewsItem | None, Meta(description="What has happened, in a kind that covers several")]
    starts: Instant | None
    seconds: Annotated[int | None, Meta(description="The time that was given")]
    round: int | None
    place: int | None
    entrants: Annotated[int | None, Meta(description="Among whom `place` is")]
    league: str | None
    season: int | None
    division: int | None
    tally: Annotated[DecidedGames | None, Meta(description="Of your games that time has decided at once")] = (
        None
    )
    playing: Annotated[int, Meta(description="How many of your games that it tells of still go on")] = 0
    lapsed: Annotated[bool, Meta(description="For a tournament's invitation: whether it is too late")] = False
    word: Annotated[str | None, Meta(description="That was asked for")] = None


async def show(
    db: Database, directory: Directory, notices: Sequence[Notice], read: Collection[str] = ()
) -> list[ShownNotice]:
    notices = await with_tournaments(db, notices)
    ended = {notice.stream for notice in notices if notice.kind in ABOUT_RESULTS}
    games = {game: row.listing for game, row in (await lobby.find(db, ended)).items()} if ended else {}
    named = {player for notice in notices for player in (*notice.people, notice.by) if player}
    names = await directory.names(named.union(*(game.players for game in games.values())))
    hashes = {text for notice in notices for text in (notice.title, notice.reason) if text}
    texts = await texts_to_show(db, hashes)
    present = await present_of(db, notices)
    return [_shown(it, games.get(it.stream), present, names, texts, it.id in read) for it in notices]


def _shown(
    notice: Notice, game: Listing | None, present: Present, names: Names, texts: Mapping[str, str], read: bool
) -> ShownNotice:
    people = [person(player, names) for player in notice.people]
    by = person(notice.by, names) if notice.by else None
    title, reason = texts.get(notice.title or ""), texts.get(notice.reason or "", notice.plain_reason)
    wording = wording_of(notice.kind, first_key=notice.first_key, act=notice.act, news=notice.news)
    names_of_people = names_in_words(people) if notice.news else ", ".join(map(marked_name, people))
    facts = {
        "ruleset": notice.ruleset.capitalize(),
        "people": names_of_people,
        "subject": notice.about and f"{_SUBJECTS[notice.about]} {names_of_people}",
        "by": by and marked_name(by),
        "deadline": notice.deadline and _in_utc(notice.deadline),
        "starts": notice.starts and _in_utc(notice.starts),
        "time": notice.seconds and length_in_words(notice.seconds),
        "round": notice.round,
        "place": notice.place,
        "entrants": notice.entrants,
        "season": notice.season,
        "division": notice.division,
        "outcome": _OUTCOMES.get(notice.outcome),
        "title": title and title_in_words(title, notice),
        "reason": reason,
        "key": notice.key and notice.key[:8],
        "name": notice.name,
        "tally": notice.tally,
        "word": notice.word,
    }
    sentence = wording.sentence + (" Reason: {reason}" if notice.plain_reason else "")
    result = present_result(notice, game, names)
    present_text = _present_sentence(notice, sentence, result).format_map(facts)
    if result:
        present_text += f" {in_words(result)}"
    if playing := present.playing(notice):
        present_text = f"{present_text.removesuffix('.')}. {_GOES_ON if playing == 1 else _GO_ON}"
    if lapsed := present.has_lapsed(notice):
        present_text = _LAPSED.format_map(facts)
    if notice.tournament and title:
        present_text += f" The game is in round {notice.round} of {facts['title']}."
    about: str = "tournament" if notice.in_tournament else wording.about
    if notice.stream == notice.league:
        about = "league"
    if about == "account" and notice.stream:
        about = "game"  # in which a reported text stands
    path = "/inbox" if about == "account" else f"/{about}s/{notice.stream}"
    page = f"/disputes/{notice.stream}/{notice.dispute}" if notice.dispute else path
    return ShownNotice(
        id=notice.id,
        kind=notice.kind,
        at=notice.at,
        read=read,
        text=present_text if notice.follows_ruling else sentence.format_map(facts),
        path=path if notice.kind in FIRST_KINDS else page,
        game=notice.stream if about == "game" else None,
        tournament=notice.stream if about == "tournament" else notice.tournament,
        title=title,
        ruleset=notice.ruleset,
        people=people,
        outcome=notice.outcome,
        deadline=notice.deadline,
        reason=reason,
        key=notice.key,
        first_key=notice.first_key,
        reminder=notice.kind in REMINDERS,
        dispute=notice.dispute,
        by=by,
        result=result,
        act=notice.act,
        name=notice.name,
        about=notice.about,
        present_text=present_text,
        page=page,
        news=notice.news,
        starts=notice.starts,
        seconds=notice.seconds,
        round=notice.round,
        place=notice.place,
        entrants=notice.entrants,
        league=notice.league,
        season=notice.season,
        division=notice.division,
        tally=notice.tally,
        playing=playing,
        lapsed=lapsed,
        word=notice.word,
    )


def _in_utc(time: Instant) -> str:
    return f"{moment(time):%Y-%m-%d %H:%M} UTC"


def _present_sentence(notice: Notice, sentence: str, result: NoticeResult | None) -> str:
    """Without an outcome that may mislead: a ruling's, or an ending's that has since been ruled on."""
    if notice.kind == "dispute_ruled" or (result and result.ruled_since):
        return sentence.replace(": {outcome}", "")
    return sentence

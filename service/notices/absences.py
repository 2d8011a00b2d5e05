"""Tells of a player's absence those who can give them time: their organisers and their opponents."""

from msgspec.structs import replace

from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from events.game import GameCreated
from events.instant import Instant, moment
from events.store.database import Database
from projections.models import lobby, tournaments
from projections.news.telling import about_game, about_tournament, saying, without
from projections.notices import TOPIC_MARK, Notice
from service.bills import charge
from service.notices.direct import tell_each
from service.notices.facts import first_events

MOST_TOURNAMENTS = 20
MOST_GAMES = 200
STORING_SECONDS = 2e-4  # about what one notice costs the database

Told = tuple[PlayerId, Notice]


async def tell_of_absence(db: Database, now: Instant, player: PlayerId, until: Instant | None) -> None:
    """It replaces what they were told before. With no `until`, it only takes that away.

    An id ends with the day, so that changing the date over and over is news only once a day.
    """
    topics = [*await _organisers(db, now, player), *await _opponents(db, now, player)]
    if not topics:
        return
    charge(STORING_SECONDS * len(topics))
    # Digits follow the mark, so a topic's ids lie in one range of an index.
    await db.executemany(
        "DELETE FROM direct_notices WHERE player = $1 AND id > $2 AND id < $2 || ':'",
        [(reader, notice.id) for reader, notice in topics],
    )
    if until:
        day = f"{moment(now):%Y%m%d}"
        await tell_each(db, [(reader, replace(it, id=it.id + day, deadline=until)) for reader, it in topics])


async def _organisers(db: Database, now: Instant, player: PlayerId) -> list[Told]:
    found = await tournaments.page(db, status="playing", player=player, before=None, limit=MOST_TOURNAMENTS)
    told = []
    for _, stream, tournament in found:
        if player in tournament.active:
            blank = about_tournament(stream, tournament.terms, now)
            notice = saying(blank, f"{stream}-away-{player}{TOPIC_MARK}", "entrant_away", people=(player,))
            told += [(reader, notice) for reader in without(tournament.organisers, [player])]
    return told


async def _opponents(db: Database, now: Instant, player: PlayerId) -> list[Told]:
    """Each is led to the newest of their games in which time can be given."""
    rows = await lobby.page(db, status="playing", player=player, before=None, limit=MOST_GAMES)
    firsts = await first_events(db, [row.listing.id for row in rows])
    told: dict[PlayerId, Notice] = {}
    for game in (row.listing for row in rows):
        terms = firsts.get(game.id)
        playing = [it for seat, it in enumerate(game.players) if seat not in game.out]
        if not isinstance(terms, GameCreated) or terms.format < SIGNED_FORMAT or player not in playing:
            continue
        blank = replace(about_game(game.id, terms, "time_given", now), people=(player,))
        for opponent in without(playing, [player]):
            told.setdefault(opponent, saying(blank, f"away-{player}{TOPIC_MARK}", "opponent_away"))
    return [*told.items()]

"""Checks that an arbiter who allowed a word in a tournament's game was not one of its entrants."""

from typing import cast

from events.game import GameCreated, WordAllowed
from games.tournament.evolve import fold
from projections.verify.verdict import Faulty
from projections.verify.wording import describe
from service.audit.judging import Sound
from service.audit.stepping_in import is_well_before
from service.audit.streams import Streams


async def require_uninvolved(game: Sound, streams: Streams) -> None:
    """No lock spans two streams, so a late entry that was made just before does not count."""
    table = cast("GameCreated", game.links[0].event).tournament
    allowances = [(link, link.event.by) for link in game.links if isinstance(link.event, WordAllowed)]
    tournament = await streams.follow(table.stream) if table and allowances else None
    if tournament is None or tournament.verdict.kind != "tournament":
        return
    for act, arbiter in allowances:
        created, at = game.links[0].envelope.at, act.envelope.at
        earlier = [
            link.event
            for link in tournament.links
            if link.envelope.at <= created or is_well_before(link.envelope.at, at)
        ]
        if earlier and arbiter in fold(earlier).entrants:
            detail = "The arbiter who allowed this word is an entrant of the game's tournament."
            raise Faulty("rule", act.seq, detail, describe(act.event))

"""Replaces the description of a tournament or a league, and deletes the text that it had."""

from contextlib import nullcontext

from events.event import PlayerId
from events.store.database import Database
from events.store.texts import read_texts
from games.tournament.commands import Describe
from service.log.journal import Stored
from service.log.texts import storing_text
from service.tournaments.appointments import State, Submitter
from service.tournaments.requests import clean_description


async def describe(
    db: Database, commands: Submitter[State], stream: str, before: State, by: PlayerId, typed: str
) -> Stored[State]:
    """The same text again stores nothing. An empty one leaves no description."""
    text = clean_description(typed)
    kept = await read_texts(db, [before.description] if before.description else [])
    same = [text_hash for text_hash, free in kept.items() if free.text == text]
    replaced = None

    async with storing_text(db, "description", text, by) if text else nullcontext() as fresh:

        def describing(state: State) -> Describe:
            nonlocal replaced
            replaced = state.description
            return Describe(by, replaced if replaced in same else fresh)

        stored = await commands.submit_as_it_stands(stream, describing)
    # A moderator must still see one that was reported.
    await db.execute(
        "DELETE FROM texts WHERE hash = $1 AND NOT EXISTS (SELECT FROM reports WHERE text = $1)",
        fresh if replaced in same else replaced,
    )
    return stored

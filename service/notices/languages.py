"""Keeps the language and the time zone in which each player gets mail and pushes."""

from typing import Annotated

from msgspec import Meta, Struct

from events.event import PlayerId
from events.store.database import Database
from service.notices.catalogues import ENGLISH, UTC, Language


class ChosenLanguage(Struct, frozen=True, forbid_unknown_fields=True):
    language: Annotated[
        str,
        Meta(
            pattern="^[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8}){0,4}$",
            description="One with no catalogue means English",
        ),
    ]
    time_zone: Annotated[
        str,
        Meta(pattern="^[A-Za-z0-9/_+:-]{1,64}$", description="As in Europe/Paris. An unknown one means UTC"),
    ] = UTC


async def choose_language(db: Database, player: PlayerId, chosen: ChosenLanguage) -> None:
    await db.execute(
        """INSERT INTO player_languages SELECT id, $2, $3 FROM players WHERE id = $1 FOR KEY SHARE
           ON CONFLICT (player) DO UPDATE SET language = $2, time_zone = $3""",
        player,
        chosen.language,
        chosen.time_zone,
    )


async def chosen_language(db: Database, player: PlayerId) -> ChosenLanguage:
    row = await db.fetchrow("SELECT language, time_zone FROM player_languages WHERE player = $1", player)
    return ChosenLanguage(*row) if row else ChosenLanguage(ENGLISH)


async def language_of(db: Database, player: PlayerId) -> Language:
    chosen = await chosen_language(db, player)
    return Language(chosen.language, chosen.time_zone)

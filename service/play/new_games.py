"""A request for a game, and looking up the dictionary and guests that it or a tournament's names."""

import secrets
from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from events.event import PlayerId
from events.formats import FIRST_FORMAT, SIGNED_FORMAT
from events.game import WordListPin
from events.store.database import Database
from games.commands import DEFAULT_MOVE_SECONDS, Create
from games.refusals import AgainstRules, NotAllowed
from games.ruleset import Options
from games.rulesets import ruleset
from games.seats import MOST_INVITED
from service.bills import charge
from service.lexicon import Lexicon
from service.people.names import folded

TELLING_SECONDS = 0.0002  # about what one guest goes on to cost the read models

Name: TypeAlias = Annotated[str, Meta(max_length=200)]
Who: TypeAlias = Annotated[Name, Meta(description="A name or an id")]
Format: TypeAlias = Annotated[int, Meta(description="1 or 2. By default, 1 unless another term needs 2")]


class NewGame(Struct, frozen=True, forbid_unknown_fields=True):
    ruleset: Name
    seats: int = 2
    dictionary: Annotated[Name | None, Meta(description="By default, the ruleset's own")] = None
    move_seconds: int = DEFAULT_MOVE_SECONDS
    rated: bool = True
    invited: Annotated[tuple[Name, ...], Meta(max_length=MOST_INVITED, description="Players' names")] = ()
    bots: Annotated[tuple[int, ...], Meta(description="A level from 1 to 5 for each bot")] = ()
    options: dict[Name, Name] = {}
    format: Format | UnsetType = UNSET
    bank_seconds: Annotated[int, Meta(description="In each seat's bank, for moves that take longer")] = 0
    by_link: Annotated[bool, Meta(description="It is unlisted, and strangers join only by its link")] = False
    creator_joins: Annotated[
        bool,
        Meta(description="Nobody hears of it until I join. It is withdrawn unless I do within 5 minutes"),
    ] = False

    def chosen_format(self) -> int:
        if self.format is not UNSET:
            return self.format
        return SIGNED_FORMAT if self.bank_seconds or self.by_link else FIRST_FORMAT


class UnknownPlayer(AgainstRules):
    message = "There is no player called {name}."


class NotInvitable(NotAllowed):
    message = "{name} does not take invitations from you. Nobody was invited."


class GuestBlocked(AgainstRules):
    message = "You have blocked {name}. Unblock them first. Nobody was invited."


class NewGames:
    def __init__(self, db: Database, lexicon: Lexicon) -> None:
        self._db = db
        self._lexicon = lexicon

    async def creation(
        self, creator: PlayerId, rules: str, dictionary: str | None, options: Options, move_seconds: int
    ) -> Create:
        """With a fresh secret, and two seats that anyone may take."""
        found = await self._lexicon.dictionary(dictionary or ruleset(rules).profile.dictionary)
        return Create(
            ruleset=rules,
            dictionary=WordListPin(found.name, found.hash),
            alphabet=found.alphabet,
            tiles=found.tiles,
            creator=creator,
            secret=secrets.token_hex(32),
            options=options,
            move_seconds=move_seconds,
        )

    async def invited_ids(self, host: PlayerId, names: Sequence[str]) -> tuple[PlayerId, ...]:
        """A block between the host and one guest refuses them all, so that no invitation is lost unseen."""
        if not names:
            return ()
        rows = await self._db.fetch(
            """SELECT id, name,
                      EXISTS (SELECT FROM blocks WHERE blocker = $2 AND blocked = id) AS is_blocked,
                      EXISTS (SELECT FROM blocks WHERE blocker = id AND blocked = $2) AS has_blocked
               FROM unnest($1::text[]) WITH ORDINALITY AS asked (folded, place)
               LEFT JOIN players USING (folded) ORDER BY place""",
            [folded(name) for name in names],
            host,
        )
        for name, guest in zip(names, rows, strict=True):
            if guest["id"] is None:
                raise UnknownPlayer(name=name)
            if guest["is_blocked"]:
                raise GuestBlocked(name=guest["name"])
            if guest["has_blocked"]:
                raise NotInvitable(name=guest["name"])
        charge(len(rows) * TELLING_SECONDS)
        return tuple(guest["id"] for guest in rows)

"""The one entry point for everything that changes a game."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from msgspec.structs import replace

from events.event import Event, PlayerId, find_event
from events.game import BankUsed, Seat
from events.instant import Instant
from events.store.append import Appender
from games.actions import Action, SurrenderAction, read_move, suggest_other_reading
from games.commands import AllowWord, CallTime, Cancel, Command, Create, GiveTime, Join, Surrender
from games.decide import decide
from games.refusals import (
    AgainstRules,
    NotSeated,
    Overtaken,
    Refusal,
    TooLate,
    TurnAlreadyPlayed,
    TurnNotReached,
    WrongMoment,
)
from games.seats import create
from games.signing import Claim, Signing
from games.state import Game
from games.turns import is_overdue, require_playing, require_turn
from service.clock import Clock
from service.lexicon import Lexicon
from service.log import retries
from service.log.forgiveness import Forgiveness
from service.log.journal import Journal, Stored, StreamExists
from service.log.retries import SignedBy

# A command is made afresh if the game moves on before it is stored.
CommandFor: TypeAlias = Callable[[Game, Instant], Command]


class _DrawsOnBank(Exception):
    """The move is good, but outages must be given back before its bank is charged."""


class Referee:
    """Asking twice for the same thing stores it once, and gives the same events and receipt."""

    def __init__(
        self, games: Journal[Game], lexicon: Lexicon, forgiveness: Forgiveness, clock: Clock
    ) -> None:
        self._games = games
        self._lexicon = lexicon
        self._forgiveness = forgiveness
        self._clock = clock

    def with_appender(self, appender: Appender) -> "Referee":
        return Referee(self._games.with_appender(appender), self._lexicon, self._forgiveness, self._clock)

    async def create(self, stream: str, command: Create) -> Stored[Game]:
        now = self._clock()
        events = create(command, now)
        await self._lexicon.keep(await self._lexicon.words(command.dictionary.hash))
        try:
            return await self._games.begin(stream, events, now)
        except StreamExists:
            entries = await self._games.entries(stream)
            return await self._games.recall(
                self._games.fold(stream, entries), retries.creation(entries, command)
            )

    async def join(self, stream: str, command: Join, signing: Signing | None = None) -> Stored[Game]:
        repeats, signed = partial(retries.joining, command.player), SignedBy.of(command.player, signing)
        return await self.once(stream, lambda game, at: command, repeats, signed)

    async def cancel(self, stream: str, player: PlayerId) -> Stored[Game]:
        return await self.once(stream, lambda game, at: Cancel(player), partial(retries.cancelling, player))

    async def act(self, stream: str, player: PlayerId, action: Action) -> Stored[Game]:
        command_for, repeats = partial(_command_for, player, action), partial(retries.acting, player, action)
        try:
            return await self.once(stream, command_for, repeats, SignedBy.of(player, action.signed))
        except AgainstRules as refusal:
            suggest_other_reading(refusal, (await self._games.recent(stream)).state, action)
            raise

    async def give_time(self, stream: str, gift: GiveTime, signing: Signing | None = None) -> Stored[Game]:
        repeats, signed = partial(retries.giving, gift), SignedBy.of(gift.by, signing)
        return await self.once(stream, lambda game, at: gift, repeats, signed)

    async def allow_word(self, stream: str, command: AllowWord, signing: Signing | None) -> Stored[Game]:
        repeats, signed = partial(retries.allowing, command), SignedBy.of(command.by, signing)
        return await self.once(stream, lambda game, at: command, repeats, signed)

    async def call_time(self, stream: str, *, early: bool = False) -> None:
        """Act on a deadline that has passed: give back what outages took, or else store the timeout.

        With `early`, the time is also given back before the deadline.
        """
        seen, now = await self._games.current(stream), self._clock()
        overdue = is_overdue(seen.state, max(now, seen.head.at))
        if not (overdue or early):
            return
        # From the store, so that nobody runs out of time in a game that is too damaged to be played.
        entries = await self._games.entries(stream)
        try:
            extension = await self._forgiveness.extension(seen.state, entries, now)
            if overdue or extension:
                await self._store(stream, partial(_if_unchanged, seen.state, extension or CallTime()), now)
        except Overtaken:
            await self.call_time(stream, early=early)

    async def submit(
        self, stream: str, command_for: CommandFor, signing: Signing | None = None
    ) -> Stored[Game]:
        """Decide and store a command. An outage makes none too late, and costs no time from a bank."""
        now = self._clock()
        try:
            return await self._store(stream, command_for, now, signing, spare_banks=True)
        except _DrawsOnBank:
            await self._give_outages_back(stream, now)
        except TooLate:
            late_turn = (await self._games.recent(stream)).state.turn
            await self.call_time(stream)
            game = (await self._games.recent(stream)).state
            if game.is_over or game.turn != late_turn:
                raise
        return await self._store(stream, command_for, self._as_put_right(now), signing)

    async def once(
        self, stream: str, command_for: CommandFor, repeats: retries.Repeats, signed: SignedBy | None = None
    ) -> Stored[Game]:
        """Like `submit`, but a refused command gets the append that it repeats, if any."""
        try:
            return await self.submit(stream, command_for, signed.signing if signed else None)
        except Refusal as refusal:
            is_past = isinstance(refusal, WrongMoment)
            if is_past or signed:
                entries = await self._games.entries(stream)
                if earlier := (signed and signed.held_in(entries)) or (
                    is_past and retries.find(entries, repeats)
                ):
                    return await self._games.recall(self._games.fold(stream, entries), earlier)
            raise

    async def _give_outages_back(self, stream: str, now: Instant) -> None:
        """Unlike `call_time`, this never times out a move that came at `now` and has waited since."""
        while await self._forgiveness.may_owe(seen := (await self._games.current(stream)).state, now):
            now = self._as_put_right(now)
            with suppress(Overtaken):
                if extension := await self._forgiveness.extension(
                    seen, await self._games.entries(stream), now
                ):
                    await self._store(stream, partial(_if_unchanged, seen, extension), now)
                return

    def _as_put_right(self, now: Instant) -> Instant:
        """An earlier reading of the clock, unless the clock has since been put back to before it."""
        return min(now, self._clock())

    async def _store(
        self,
        stream: str,
        command_for: CommandFor,
        now: Instant,
        signing: Signing | None = None,
        *,
        spare_banks: bool = False,
    ) -> Stored[Game]:
        words = await self._lexicon.words((await self._games.recent(stream)).state.terms.dictionary.hash)

        def decision(game: Game, at: Instant, claim: Claim | None) -> Sequence[Event]:
            command = command_for(game, at)
            events = decide(game, replace(command, claim=claim) if claim else command, at, words)
            if spare_banks and find_event(events, BankUsed):
                raise _DrawsOnBank
            return events

        return await self._games.change_signed(stream, decision, now, signing)


def seat_in(game: Game, player: PlayerId) -> Seat:
    seat = game.seat_of(player)
    if seat is None:
        raise NotSeated
    return seat


def _if_unchanged(seen: Game, command: Command, game: Game, at: Instant) -> Command:
    if game.seq != seen.seq:
        raise Overtaken
    return command


def _command_for(player: PlayerId, action: Action, game: Game, at: Instant) -> Command:
    seat = seat_in(game, player)
    if isinstance(action, SurrenderAction):
        return Surrender(seat)
    require_playing(game)
    if action.turn < game.turn:
        raise TurnAlreadyPlayed(turn=action.turn)
    if action.turn > game.turn:
        raise TurnNotReached(turn=action.turn, current=game.turn)
    require_turn(game, seat, at)
    return read_move(game, seat, action)

"""A game as its verified record has it, so that what a player sees and signs never rests on trust."""

from collections.abc import Collection, Sequence

from events.chain import Head
from events.entry import read_entry
from events.event import PlayerId
from events.formats import SIGNED_FORMAT
from games.evolve import fold
from games.seats import bot_level
from projections.record import Record
from projections.signers import actions, signers
from projections.turns import Turn, turns
from projections.verify.links import Link
from projections.view import Person, View, person, view


class CheckedGame:
    def __init__(self, record: Record, links: Sequence[Link]) -> None:
        """The links are those of a record in which the verifier found no fault."""
        events, last = [link.event for link in links], links[-1]
        self.record = record
        self.links = links
        self.game = fold(events)
        self.is_signed = self.game.terms.format >= SIGNED_FORMAT
        self.head = Head(last.envelope.stream, last.seq, last.hash, last.envelope.at)
        self.actions = list(actions(events))
        self.signers = signers(events)
        names = {PlayerId(player): name for player, name in record.names.items()}
        self._names = {player: name for player, name in names.items() if not bot_level(player)}

    def view(self, player: PlayerId, automated: Collection[PlayerId] = ()) -> View:
        """A record does not say which accounts are bots."""
        seat = self.game.seat_of(player)
        names = {who: Person(who, name, automated=who in automated) for who, name in self._names.items()}
        return view(self.game, self.head.stream, self.links[0].hash, names, seat, head=self.head.hash)

    def turns(self) -> list[Turn]:
        return turns([read_entry(link.entry) for link in self.links])

    def name_of(self, player: PlayerId) -> str:
        return person(player, self._names).name

    def awaits(self, player: PlayerId) -> bool:
        return self.game.to_move is not None and self.game.to_move == self.game.seat_of(player)

    def lock_of(self, player: PlayerId) -> str | None:
        seat = self.game.seat_of(player)
        return None if seat is None else self.game.players[seat].locked_to

"""Who sits at a game that has not started, and for whom its empty seats are."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from events.event import PlayerId
from games.state import Game


class Places(Struct, frozen=True):
    seats: int
    seated: Sequence[PlayerId]
    creator: PlayerId
    invited: Sequence[PlayerId]
    by_link: bool

    @classmethod
    def of(cls, game: Game) -> Self:
        terms, seated = game.terms, [joined.player for joined in game.players]
        return cls(terms.seats, seated, terms.creator, terms.invited, terms.by_link)

    @property
    def empty(self) -> int:
        return self.seats - len(self.seated)

    @property
    def awaited(self) -> list[PlayerId]:
        """The creator and the guests, until they have joined."""
        return [each for each in dict.fromkeys([self.creator, *self.invited]) if each not in self.seated]

    @property
    def awaited_guests(self) -> list[PlayerId]:
        return [each for each in self.awaited if each != self.creator]

    def expects(self, player: PlayerId | None) -> bool:
        return player == self.creator or player in self.invited

    def welcomes(self, player: PlayerId | None) -> bool:
        """Invitations and links keep a seat for the creator and each guest. None stands for any stranger."""
        keeps_seats = self.invited or self.by_link
        return not keeps_seats or self.expects(player) or self.empty > len(self.awaited)

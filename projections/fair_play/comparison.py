"""Sets one player's figures at one ruleset beside those of the other players and of the bots."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from projections.fair_play.figures import Figures, best_share, deviation, figures, rare_share
from projections.fair_play.reference import BotFigures, bots_at
from projections.fair_play.tally import Tally, total

PEER_GAMES = 5


class Career(Struct, frozen=True):
    """The sum of one player's games."""

    games: int
    tally: Tally


class Peers(Struct, frozen=True):
    """Of the others with at least `games` games, how many have each figure as high as the player's."""

    games: int
    players: int
    best_play: int
    rare_words: int
    hidden_bonuses: int


class Comparison(Struct, frozen=True):
    ruleset: str
    dictionary: str
    player: Figures
    others: Annotated[Figures, Meta(description="Together. A game counts once for each of them in it")]
    other_players: int
    peers: Peers
    bots: Annotated[list[BotFigures], Meta(description="Empty unless this is the ruleset's own dictionary")]


def compare(ruleset: str, dictionary: str, games: Sequence[Tally], others: Sequence[Career]) -> Comparison:
    own, peers = total(games), [other.tally for other in others if other.games >= PEER_GAMES]

    def as_high(measure: Callable[[Tally], float]) -> int:
        return sum(measure(peer) >= measure(own) for peer in peers)

    return Comparison(
        ruleset,
        dictionary,
        figures(games, len(games)),
        figures([other.tally for other in others], sum(other.games for other in others)),
        len(others),
        Peers(PEER_GAMES, len(peers), as_high(best_share), as_high(rare_share), as_high(deviation)),
        bots_at(ruleset, dictionary),
    )

"""What can be checked of tiles and bonuses while a game's secret is still sealed."""

from collections import Counter
from collections.abc import Collection
from functools import cache

from events.game import Bonuses, GameStarted, Square, TilesMoved, TilesPlaced, TilesSwapped
from games.deal import NO_ENTROPY, Dice
from games.racks import FACE_DOWN
from games.rulesets import rules_of, ruleset
from games.state import Game, with_tiles
from projections.verify.clusters import Cluster, clusters_of, objection
from projections.verify.links import Link
from projections.verify.tape import require


def layout_for(game: Game, placed: TilesPlaced) -> Bonuses:
    """A play is scored by the bonuses that it says it found, except where they were already known."""
    return placed.bonuses | game.visible


def require_possible_start(game: Game, started: GameStarted, link: Link) -> None:
    require(0 <= started.first < game.terms.seats, link, "The first player has no seat.")
    require(game.terms.first in (None, started.first), link, "The game's terms name another first player.")
    rules = rules_of(game)
    one, other = (rules.shown(game.terms.options, layout) for layout in _layouts(game))
    possible = (
        started.bonuses == one
        if one == other
        else Counter(started.bonuses.values()) == Counter(one.values())
        and started.bonuses.keys() <= rules.grid.position.keys()
    )
    require(possible, link, "No game of this kind starts with these bonuses in sight.")
    _require_fit_clusters(game, started.bonuses, (), link)


def require_possible_bonuses(game: Game, placed: TilesPlaced, link: Link) -> None:
    """`game` is as it was before the play."""
    revealed = {square: bonus for square, bonus in placed.bonuses.items() if square not in game.visible}
    was_hidden = not rules_of(game).shown(game.terms.options, revealed)
    require(was_hidden, link, "This play counts a bonus that would have been in sight, and was not.")
    in_any_layout = Counter(_layouts(game)[0].values())
    seen = Counter((game.visible | revealed).values())
    require(seen <= in_any_layout, link, "This play finds more bonuses of a kind than a board has.")
    _require_fit_clusters(game, game.visible | revealed, with_tiles(game.board, placed.tiles), link)


def _require_fit_clusters(game: Game, known: Bonuses, covered: Collection[Square], link: Link) -> None:
    clusters = _clusters(game.terms.ruleset, game.terms.rules)
    why = objection(clusters, rules_of(game).profile.board.stars, known, covered)
    require(why is None, link, f"No board has these bonuses: {why}.")


def require_real_hand(game: Game, link: Link) -> None:
    if isinstance(link.event, TilesMoved) and (hand := link.event.opened):
        require(len(hand.tiles) == link.event.count, link, "The tiles are not as many as their count.")
        require(game.kinds.keys() >= set(hand.tiles), link, "The game has no such tile.")
        require(hand.nonce is None or isinstance(link.event, TilesSwapped), link, "Only a swap has a nonce.")


def require_enough_tiles(game: Game, laid: Counter[str], link: Link) -> None:
    """`game` is as it is after this event, and `laid` counts the tiles on its board."""
    seen = laid + Counter(tile for rack in game.racks for tile in rack if tile != FACE_DOWN)
    for tile, count in seen.items():
        require(count <= game.kinds[tile].count, link, f"The game does not have {count} of the tile {tile}.")


def _layouts(game: Game) -> tuple[Bonuses, Bonuses]:
    return _sample_layouts(game.terms.ruleset, game.terms.rules)


@cache
def _clusters(name: str, version: int) -> list[Cluster]:
    rules = ruleset(name, version)
    return clusters_of(rules.profile.board, rules.grid, _sample_layouts(name, version)[0])


@cache
def _sample_layouts(name: str, version: int) -> tuple[Bonuses, Bonuses]:
    """Chance moves a ruleset's bonuses but never changes their number. Two deals show if it plays a part."""
    rules = ruleset(name, version)
    return rules.lay_out(Dice(NO_ENTROPY, [], "one")), rules.lay_out(Dice(NO_ENTROPY, [], "other"))

"""The rules of a crossword game, with all that differs between such games left as data."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from dictionaries.tiles import BLANK, TileKind, TileSet
from events.game import Bonuses, Direction, LaidTile, ScoredWord, Seat, TilesPlaced
from games.crossword.placement import require_anchored, require_one_run
from games.crossword.scoring import score_words, show_sum
from games.deal import Dice
from games.grid import Grid, Line
from games.racks import FACE_DOWN, require_on_rack
from games.refusals import AgainstRules
from games.ruleset import Finish, Options, Profile, Words
from games.state import Game, Laid, with_tiles

MOST_TURNS = 1000


class NotInDictionary(AgainstRules):
    message = "{word} is not in the dictionary."


class Crossword(Struct, frozen=True, kw_only=True):
    profile: Profile
    grid: Grid
    full_rack_points: int
    lay_out: Callable[[Dice], Bonuses]
    shown: Callable[[Options, Bonuses], Bonuses]
    is_stalled: Callable[[Game], bool]

    def objection_to(self, tiles: TileSet) -> str | None:
        return "they are made for triangles" if any(kind.faces for kind in tiles) else None

    def line(self, options: Options, direction: Direction) -> Line:
        if direction == "down":
            return self.grid.down
        return self.grid.across.reversed() if options.get("across") == "right-to-left" else self.grid.across

    def place(
        self, game: Game, seat: Seat, tiles: tuple[LaidTile, ...], bonuses: Bonuses, words: Words
    ) -> TilesPlaced:
        require_on_rack(game, seat, tuple(map(_rack_tile, tiles)))
        placed = self.score(game.board, seat, tiles, bonuses, game.kinds, game.terms.options)
        for formed in placed.words:
            if formed.word.lower() not in words and formed.word not in game.allowed_words:
                raise NotInDictionary(word=formed.word)
        return placed

    def score(
        self,
        before: Laid,
        seat: Seat,
        tiles: tuple[LaidTile, ...],
        bonuses: Bonuses,
        kinds: Mapping[str, TileKind],
        options: Options,
    ) -> TilesPlaced:
        """Check where the tiles go and score them, whatever the rack and the dictionary hold."""
        board = with_tiles(before, tiles)
        lines = self.line(options, "across"), self.grid.down
        require_one_run(tiles, board, *lines)
        require_anchored(tiles, before, lines, self.profile.board.stars)
        covered = {tile.square: bonuses[tile.square] for tile in tiles if tile.square in bonuses}
        words = score_words(tiles, board, lines, covered, kinds)
        full_rack = self.full_rack_points if len(tiles) == self.profile.rack else 0
        total = sum([word.score for word in words]) + full_rack
        return TilesPlaced(seat, tiles, tuple(map(_rack_tile, tiles)), words, covered, full_rack, total)

    def working(self, game: Game, placed: TilesPlaced, word: ScoredWord) -> str:
        board = with_tiles(game.board, placed.tiles)
        run = self.line(game.terms.options, word.direction).run_through(word.square, board)
        return show_sum(run, board, placed.bonuses, game.kinds)

    def finish(self, game: Game) -> Finish | None:
        if any(_went_out(game, seat) for seat in range(game.terms.seats)):
            return Finish("out", _adjustments(game))
        if self.is_stalled(game):
            return Finish("passes", _adjustments(game))
        if game.turn >= MOST_TURNS:
            return Finish("turns", _adjustments(game))
        return None


def _adjustments(game: Game) -> tuple[int, ...]:
    """Each loses the value of their rack, and whoever went out gains the value of the others'."""
    held = [sum(game.kinds[tile].value for tile in rack if tile != FACE_DOWN) for rack in game.racks]
    return tuple(sum(held) if _went_out(game, seat) else -value for seat, value in enumerate(held))


def _went_out(game: Game, seat: int) -> bool:
    """Someone who has left a game of three has no tiles either."""
    return not game.racks[seat] and seat not in game.out


def _rack_tile(tile: LaidTile) -> str:
    return BLANK if tile.blank else tile.letter

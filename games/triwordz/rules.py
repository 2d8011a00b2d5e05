"""The rules of Triwordz."""

from dictionaries.tiles import BLANK, TileSet
from events.game import Bonuses, Direction, LaidTile, ScoredWord, Seat, TilesPlaced
from games.deal import Dice
from games.grid import Line
from games.racks import FACE_DOWN
from games.refusals import AgainstRules, NotOnRack
from games.ruleset import Finish, Options, Profile, Words
from games.state import Game, with_tiles
from games.triwordz.board import BOARD, FACES, GRID, fits
from games.triwordz.scoring import score_run

TRIANGLES_EACH_WAY = len(GRID.squares) // 2


class OneTileOnly(AgainstRules):
    message = "Lay exactly one tile."


class WrongFacing(AgainstRules):
    message = "{square} points {faces}, and your {letter} does not."


class Triwordz:
    grid = GRID
    profile = Profile(
        name="triwordz",
        version=1,
        title="Triwordz",
        dictionary="en-triwordz",
        most_seats=8,
        rack=2,
        swap_minimum=None,
        board=BOARD,
    )

    def objection_to(self, tiles: TileSet) -> str | None:
        if any(kind.faces is None or kind.letter == BLANK for kind in tiles):
            return "each must be a letter that faces up, down or either way"
        either = {kind.letter for kind in tiles if kind.faces == "either"}
        if any(kind.letter in either and kind.faces != "either" for kind in tiles):
            return "a letter that goes either way cannot also have tiles that face one way"
        # Within this bound every tile finds an empty triangle, however the others were laid.
        for way, other in (("up", "down"), ("down", "up")):
            if sum(kind.count for kind in tiles if kind.faces != other) > TRIANGLES_EACH_WAY:
                return f"more than {TRIANGLES_EACH_WAY} can face {way}"
        return None

    def line(self, options: Options, direction: Direction) -> Line:
        return GRID.across

    def lay_out(self, dice: Dice) -> Bonuses:
        return {}

    def shown(self, options: Options, layout: Bonuses) -> Bonuses:
        return layout

    def place(
        self, game: Game, seat: Seat, tiles: tuple[LaidTile, ...], bonuses: Bonuses, words: Words
    ) -> TilesPlaced:
        if len(tiles) != 1:
            raise OneTileOnly
        [tile] = tiles
        used = _tile_for(game, seat, tile)
        scored = score_run(tile.square, with_tiles(game.board, tiles), words)
        return TilesPlaced(seat, tiles, (used,), scored, {}, 0, sum(word.score for word in scored))

    def working(self, game: Game, placed: TilesPlaced, word: ScoredWord) -> str:
        return " + ".join("1" for _ in word.word)

    def finish(self, game: Game) -> Finish | None:
        return None if any(game.racks) else Finish("out", (0,) * game.terms.seats)


def _tile_for(game: Game, seat: Seat, tile: LaidTile) -> str:
    """The triangle's direction picks the tile from the rack."""
    rack = game.racks[seat]
    if tile.blank:
        raise NotOnRack(tile=BLANK)
    held = [
        kind
        for kind in game.terms.tiles
        if kind.letter == tile.letter and (kind.id in rack or FACE_DOWN in rack)
    ]
    if not held:
        raise NotOnRack(tile=tile.letter)
    for kind in held:
        if fits(kind, tile.square):
            return kind.id
    raise WrongFacing(square=tile.square, faces=FACES[tile.square], letter=tile.letter)


TRIWORDZ = Triwordz()

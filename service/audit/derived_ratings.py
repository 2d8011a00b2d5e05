"""Derives ratings from the games that verified, and keeps each step in the notebook."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from events.entry import Recorded
from events.event import PlayerId
from events.game import DisputeRuled
from games.rulesets import RULESETS
from projections.finished import finished
from projections.players.ratings import RatedGame, Rating, Skill, fold, shown
from projections.players.ratings_shown import RatingAfter, rating_after
from service.audit.checksums import Damaged, packed, unpacked
from service.audit.judging import Sound
from service.audit.notebook import Notebook


class DerivedRatings:
    """Add every game within some size of the ledger, move to that size, and then ask."""

    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._db = notebook.db

    def add(self, stream: str, sound: Sound) -> None:
        logged = sound.logged()
        history = [Recorded(link.seq, link.envelope.at, link.event, False) for _, link in logged]
        if not (game := finished(stream, history)) or not game.is_rated:
            return
        ending = next(index for index, link in logged if link.seq == game.ending_seq)
        rated = RatedGame(ending, stream, game.ended, game.players, game.ending.ranks, game.terms.format)
        self._db.execute(
            "INSERT OR IGNORE INTO rated VALUES (?, ?, ?)", [ending, game.terms.ruleset, packed(rated)]
        )
        self._db.executemany(
            "INSERT OR IGNORE INTO rulings VALUES (?, ?, ?)",
            [(at, ending, packed(it.event.ranks)) for at, it in logged if isinstance(it.event, DisputeRuled)],
        )

    def move_to(self, size: int) -> None:
        """Later games change no earlier step. A ruling undoes all from its game on, if it changes ranks."""
        bookmark = self._notebook.bookmark
        if size == bookmark.rated_size:
            return
        low, high = sorted([size, bookmark.rated_size])
        ruled = self._db.execute(
            """SELECT game FROM rulings CROSS JOIN rated ON rated.position = ending
               WHERE rulings.position >= ?1 AND rulings.position < ?2 AND ending < ?1""",
            [low, high],
        )
        games = (unpacked(game, RatedGame) for [game] in ruled)
        start = min((it.position for it in games if self._at(it, low) != self._at(it, high)), default=low)
        self._db.execute("DELETE FROM steps WHERE position >= ?", [start])
        self._rate(start, size)
        bookmark.rated_size = size

    def rating(self, ruleset: str, player: PlayerId) -> Rating:
        return shown(self._skill(ruleset, player))

    def history(self, ruleset: str, player: PlayerId, limit: int) -> list[RatingAfter]:
        """Newest first."""
        return [unpacked(point, RatingAfter) for _, point in self._latest(ruleset, player, limit)]

    def players(self, ruleset: str) -> set[PlayerId]:
        rows = self._notebook.rows(
            tuple[PlayerId],
            """SELECT player FROM rated_players AS once WHERE ruleset = ?1
               AND EXISTS (SELECT 1 FROM steps WHERE ruleset = ?1 AND player = once.player)""",
            ruleset,
        )
        return {player for [player] in rows}

    def _rate(self, start: int, size: int) -> None:
        skills: defaultdict[str, dict[PlayerId, Skill]] = defaultdict(dict)
        for ruleset, game in self._games(start, size):
            if ruleset not in RULESETS:
                raise Damaged("a result names no ruleset")
            known = skills[ruleset]
            known.update({it: self._skill(ruleset, it) for it in game.players if it not in known})
            self._db.executemany(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?)",
                [
                    (ruleset, step.player, game.position, packed(step.after), packed(rating_after(step)))
                    for step in fold([game], known)
                ],
            )
        self._db.executemany(
            "INSERT OR IGNORE INTO rated_players VALUES (?, ?)",
            [(ruleset, player) for ruleset, known in skills.items() for player in known],
        )

    def _games(self, start: int, size: int) -> Iterator[tuple[str, RatedGame]]:
        rows = self._db.execute(
            "SELECT ruleset, game FROM rated WHERE position >= ? AND position < ? ORDER BY position",
            [start, size],
        )
        return ((ruleset, self._at(unpacked(game, RatedGame), size)) for ruleset, game in rows)

    def _at(self, game: RatedGame, size: int) -> RatedGame:
        """With the ranks that stood when the ledger had this size."""
        ruling = self._db.execute(
            "SELECT ranks FROM rulings WHERE ending = ? AND position < ? ORDER BY position DESC LIMIT 1",
            [game.position, size],
        ).fetchone()
        return replace(game, ranks=unpacked(ruling[0], tuple[int, ...])) if ruling else game

    def _skill(self, ruleset: str, player: PlayerId) -> Skill:
        return next((unpacked(skill, Skill) for skill, _ in self._latest(ruleset, player, 1)), Skill())

    def _latest(self, ruleset: str, player: PlayerId, limit: int) -> list[tuple[bytes, bytes]]:
        return self._db.execute(
            "SELECT skill, shown FROM steps WHERE ruleset = ? AND player = ? ORDER BY position DESC LIMIT ?",
            [ruleset, player, limit],
        ).fetchall()

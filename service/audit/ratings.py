"""Derives ratings from the records that verified, and holds leaderboards and profiles to them."""

from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote

from events.entry import Recorded
from events.event import PlayerId
from events.game import DisputeRuled
from games.rulesets import RULESETS
from projections.finished import finished
from projections.players.profile import LATEST_RATINGS, PlayerProfile
from projections.players.ratings import RatedGame, Rating, Skill, shown
from projections.players.ratings_shown import Leaderboard, rating_after
from projections.players.timeline import Timeline
from service.audit.report import LedgerFault, Observer, Report
from service.audit.server import Server
from service.audit.streams import Sound
from service.client.remote import BadAnswer

MOST_FAULTS = 20
MOST_PAGES = 2000


class RatingsCheck:
    """Each answer says how many leaves it follows from. Read before the checkpoint, it lies within that."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._boards: dict[str, list[Leaderboard]] = {}
        self._profiles: dict[PlayerId, PlayerProfile | None] = {}
        self._derived: defaultdict[str, Timeline] = defaultdict(Timeline)
        self._withheld: BadAnswer | None = None

    async def read_shown(self, observer: Observer) -> None:
        try:
            self._boards = {ruleset: await self._board(ruleset) for ruleset in RULESETS}
        except BadAnswer as error:
            self._withheld = error
        players = sorted({player for pages in self._boards.values() for player in _listed(pages)})
        for done, player in enumerate(players, 1):
            self._profiles[player] = await self._profile(player)
            observer.progress("Reading profiles", done, len(players))

    def add(self, stream: str, sound: Sound) -> None:
        history = [Recorded(link.seq, link.envelope.at, link.event, False) for _, link in sound.logged()]
        if (game := finished(stream, history)) and game.is_rated:
            derived = self._derived[game.terms.ruleset]
            position = sound.indexes[game.ending_seq - 1]
            derived.games.append(
                RatedGame(position, stream, game.ended, game.players, game.ending.ranks, game.terms.format)
            )
            derived.rulings += [
                (index, stream, link.event.ranks)
                for index, link in sound.logged()
                if isinstance(link.event, DisputeRuled)
            ]

    async def compare(self, report: Report) -> None:
        if not report.sound:
            return  # Ratings cannot be derived from records that are at fault.
        if report.skipped or report.too_new:
            report.notes.append("Ratings were not checked, since this run did not read every record.")
            return
        if self._withheld:
            raise LedgerFault(f"The server gives no leaderboard: {self._withheld.why}.")
        answers = [*(page for pages in self._boards.values() for page in pages), *self._profiles.values()]
        sizes = [answer.ledger_size for answer in answers if answer]
        if max(sizes) > report.size:
            raise LedgerFault("The server's ratings claim to follow from entries that its ledger lacks.")
        faults = []
        for ruleset, pages in self._boards.items():
            faults += [*self._wrong_rows(ruleset, pages), *self._wrong_profiles(ruleset)]
            faults += await self._left_out(ruleset, pages)
        report.ledger_faults += map(LedgerFault, faults[:MOST_FAULTS])
        if self._profiles and not faults:
            report.notes.append(
                f"Players whose ratings follow from the records: {len(self._profiles):,}. "
                f"The server had rated the first {min(sizes):,} entries or more."
            )

    def _wrong_rows(self, ruleset: str, pages: list[Leaderboard]) -> Iterator[str]:
        for page in pages:
            if page.players != sorted(page.players, key=lambda row: (row.provisional, -row.rating)):
                yield f"The {ruleset} leaderboard is out of order."
            for row in page.players:
                said = Rating(row.rating, row.deviation, row.games, row.provisional)
                if said != (right := self._derived[ruleset].rating(row.player.id, page.ledger_size)):
                    yield _differs(f"The {ruleset} leaderboard", row.player.id, said, right)

    def _wrong_profiles(self, ruleset: str) -> Iterator[str]:
        derived = self._derived[ruleset]
        for player, profile in self._profiles.items():
            if profile is None:
                continue
            said, right = (
                profile.ratings.get(ruleset, shown(Skill())),
                derived.rating(player, profile.ledger_size),
            )
            history = [rating_after(step) for step in derived.steps(player, profile.ledger_size)[::-1]]
            if said != right:
                yield _differs(f"At {ruleset}, a profile", player, said, right)
            elif profile.history.get(ruleset, []) != history[:LATEST_RATINGS]:
                yield f"The {ruleset} rating history of player {player} is not what the records give."

    async def _left_out(self, ruleset: str, pages: list[Leaderboard]) -> list[str]:
        size = pages[0].ledger_size
        if pages[-1].ledger_size != size:
            return []  # Games ended between its pages, so someone may fairly have slipped across.
        missing = self._derived[ruleset].players(size) - _listed(pages)
        active = [
            player for player in missing if (found := await self._profile(player)) and not found.suspended
        ]
        # Read again, in case an account was restored in the meantime.
        hidden = {*active} - _listed(await self._board(ruleset)) if active else ()
        return [
            f"The {ruleset} leaderboard leaves out player {player}, who has a rating." for player in hidden
        ]

    async def _board(self, ruleset: str) -> list[Leaderboard]:
        path = f"/leaderboards/{ruleset}?limit=500"
        pages = [await self._server.json(path, Leaderboard)]
        while (after := pages[-1].next) and len(pages) < MOST_PAGES:
            pages.append(await self._server.json(f"{path}&after={quote(after, safe='')}", Leaderboard))
        return pages

    async def _profile(self, player: PlayerId) -> PlayerProfile | None:
        """None for someone who has been erased."""
        try:
            return await self._server.json(f"/players/{quote(player, safe='')}", PlayerProfile)
        except BadAnswer:
            return None


def _listed(pages: list[Leaderboard]) -> set[PlayerId]:
    return {row.player.id for page in pages for row in page.players}


def _differs(where: str, player: PlayerId, said: Rating, right: Rating) -> str:
    def spelled(it: Rating) -> str:
        return f"{it.rating} ± {it.deviation}{' (provisional)' * it.provisional}, games: {it.games}"

    return (
        f"{where} gives player {player[:60]} the rating {spelled(said)}. The records give {spelled(right)}."
    )

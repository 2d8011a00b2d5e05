"""Holds leaderboards and profiles to the ratings that the records give."""

import secrets
from collections.abc import Iterator
from urllib.parse import quote

from msgspec.json import encode

from events.event import PlayerId
from games.rulesets import RULESETS
from projections.players.profile import LATEST_RATINGS, PlayerProfile
from projections.players.ratings import Rating, Skill, shown
from projections.players.ratings_shown import Leader, Leaderboard
from service.audit.derived_ratings import DerivedRatings
from service.audit.notebook import Notebook
from service.audit.report import LedgerFault, Observer, Report
from service.audit.server import ABREAST, Server
from service.client.remote import BadAnswer
from service.parallel import in_parallel

MOST_FAULTS = 20
MOST_PAGES = 2000


class RatingsCheck:
    """Each answer says how many leaves it follows from. Read before the checkpoint, it lies within that."""

    def __init__(self, server: Server, notebook: Notebook) -> None:
        self._server = server
        self._notebook = notebook
        self._derived = DerivedRatings(notebook)
        self._boards: dict[str, list[Leaderboard]] = {}
        self._profiles: dict[PlayerId, PlayerProfile | None] = {}
        self._withheld: BadAnswer | None = None

    async def read_shown(self, observer: Observer, sample: int | None) -> None:
        """Every profile. With `sample`, only those whose rating has moved, and that many others."""
        try:
            self._boards = {ruleset: await self._board(ruleset) for ruleset in RULESETS}
        except BadAnswer as error:
            self._withheld = error
        players = self._everyone() if sample is None else self._moved_or_drawn(sample)

        async def read(player: PlayerId) -> None:
            self._profiles[player] = await self._profile(player)
            observer.progress("Reading profiles", len(self._profiles), len(players))

        await in_parallel(map(read, sorted(players)), ABREAST)

    async def compare(self, report: Report) -> None:
        everyone = self._everyone()
        report.unread_profiles = len(everyone) - len(self._profiles)
        if absent := sorted(player for player, profile in self._profiles.items() if profile is None):
            report.notes.append(
                "Profiles that the server did not give, which is right only for a player erased meanwhile: "
                f"{len(absent):,}. The first is {absent[0][:60]}."
            )
        if not report.sound:
            report.notes.append("Ratings were not checked, since a record is at fault.")
            return
        if report.too_new:
            report.notes.append("Ratings were not checked, since this run did not read every record.")
            return
        if self._withheld:
            raise LedgerFault(f"The server gives no leaderboard: {self._withheld.why}.")
        answers = [*(page for pages in self._boards.values() for page in pages), *self._profiles.values()]
        sizes = [answer.ledger_size for answer in answers if answer]
        if not 0 <= min(sizes) <= max(sizes) <= report.size:
            raise LedgerFault("The server's ratings claim to follow from entries that its ledger lacks.")
        faults = await self._faults()
        report.ledger_faults += map(LedgerFault, faults[:MOST_FAULTS])
        if everyone and not faults:
            read = [row for row in self._rows() if self._profiles.get(row[0])]
            self._notebook.db.executemany("INSERT OR REPLACE INTO profiled VALUES (?, ?, ?)", read)
            report.notes.append(
                f"Players whose ratings follow from the records: {len(everyone):,}. "
                f"The server had rated the first {min(sizes):,} entries or more."
            )

    def _moved_or_drawn(self, sample: int) -> set[PlayerId]:
        """Those who are drawn stay due until found right, so a server cannot get others by breaking off."""
        db = self._notebook.db
        profiled = set(db.execute("SELECT player, ruleset, rating FROM profiled"))
        moved = {player for player, _, _ in self._rows() - profiled}
        rest = list(self._everyone() - moved)
        drawn = secrets.SystemRandom().sample(rest, min(sample, len(rest)))
        db.executemany("DELETE FROM profiled WHERE player = ?", [[player] for player in drawn])
        self._notebook.save()
        return {*moved, *drawn}

    async def _faults(self) -> list[str]:
        """Answers are taken in the order of their sizes, so that no game is rated more often than need be."""
        faults: list[str] = []
        for ruleset, pages in self._boards.items():
            for page in pages:
                self._derived.move_to(page.ledger_size)
                faults += self._wrong_rows(ruleset, page)
            faults += await self._left_out(ruleset, pages)
        profiles = {player: profile for player, profile in self._profiles.items() if profile}
        for player, profile in sorted(profiles.items(), key=lambda it: (it[1].ledger_size, it[0])):
            self._derived.move_to(profile.ledger_size)
            faults += self._wrong_ratings(player, profile)
        return faults

    def _wrong_rows(self, ruleset: str, page: Leaderboard) -> Iterator[str]:
        if page.players != sorted(page.players, key=lambda row: (row.provisional, -row.rating)):
            yield f"The {ruleset} leaderboard is out of order."
        for row in page.players:
            if (said := _rating_in(row)) != (right := self._derived.rating(ruleset, row.player.id)):
                yield _differs(f"The {ruleset} leaderboard", row.player.id, said, right)

    def _wrong_ratings(self, player: PlayerId, profile: PlayerProfile) -> Iterator[str]:
        for ruleset in RULESETS:
            said, right = profile.ratings.get(ruleset, shown(Skill())), self._derived.rating(ruleset, player)
            if said != right:
                yield _differs(f"At {ruleset}, a profile", player, said, right)
            elif profile.history.get(ruleset, []) != self._derived.history(ruleset, player, LATEST_RATINGS):
                yield f"The {ruleset} rating history of player {player} is not what the records give."

    async def _left_out(self, ruleset: str, pages: list[Leaderboard]) -> list[str]:
        if pages[-1].ledger_size != pages[0].ledger_size:
            return []  # Games ended between its pages, so someone may fairly have slipped across.
        missing = sorted(self._derived.players(ruleset) - _listed(pages))
        active = [
            player for player in missing if (found := await self._profile(player)) and not found.suspended
        ]
        # Read again, in case an account was restored in the meantime.
        hidden = sorted({*active} - _listed(await self._board(ruleset))) if active else ()
        return [
            f"The {ruleset} leaderboard leaves out player {player}, who has a rating." for player in hidden
        ]

    def _everyone(self) -> set[PlayerId]:
        return {player for pages in self._boards.values() for player in _listed(pages)}

    def _rows(self) -> set[tuple[PlayerId, str, bytes]]:
        """Of all leaderboards, as the notebook keeps those whose profiles were found right."""
        return {
            (row.player.id, ruleset, encode(_rating_in(row)))
            for ruleset, pages in self._boards.items()
            for page in pages
            for row in page.players
        }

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


def _rating_in(row: Leader) -> Rating:
    return Rating(row.rating, row.deviation, row.games, row.provisional)


def _listed(pages: list[Leaderboard]) -> set[PlayerId]:
    return {row.player.id for page in pages for row in page.players}


def _differs(where: str, player: PlayerId, said: Rating, right: Rating) -> str:
    def spelled(it: Rating) -> str:
        return f"{it.rating} ± {it.deviation}{' (provisional)' * it.provisional}, games: {it.games}"

    return (
        f"{where} gives player {player[:60]} the rating {spelled(said)}. The records give {spelled(right)}."
    )

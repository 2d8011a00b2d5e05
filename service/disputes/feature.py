"""Takes disputes, statements and rulings, and shows them with their evidence."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from events.event import PlayerId
from events.game import DisputeKind
from games.arbiters import NOBODY, require_arbiter
from games.commands import OpenCase, OpenDispute
from games.disputes import MOST_CASES, cases_by, has_disputed
from games.state import Game
from projections.dispute_shapes import Dispute, Extension
from projections.disputes import DisputeSources, disputes, extensions
from projections.hearing import read_hearings
from projections.record import Stamp
from projections.stream_kinds import ARBITERS
from service.bills import charge
from service.disputes.arbiters import ArbitersOffice
from service.disputes.evidence import Analyse, Evidence, EvidenceGatherer
from service.disputes.questions import ask_once
from service.disputes.queue import Queue, QueueFilter, read_queue
from service.disputes.rulings import DisputeWithdrawn, NewRuling, command_for
from service.disputes.sources import read_sources
from service.disputes.stamps import OwnStamp, brought_by, brought_to, fresh, storing_statement
from service.disputes.statements import Statement, add_once
from service.disputes.together import JointRulings, NewRulings, Rulings, seat_concerned
from service.feature import Caller, Feature
from service.log.referee import seat_in
from service.log.texts import storing_text
from service.refusals import DamagedRecord, NotFound
from service.site import Site

RATING_AGAIN_SECONDS = 0.3  # A ruling has up to a thousand later games rated again at once.


class DisputeWithEvidence(Dispute, frozen=True, kw_only=True):
    evidence: Evidence
    stamps: Annotated[list[Stamp], Meta(description="All that its statements brought, as in a record")]


class OpenedDispute(DisputeWithEvidence, frozen=True, kw_only=True):
    receipt: str


class ChangedDispute(Dispute, frozen=True, kw_only=True):
    receipt: str


class Disputes(Struct, frozen=True, omit_defaults=True):
    disputes: list[Dispute]
    may_open: Annotated[bool, Meta(description="Whether you can open a dispute, as a player")] = False
    may_open_case: Annotated[bool, Meta(description="Whether you can open a case, as an arbiter")] = False


class StampsExport(Struct, frozen=True):
    stamps: Annotated[list[OwnStamp], Meta(description="Brought to disputes, each with a statement's hash")]


class Arbitration(Feature):
    export_type = StampsExport

    def __init__(self, site: Site) -> None:
        self.arbiters = ArbitersOffice(
            site.journal(ARBITERS),
            site.referee,
            site.records,
            site.directory,
            site.pool,
            site.settings.database_url,
            site.clock,
        )
        self._evidence = EvidenceGatherer(
            site.pool,
            site.games,
            site.lexicon,
            site.follower,
            site.records,
            site.settings.witnesses,
            site.clock,
        )
        self._together = JointRulings(site.pool, site.games, self.arbiters, site.bulk)
        self._pool = site.pool
        self._clock = site.clock
        self._games = site.games
        self._referee = site.referee
        self._directory = site.directory
        self._follower = site.follower

    async def open(
        self,
        game: str,
        player: PlayerId,
        kind: DisputeKind,
        seq: int | None,
        text: str,
        stamps: Sequence[Stamp],
        analyse: Analyse,
    ) -> OpenedDispute:
        folded = self._games.fold_stored(await self._games.stored(game))
        seat = seat_in(folded.state, player)
        self._require_evidence(game, kind, is_intact=folded.is_intact)
        await self._evidence.require_good(game, folded.state, stamps)
        async with storing_statement(self._pool, text, player, fresh(stamps)) as statement:
            command = OpenDispute(seat, kind, seq, statement)
            stored = await self._referee.submit(game, lambda state, at: command)
        opened = await self.with_evidence(game, len(stored.folded.state.disputes), player, analyse)
        return OpenedDispute(**asdict(opened), receipt=stored.receipt)

    async def open_case(
        self, game: str, arbiter: PlayerId, name: str, kind: DisputeKind, seq: int | None, text: str
    ) -> ChangedDispute:
        await self.arbiters.require_appointed(arbiter)
        folded = self._games.fold_stored(await self._games.stored(game))
        seat = seat_concerned(folded.state, await self._id_of(name))
        self._require_evidence(game, kind, is_intact=folded.is_intact)
        async with (
            storing_text(self._pool, "reason", text, arbiter) as reason,
            self.arbiters.sitting(arbiter) as referee,
        ):
            stored = await referee.submit(game, lambda state, at: OpenCase(arbiter, seat, kind, seq, reason))
        return await self._changed(game, len(stored.folded.state.disputes), arbiter, stored.receipt)

    async def add_statement(self, game: str, dispute: int, sent: Statement) -> ChangedDispute:
        state = await self._require_dispute(game, dispute)
        seat_in(state, sent.author)
        await self._evidence.require_good(game, state, sent.stamps)
        receipt = await add_once(self._pool, self._games, self._referee, game, dispute, sent)
        return await self._changed(game, dispute, sent.author, receipt)

    async def ask(self, game: str, dispute: int, arbiter: PlayerId, text: str) -> Dispute:
        state = await self._require_dispute(game, dispute)
        await self.arbiters.require_appointed(arbiter)
        await ask_once(self._pool, game, state, dispute, arbiter, text, self._clock())
        return await self._dispute(game, dispute, arbiter)

    async def rule(self, game: str, dispute: int, arbiter: PlayerId, meant: NewRuling) -> ChangedDispute:
        state = await self._require_dispute(game, dispute)
        # It is checked again under the lock; this keeps everyone else from queueing for that.
        await self.arbiters.require_appointed(arbiter)
        if (await read_hearings(self._pool, game, state.seq))[dispute].status == "withdrawn":
            raise DisputeWithdrawn
        async with (
            storing_text(self._pool, "reason", meant.reason, arbiter) as reason,
            self.arbiters.sitting(arbiter) as referee,
        ):
            stored = await referee.submit(game, partial(command_for, dispute, arbiter, meant, reason))
        charge(RATING_AGAIN_SECONDS)
        return await self._changed(game, dispute, arbiter, stored.receipt)

    async def rule_together(self, name: str, arbiter: PlayerId, wanted: NewRulings) -> Rulings:
        await self.arbiters.require_appointed(arbiter)
        done = await self._together.give(arbiter, await self._id_of(name), wanted, self._clock())
        charge(RATING_AGAIN_SECONDS if done.ruled else 0)
        return done

    async def disputes(self, game: str, reader: PlayerId | None) -> Disputes:
        sources = await self._sources(game)
        state, may_open, may_open_case = sources.game, False, False
        if reader and state.ending:
            if (seat := state.seat_of(reader)) is not None:
                may_open = not has_disputed(state, seat) and self._clock() < state.ending.disputes_until
            else:
                may_open_case = reader in sources.arbiters and cases_by(state, reader) < MOST_CASES
        return Disputes(disputes(sources, reader), may_open, may_open_case)

    async def with_evidence(
        self, game: str, dispute: int, reader: PlayerId | None, analyse: Analyse
    ) -> DisputeWithEvidence:
        await self._require_dispute(game, dispute)
        sources = await self._sources(game)
        found = disputes(sources, reader)[dispute - 1]
        self._require_evidence(game, found.kind, is_intact=sources.is_intact)
        brought = await brought_to(self._pool, sources.game, dispute)
        evidence = await self._evidence.gather(sources, found, brought, analyse)
        return DisputeWithEvidence(
            **asdict(found), evidence=evidence, stamps=[each.stamp for each in brought]
        )

    async def extensions(self, game: str) -> list[Extension]:
        sources = await self._sources(game)
        return extensions(sources.history, sources.texts)

    async def queue(self, arbiter: PlayerId, wanted: QueueFilter) -> Queue:
        serving = await self.arbiters.serving()
        require_arbiter(serving, arbiter)
        await self._follower.settle("disputes", "lobby")
        return await read_queue(self._pool, self._directory, serving, arbiter, wanted)

    async def waiting_for(self, player: PlayerId) -> int | None:
        """How many of the oldest disputes in the queue this arbiter can rule on. None for anyone else."""
        if player not in await self.arbiters.appointed():
            return None
        return sum(each.may_rule for each in (await self.queue(player, QueueFilter(limit=200))).disputes)

    async def export(self, caller: Caller) -> StampsExport:
        return StampsExport(await brought_by(self._pool, caller.player.id))

    async def _sources(self, game: str) -> DisputeSources:
        try:
            serving = await self.arbiters.serving()
        except DamagedRecord:  # Nobody can rule until that is repaired, but every case can still be read.
            serving = NOBODY
        return await read_sources(self._pool, self._games, self._directory, game, serving)

    async def _require_dispute(self, game: str, dispute: int) -> Game:
        state = (await self._games.current(game)).state
        if not 1 <= dispute <= len(state.disputes):
            raise NotFound(what="dispute")
        return state

    def _require_evidence(self, game: str, kind: DisputeKind, *, is_intact: bool) -> None:
        """Damaged events are evidence about the record, and about nothing else."""
        if not is_intact and kind != "record":
            raise self._games.damaged(game)

    async def _id_of(self, name_or_id: str) -> PlayerId:
        """An id need not be an account's: an erased player's games can be ruled on too."""
        found = await self._directory.find(name_or_id)
        return found.id if found else PlayerId(name_or_id)

    async def _dispute(self, game: str, dispute: int, reader: PlayerId) -> Dispute:
        return disputes(await self._sources(game), reader)[dispute - 1]

    async def _changed(self, game: str, dispute: int, reader: PlayerId, receipt: str) -> ChangedDispute:
        return ChangedDispute(**asdict(await self._dispute(game, dispute, reader)), receipt=receipt)

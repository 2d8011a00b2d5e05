"""Gathers the evidence for a dispute. None is stored: it is worked out from the log each time."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias, assert_never

from events.store.database import Database
from games.refusals import Refusal
from games.state import Game
from projections.analysis_report import Analysis
from projections.as_stored import shown_entries
from projections.disputes import Dispute, DisputeSources, extensions
from projections.evidence.conduct import ConductEvidence, conduct_evidence
from projections.evidence.draw import DrawEvidence, draw_evidence
from projections.evidence.record import RecordEvidence, record_evidence
from projections.evidence.score import ScoreEvidence, score_evidence
from projections.evidence.signature import SignatureEvidence, signature_evidence
from projections.evidence.timeline import TimeoutEvidence, disputed_turns, timeline
from projections.evidence.word import WordEvidence, word_evidence
from projections.players.keys import KeyHistory, key_history
from projections.record import Record
from projections.signers import signers
from projections.stream_kinds import GAME
from service.clock import Clock
from service.lexicon import Lexicon
from service.log.follower import Follower
from service.log.journal import Journal
from service.log.outages import outages
from service.log.records import Records

Evidence: TypeAlias = (
    ScoreEvidence
    | WordEvidence
    | DrawEvidence
    | TimeoutEvidence
    | RecordEvidence
    | ConductEvidence
    | SignatureEvidence
)
Analyse: TypeAlias = Callable[[], Awaitable[Analysis]]

ANALYSIS_SECONDS = 0.5


class EvidenceGatherer:
    def __init__(
        self,
        db: Database,
        games: Journal[Game],
        lexicon: Lexicon,
        follower: Follower,
        records: Records,
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._lexicon = lexicon
        self._follower = follower
        self._records = records
        self._clock = clock

    async def gather(self, sources: DisputeSources, dispute: Dispute, analyse: Analyse) -> Evidence:
        game, history, about = sources.game, sources.history, dispute.about
        words = await self._lexicon.words(game.terms.dictionary.hash)
        match dispute.kind:
            case "score":
                return score_evidence(game, history, about, words)
            case "word":
                return word_evidence(game, history, about, words)
            case "draw":
                return draw_evidence(game, history, about, sources.created)
            case "timeout":
                extended, down = extensions(history, sources.texts), await outages(self._db, self._clock())
                timelines = [timeline(turn, extended, down) for turn in disputed_turns(history, about)]
                return TimeoutEvidence(game.terms.move_seconds, timelines)
            case "record":
                record = await self._record(sources)
                return await asyncio.to_thread(record_evidence, sources.stream, record, words)
            case "conduct":
                return conduct_evidence(game, history, await _if_prompt(analyse))
            case "signature":
                record = await self._record(sources)
                checked = await asyncio.to_thread(record_evidence, sources.stream, record, words)
                return signature_evidence(
                    sources, about, await self._key_history(sources), checked.verdict.fault
                )
            case _:
                assert_never(dispute.kind)

    async def _key_history(self, sources: DisputeSources) -> KeyHistory:
        used = signers(recorded.event for recorded in sources.history)
        keys = {use.key for uses in used.values() for use in uses if use.key}
        return await key_history(self._db, used, keys)

    async def _record(self, sources: DisputeSources) -> Record:
        stored = await self._games.stored(sources.stream)
        await self._follower.settle()  # so that the last append has its ledger proof
        names = {str(player): name for player, name in sources.names.items()}
        return await self._records.record(stored, shown_entries(stored, GAME, None), names)


async def _if_prompt(analyse: Analyse) -> Analysis | None:
    """An analysis goes on when we stop waiting, and one that found no room is asked for next time."""
    try:
        return await asyncio.wait_for(analyse(), ANALYSIS_SECONDS)
    except (TimeoutError, Refusal):
        return None

"""Gathers the evidence for a dispute. None is stored: it is worked out from the log each time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias, assert_never

from msgspec import Struct
from msgspec.structs import replace

from events.cosignatures import WitnessKey
from events.store.database import Database
from games.refusals import Refusal
from games.ruleset import Words
from games.state import Game
from projections.analysis_report import Analysis
from projections.as_stored import shown_entries
from projections.dispute_shapes import Dispute
from projections.disputes import DisputeSources, extensions
from projections.evidence.conduct import ConductEvidence, conduct_evidence
from projections.evidence.draw import DrawEvidence, draw_evidence
from projections.evidence.record import RecordEvidence, record_evidence
from projections.evidence.score import ScoreEvidence, score_evidence
from projections.evidence.signature import SignatureEvidence, signature_evidence
from projections.evidence.stamps import BroughtStamp, StampEvidence, stamp_evidence, weigh_each
from projections.evidence.timeline import TimeoutEvidence, disputed_turns, timeline
from projections.evidence.witnessed import first_sightings
from projections.evidence.word import WordEvidence, word_evidence
from projections.players.keys import KeyHistory, key_history
from projections.record import Record, Stamp
from projections.signers import actions
from projections.stream_kinds import GAME
from projections.verify.weighed import StampedMove
from projections.view import Names
from service.clock import Clock
from service.cosigning.kept import known_keys
from service.disputes.stamps import BadStamp, require_small
from service.lexicon import Lexicon
from service.log.follower import Follower
from service.log.journal import Journal
from service.log.outages import outages
from service.log.records import Records, names_for_record
from service.witness_client.address import WitnessAt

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


class _Witnessed(Struct, frozen=True):
    """A game as outsiders have seen it."""

    record: Record  # with its cosignatures, and the dispute's stamps
    witnesses: list[WitnessKey]
    stamps: list[StampEvidence]
    keys: KeyHistory  # of those in the record and in its stamps


class EvidenceGatherer:
    def __init__(
        self,
        db: Database,
        games: Journal[Game],
        lexicon: Lexicon,
        follower: Follower,
        records: Records,
        witnesses: Sequence[WitnessAt],
        clock: Clock,
    ) -> None:
        self._db = db
        self._games = games
        self._lexicon = lexicon
        self._follower = follower
        self._records = records
        self._present_witnesses = [witness.key for witness in witnesses]
        self._clock = clock

    async def gather(
        self, sources: DisputeSources, dispute: Dispute, brought: Sequence[BroughtStamp], analyse: Analyse
    ) -> Evidence:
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
                return await self._of_timeout(sources, about, await self._witnessed(sources, brought, words))
            case "record":
                return await _of_record(sources, await self._witnessed(sources, brought, words), words)
            case "conduct":
                return conduct_evidence(game, history, await _if_prompt(analyse))
            case "signature":
                seen = await self._witnessed(sources, brought, words)
                fault = (await _of_record(sources, seen, words)).verdict.fault
                return signature_evidence(sources, about, seen.keys, fault, seen.stamps)
            case _:
                assert_never(dispute.kind)

    async def require_good(self, stream: str, game: Game, stamps: Sequence[Stamp]) -> None:
        """Refuse the first stamp that would show nothing about this game."""
        if not stamps:
            return
        require_small(stamps)
        words = await self._lexicon.words(game.terms.dictionary.hash)
        record = await self._record(stream, {}, stamps)
        weights = await asyncio.to_thread(weigh_each, record, await self._witnesses(), words)
        for number, weight in enumerate(weights, 1):
            if isinstance(weight, Exception):
                raise BadStamp(number=number, why=str(weight))

    async def _of_timeout(self, sources: DisputeSources, about: int, seen: _Witnessed) -> TimeoutEvidence:
        history = sources.history
        extended, down = extensions(history, sources.texts), await outages(self._db, self._clock())
        timelines = [
            timeline(
                turn, extended, down, first_sightings(seen.record, history, turn.first_seq, seen.witnesses)
            )
            for turn in disputed_turns(history, about)
        ]
        terms = sources.game.terms
        return TimeoutEvidence(terms.move_seconds, timelines, seen.stamps, terms.bank_seconds)

    async def _witnessed(
        self, sources: DisputeSources, brought: Sequence[BroughtStamp], words: Words
    ) -> _Witnessed:
        record = await self._record(sources.stream, sources.names, [each.stamp for each in brought])
        witnesses = await self._witnesses()
        weights = await asyncio.to_thread(weigh_each, record, witnesses, words)
        used = {each.signed.key for each in actions(step.event for step in sources.history) if each.signed}
        used |= {weight.key for weight in weights if isinstance(weight, StampedMove)}
        keys = await key_history(self._db, [joined.player for joined in sources.game.players], used)
        stamps = stamp_evidence(
            sources.game, zip(brought, weights, strict=True), keys, self._present_witnesses
        )
        return _Witnessed(record, witnesses, stamps, keys)

    async def _record(self, stream: str, names: Names, stamps: Sequence[Stamp]) -> Record:
        stored = await self._games.stored(stream)
        # So that the last append has its ledger proof, and its key a history.
        await self._follower.settle("player_keys")
        shown, named = shown_entries(stored, GAME, None), names_for_record(names, names)
        return replace(await self._records.record(stored, shown, named, witnessed=True), stamps=tuple(stamps))

    async def _witnesses(self) -> list[WitnessKey]:
        """Former ones too: a stamp stays good when the operator parts with its witness."""
        return list(dict.fromkeys([*await known_keys(self._db), *self._present_witnesses]))


async def _of_record(sources: DisputeSources, seen: _Witnessed, words: Words) -> RecordEvidence:
    return await asyncio.to_thread(
        record_evidence, sources.stream, seen.record, words, seen.witnesses, seen.stamps
    )


async def _if_prompt(analyse: Analyse) -> Analysis | None:
    """An analysis goes on when we stop waiting, and one that found no room is asked for next time."""
    try:
        return await asyncio.wait_for(analyse(), ANALYSIS_SECONDS)
    except (TimeoutError, Refusal):
        return None

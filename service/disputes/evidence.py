"""Gathers the evidence for a dispute. None is stored: it is worked out from the log each time."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from games.refusals import Refusal
from projections.analysis_report import Analysis
from projections.disputes import Dispute, Papers, extensions
from projections.evidence.conduct import ConductEvidence, conduct_evidence
from projections.evidence.draw import DrawEvidence, draw_evidence
from projections.evidence.record import RecordEvidence, record_evidence
from projections.evidence.score import ScoreEvidence, score_evidence
from projections.evidence.timeline import TimeoutEvidence, disputed_turns, timeline
from projections.evidence.word import WordEvidence, word_evidence
from projections.record import Record
from service.disputes import uptime
from service.log.records import record
from service.play.answers import entries_for
from service.site import Site

Evidence: TypeAlias = (
    ScoreEvidence | WordEvidence | DrawEvidence | TimeoutEvidence | RecordEvidence | ConductEvidence
)
Analyse: TypeAlias = Callable[[], Awaitable[Analysis]]

ANALYSIS_SECONDS = 0.5


async def gather_evidence(site: Site, papers: Papers, dispute: Dispute, analyse: Analyse) -> Evidence:
    game, history, about = papers.game, papers.history, dispute.about
    words = await site.lexicon.words(game.terms.dictionary.hash)
    match dispute.kind:
        case "score":
            return score_evidence(game, history, about, words)
        case "word":
            return word_evidence(game, history, about, words)
        case "draw":
            return draw_evidence(game, history, about, papers.created)
        case "timeout":
            extended, down = extensions(history, papers.texts), await uptime.outages(site.pool, site.clock())
            timelines = [timeline(turn, extended, down) for turn in disputed_turns(history, about)]
            return TimeoutEvidence(game.terms.move_seconds, timelines)
        case "record":
            return await asyncio.to_thread(record_evidence, papers.stream, await _record(site, papers), words)
        case "conduct":
            return conduct_evidence(game, history, await _if_prompt(analyse))


async def _record(site: Site, papers: Papers) -> Record:
    entries = await site.games.entries(papers.stream)
    await site.follower.settle()  # so that the last append has its ledger proof
    shown = entries_for(papers.game, None, entries)
    names = {str(player): name for player, name in papers.names.items()}
    return await record(site.pool, site.signer, papers.stream, entries[-1], shown, names)


async def _if_prompt(analyse: Analyse) -> Analysis | None:
    """An analysis goes on when we stop waiting, and one that found no room is asked for next time."""
    try:
        return await asyncio.wait_for(analyse(), ANALYSIS_SECONDS)
    except (TimeoutError, Refusal):
        return None

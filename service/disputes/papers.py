"""Fetches what a game's disputes are shown from, and gathers the evidence for one."""

from typing import TypeAlias

from events.entry import read_entry
from events.store.texts import read_texts
from projections.disputes import Dispute, Papers, extensions, text_hashes
from projections.evidence.conduct import ConductEvidence, conduct_evidence
from projections.evidence.draw import DrawEvidence, draw_evidence
from projections.evidence.record import RecordEvidence
from projections.evidence.score import ScoreEvidence, score_evidence
from projections.evidence.timeline import TimeoutEvidence, disputed_turns, timeline
from projections.evidence.word import WordEvidence, word_evidence
from service.disputes import arbiters, uptime
from service.site import Site

Evidence: TypeAlias = (
    ScoreEvidence | WordEvidence | DrawEvidence | TimeoutEvidence | RecordEvidence | ConductEvidence
)


async def read_papers(site: Site, stream: str) -> Papers:
    entries = await site.games.entries(stream)
    history = [read_entry(entry) for entry in entries]
    folded = site.games.fold(stream, entries)
    game = folded.state
    people = [*(joined.player for joined in game.players), *(ruled.arbiter for ruled in game.rulings)]
    return Papers(
        stream=stream,
        created=folded.created,
        game=game,
        history=history,
        texts=await read_texts(site.pool, text_hashes(history)),
        names=await site.directory.names(people),
        arbiters=await arbiters.serving(site),
    )


async def gather_evidence(site: Site, papers: Papers, dispute: Dispute) -> Evidence:
    game, history, about = papers.game, papers.history, dispute.about
    words = await site.lexicon.words(game.terms.dictionary.hash)
    match dispute.kind:
        case "record":
            return RecordEvidence(len(history), papers.created)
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
        case "conduct":
            return conduct_evidence(game, history)

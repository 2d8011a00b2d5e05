from events.entry import read_entry
from events.store.locks import Lock
from games.commands import Surrender
from projections.evidence.draw import draw_evidence
from projections.evidence.score import score_evidence
from projections.evidence.word import word_evidence
from tests.support.api import eventually, start_game, stored
from tests.support.bots import PATIENCE
from tests.support.disputes import dispute, surrendered
from tests.support.records import Match, under_way


def ended(match):
    """The game, its history and the `seq` of its ending."""
    match.do(Surrender(0))
    return match.game, [read_entry(stored(entry)) for entry in match.entries], match.game.ending_seq


def seqs_of(match, kind):
    return [entry["event"]["seq"] for entry in match.entries if entry["event"]["type"] == kind]


def test_a_score_is_worked_out_again_for_the_disputed_turn_or_for_all():
    match = under_way()
    game, history, ending = ended(match)
    plays = seqs_of(match, "TilesPlaced")
    whole = score_evidence(game, history, ending, match.words)
    assert [(play.seq, play.agrees) for play in whole.plays] == [(seq, True) for seq in plays]
    assert tuple(total.plays for total in whole.totals) == game.scores
    for word in (word for play in whole.plays for word in play.play.words):
        assert eval(word.working.replace("×", "*")) == word.score
    assert [play.seq for play in score_evidence(game, history, plays[1] + 1, match.words).plays] == [plays[1]]

    match.entries[plays[1] - 1]["event"]["data"]["score"] += 7
    forged = [read_entry(stored(entry)) for entry in match.entries]
    [play] = score_evidence(game, forged, plays[1], match.words).plays
    assert (play.play.score - play.computed, play.agrees) == (7, False)


def test_words_are_looked_up_in_the_pinned_list():
    match = under_way()
    game, history, ending = ended(match)
    evidence = word_evidence(game, history, ending, match.words)
    assert evidence.dictionary == game.terms.dictionary
    assert {word.valid for word in evidence.words} == {True}
    without = {word.word.lower() for word in evidence.words} - {evidence.words[0].word.lower()}
    assert not word_evidence(game, history, ending, without).words[0].valid


def test_a_run_of_triangles_that_scored_nothing_is_looked_up_too():
    match = Match("triwordz").play(30)
    game, history, ending = ended(match)
    evidence = word_evidence(game, history, ending, match.words)
    scored = {word.word for each in history for word in getattr(each.event, "words", ())}
    assert {word.word for word in evidence.words if word.valid} == scored
    assert any(not word.valid for word in evidence.words)


def test_each_draw_is_derived_again_and_a_changed_one_stands_out():
    match = under_way()
    game, history, ending = ended(match)
    draws = draw_evidence(game, history, ending, "").draws
    assert [(each.seq, each.agrees) for each in draws] == [
        (seq, True) for seq in seqs_of(match, "TilesDrawn")
    ]

    [swap] = seqs_of(match, "TilesSwapped")
    match.entries[draws[-1].seq - 1]["opened"]["data"]["tiles"].reverse()
    forged = [read_entry(stored(entry)) for entry in match.entries]
    assert [each.seq for each in draw_evidence(game, forged, swap, "").draws] == [swap + 1]
    assert [each.seq for each in draw_evidence(game, forged, ending, "").draws if not each.agrees] == [
        draws[-1].seq
    ]


async def test_the_verdict_finds_an_event_that_a_superuser_changed(server):
    table = await surrendered(server)
    path, opened = await dispute(table, "record")
    verdict = opened["evidence"]["verdict"]
    assert (verdict["sound"], [remark["code"] for remark in verdict["unchecked"]]) == (
        True,
        ["key_from_record"],
    )
    await server.site.pool.execute(
        """ALTER TABLE events DISABLE TRIGGER append_only;
           UPDATE events SET body = replace(convert_from(body, 'UTF8'), '"seat":0', '"seat":1')::bytea
           WHERE convert_from(body, 'UTF8') LIKE '%PlayerSurrendered%'"""
    )
    verdict = (await server.get(path))["evidence"]["verdict"]
    assert (verdict["sound"], verdict["fault"]["seq"]) == (False, opened["about"] - 1)


async def test_conduct_has_times_at_once_and_the_analysis_when_ready(start_server, clock, monkeypatch):
    server = await start_server(limits=False)
    table = await start_game(server)
    first, second = await table.movers()
    for seconds in (5, 60.5):
        clock.advance(seconds)
        await table.play(1)
    clock.advance(9)
    await table.surrender(first)
    with monkeypatch.context() as full:
        full.setattr("service.analysis.MOST_QUEUED", 0)
        path, opened = await dispute(table, "conduct")
    evidence = opened["evidence"]
    assert [(turn["seat"], turn["seconds"]) for turn in evidence["turns"]] == [
        (first, 5),
        (second, 60.5),
        (first, 9),
    ]
    assert (evidence["seats"][first]["median_seconds"], evidence["analysis"]) == (7, None)

    async with server.site.pool.acquire() as connection, connection.transaction():
        # As if another server were at work on this game, and slow.
        await connection.execute(
            "SELECT pg_advisory_xact_lock(hashtextextended($1, $2))", table.id, Lock.ANALYSIS
        )
        assert (await server.get(path))["evidence"]["analysis"] is None

    async def analysed():
        return (await server.get(path))["evidence"]["analysis"]

    assert await eventually(analysed, PATIENCE) == await server.get(f"{table.path}/analysis")

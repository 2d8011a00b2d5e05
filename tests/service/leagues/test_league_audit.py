"""What an audit finds in a league whose operator cheats, beyond what its own record shows."""

import pytest
from msgspec.structs import replace

from dictionaries.amendments import Change
from dictionaries.shipped import shipped
from events.game import WordListPin
from games.league.commands import StartSeason
from games.league.decide import decide
from projections.stream_kinds import LEAGUE
from service.leagues import director, views
from service.lexicon import store_amendment
from tests.support.commands import run_beside
from tests.support.leagues import Secretary


@pytest.fixture
def audited(server, tmp_path):
    async def run():
        await server.site.follower.settle()
        (state := tmp_path / "audit.json").unlink(missing_ok=True)
        return (await run_beside("audit", server.url, "--state", state)).output

    return run


async def test_another_tournament_cannot_pass_for_a_division(server, audited):
    league = await Secretary.found(server, "AB")
    other = await league.organiser.post(
        "/tournaments", {"name": "X", "ruleset": "classic", "system": "swiss"}
    )
    command, site = StartSeason(league.organiser.id, (), (other["id"],)), server.site
    await site.journal(LEAGUE).change(league.id, lambda state, at: decide(state, command, at), site.clock())
    assert f"Stream {other['id']} was not created as this division" in await audited()


async def test_a_false_page_of_a_season_is_found(server, audited, monkeypatch):
    league, honest = await Secretary.found(server, "ABCD", division_size=2), views.season_view
    for division in await league.next_season():
        await division.finish()
    await league.hurry()
    assert "NOT SOUND" not in await audited()
    for lie, what in [
        (lambda it: replace(it, standings=it.standings[1:]), "standings"),
        (lambda it: replace(it, winners=[it.standings[1].player]), "standings"),
        (lambda it: replace(it, standings=[replace(row, zone=None) for row in it.standings]), "promotions"),
        (
            lambda it: replace(it, standings=[replace(row, went="stayed") for row in it.standings]),
            "promotions",
        ),
    ]:

        def lying(*given, lie=lie):
            return replace(page := honest(*given), divisions=[*map(lie, page.divisions)])

        monkeypatch.setattr(views, "season_view", lying)
        assert f"The server does not show the {what}" in await audited()


@pytest.mark.slow
async def test_each_season_pins_the_list_of_its_start_and_a_division_cannot_have_another(
    server, audited, monkeypatch
):
    async def pinned(division):
        [table] = await division.running()
        return (await table.view())["dictionary"]["hash"]

    league = await Secretary.found(server, "AB")
    [first] = await league.next_season()
    change = Change(word="zzz", added=True, forms=("zzz",))
    _, amended = await store_amendment(server.site.pool, shipped("eo"), [change], server.site.clock())
    assert await pinned(first) == shipped("eo").hash
    await first.finish()
    await league.sign_up("A", "B")
    [second] = await league.next_season()
    assert await pinned(second) == (await league.view())["dictionary"]["hash"] == amended.hash
    assert "NOT SOUND" not in await audited()

    await second.finish()
    await league.sign_up("A", "B")
    honest = director.division_at
    monkeypatch.setattr(director, "division_at", lambda *it: with_first_list(honest(*it)))
    await league.next_season()
    assert "does not have the members and terms that its league gives it" in await audited()


def with_first_list(division):
    return replace(division, games=replace(division.games, dictionary=WordListPin("eo", shipped("eo").hash)))

"""A league, as its secretary and members use it over HTTP."""

from tests.support.commands import run_beside
from tests.support.leagues import Secretary, names_in


async def test_two_small_seasons_move_one_up_and_one_down_and_pass_an_audit(server, tmp_path):
    league = await Secretary.found(server, "ABCD", division_size=2)
    await league.order("order", {"players": ["D", "C", "B", "A"]})
    for division in await league.next_season():
        await division.finish()
    await league.sign_up(*"ABCD")
    await league.next_season()
    first = await league.season(1)
    assert names_in(first) == [["C", "D"], ["A", "B"]]
    rows = [row for division in first["divisions"] for row in division["standings"]]
    assert [(row["zone"], row["went"], row["spread"]) for row in rows] == [
        (None, "stayed", 50),
        ("relegation", "relegated", -50),
        ("promotion", "promoted", 50),
        (None, "stayed", -50),
    ]
    assert [sorted(names) for names in names_in(await league.season(2))] == [["A", "C"], ["B", "D"]]
    played = (await server.get("/players/A/seasons"))["seasons"]
    assert [(it["season"], it["division"], it["went"]) for it in played] == [(2, 1, None), (1, 2, "promoted")]
    result = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert result.exit_code == 0, result.output

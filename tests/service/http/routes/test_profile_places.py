"""Places on leaderboards and in tournaments, and a profile's best score."""

import pytest

from projections.models import profiles
from tests.support.api import start_game
from tests.support.disputes import appoint
from tests.support.leagues import Secretary
from tests.support.read_models import rebuild_model, upgrade_again
from tests.support.results import overrule
from tests.support.tournaments import Club, members


async def test_ratings_that_are_shown_as_equal_share_a_place_across_pages_and_on_profiles(server):
    # Each is a name, a rating before it is rounded, and a number of games.
    rated = [
        ("Robot", 1700, 10),
        ("Gone", 1650, 10),
        ("A", 1600.4, 10),
        ("B", 1600, 12),
        ("C", 1599.6, 10),
        ("D", 1599.4, 10),
        ("New", 1800, 1),
        ("Newer", 1599, 1),
    ]
    for player, (_, points, games) in zip(
        await members(server, *(it[0] for it in rated)), rated, strict=True
    ):
        await server.site.pool.execute(
            "INSERT INTO ratings VALUES ($1, 'classic', $2, 3, $3, $3 < 10)",
            player.id,
            25 + (points - 1500) / 30,
            games,
        )
    await server.site.pool.execute("UPDATE players SET automated = name = 'Robot', suspended = name = 'Gone'")
    everyone = {"Robot": 1, "A": 2, "B": 2, "C": 2, "D": 5, "New": 6, "Newer": 7}
    people = {"A": 1, "B": 1, "C": 1, "D": 4, "New": 5, "Newer": 6}
    for bots, field, places in ("true", "places", everyone), ("false", "places_among_people", people):
        for limit in 1, 2, 50:
            rows, after = [], ""
            while after is not None:
                page = await server.get(f"/leaderboards/classic?bots={bots}&limit={limit}&after={after}")
                rows, after = rows + page["players"], page["next"]
            assert [(row["player"]["name"], row["place"]) for row in rows] == list(places.items())
        for name, _, _ in rated:
            shown = (await server.get(f"/players/{name}"))[field]
            assert (shown["classic"], shown["vortludo"]) == (places.get(name), None)


@pytest.mark.parametrize("afterwards", ["upgrade", pytest.param("rebuild", marks=pytest.mark.slow)])
async def test_a_game_without_a_play_can_be_the_best_until_it_is_void(server, afterwards):
    players = await members(server, "A", "B")
    played = await start_game(server, "classic", players=players)
    await played.play(8)
    await played.surrender(0)
    idle = await start_game(server, "classic", players=players)
    await idle.surrender(0)
    await server.site.follower.settle()
    if afterwards == "upgrade":
        await upgrade_again(server)
    else:
        await rebuild_model(server, profiles.MODEL)
    # Passing until the end, with a heavy rack, would take the score below zero like this.
    name = await server.site.pool.fetchval("UPDATE profile_plays SET game_score = -3 RETURNING player")
    assert (await server.get(f"/players/{name}"))["results"]["classic"]["best_score"] == 0
    await overrule(idle, await appoint(server, "Arbiter"), "void")
    if afterwards == "upgrade":
        await upgrade_again(server)
    assert (await server.get(f"/players/{name}"))["results"]["classic"]["best_score"] == -3


async def test_a_profile_lists_the_tournaments_entered_with_a_place_where_there_is_one(server):
    club = await Club.open(server, "round-robin", "ABC", together=True)

    async def entered(name, query=""):
        page = await server.get(f"/players/{name}/tournaments{query}")
        return [(it["name"], it["status"], it["part"], it["place"]) for it in page["tournaments"]], page[
            "next"
        ]

    assert await entered("B") == ([("Printempo", "open", "active", None)], None)
    await club.order("start")
    await club.hurry()
    await club.order("remove", {"player": club.players[2].id})
    await club.finish()
    await club.hurry()
    terms = {"name": "Somero", "ruleset": "classic", "system": "swiss", "invited": ["A", "B"]}
    later = await club.organiser.post("/tournaments", terms)
    await club.players[1].post(f"/tournaments/{later['id']}/join", {"entropy": "ab" * 32})
    assert await entered("A") == ([("Printempo", "ended", "active", 1)], None)
    assert await entered("C") == ([("Printempo", "ended", "removed", None)], None)
    assert await entered("Organiser") == ([], None)
    first, after = await entered("B", "?limit=1")
    assert first == [("Somero", "open", "active", None)]
    assert await entered("B", f"?after={after}") == ([("Printempo", "ended", "active", 2)], None)
    assert (await server.send("GET", "/players/nobody/tournaments")).refusal == (404, "not_found")


async def test_a_division_is_not_among_a_players_tournaments(server):
    await (await Secretary.found(server, "AB")).next_season()
    assert len((await server.get("/tournaments?player=A"))["tournaments"]) == 1
    assert await server.get("/players/A/tournaments") == {"tournaments": [], "next": None}

"""`vortejo play` makes and takes a link, and makes no second game after a cut."""

import re

import pytest

from service.client import connection
from service.clock import system_clock
from service.terminal import game_loop
from tests.support.api import PASSWORD
from tests.support.commands import run_beside
from tests.support.terminal import proxy_to

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def leaving_once_seated(monkeypatch):
    def leave(loop):
        raise EOFError

    monkeypatch.setattr(game_loop.GameLoop, "play", leave)


def play(url, data, name, *more):
    return run_beside("play", url, "--data", data, "--name", name, "--password", PASSWORD, *more)


async def test_a_link_is_made_shown_again_on_another_machine_and_taken(start_server, tmp_path):
    server = await start_server(system_clock)
    await server.sign_up("Bo")
    made = await play(server.url, tmp_path, "Ana", "--ruleset", "triwordz", "--by-link", "--invite", "Bo")
    assert "Invited, and yet to join: Bo." in made.output
    link = re.search(r"can take a free seat: (\S+)", made.output)[1]
    page = link.partition("#")[0]
    assert link in (await play(page, tmp_path / "other", "Ana")).output
    assert (await server.get("/games"))["games"] == []

    for address, why in (
        (page, "joined by its invitation link"),
        (link[:-1], "not the game's invitation link"),
    ):
        refused = await play(address, tmp_path, "Cy")
        assert (refused.exit_code, why in refused.output) == (2, True), refused.output
    assert (await play(f"{link}.", tmp_path, "Cy")).exit_code == 0
    seats = (await server.get(page.removeprefix(server.url)))["seats"]
    assert [seat["player"] and seat["player"]["name"] for seat in seats] == ["Ana", "Cy", None]


@pytest.mark.parametrize(("hook", "route"), [("loses", "/games"), ("drops", "/join"), ("loses", "/join")])
async def test_the_same_command_after_a_cut_takes_up_the_same_game(
    start_server, tmp_path, monkeypatch, hook, route
):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0)
    server = await start_server(system_clock)

    async def statuses():
        await server.site.follower.settle()
        return [status for (status,) in await server.site.pool.fetch("SELECT status FROM lobby")]

    async with proxy_to(server) as between:
        setattr(between, hook, lambda path, body: path.endswith(route))
        assert "No answer" in (await play(between.url, tmp_path, "Ana")).output
        assert (await server.get("/games?status=open"))["games"] == []
        setattr(between, hook, lambda path, body: False)
        for games in 1, 2:
            assert (await play(between.url, tmp_path, "Ana")).exit_code == 0
            assert await statuses() == ["playing"] * games

"""A change to one account reaches every server, and touches no other account there."""

import asyncio
from types import SimpleNamespace

import pytest

from service.accounts import players
from service.people.directory import BadToken, Directory
from tests.support.api import PASSWORD, Api
from tests.support.feeds import KEEP_ALIVE, feed_of, heard
from tests.support.scenes import Scene


async def reset_password(scene, ana, other):
    await scene.server.post("/reset", {"token": await scene.reset_link(), "password": PASSWORD})


# Each ends the token of `ana`. `other` is the same player, signed in elsewhere.
CHANGES = {
    "sign-out": lambda scene, ana, other: ana.send("DELETE", "/me/tokens/current"),
    "revocation": lambda scene, ana, other: other.send("DELETE", "/me/tokens/others"),
    "password": lambda scene, ana, other: other.post(
        "/me/password", {"password": PASSWORD, "new_password": PASSWORD}
    ),
    "reset": reset_password,
    "erasure": lambda scene, ana, other: other.post("/me/erase", {"password": PASSWORD}),
    "suspension": lambda scene, ana, other: players.set_suspended(scene.pool, ana.id, True),
}


async def rename_unannounced(pool, player, name):
    """A server shows the new name only once it has forgotten the old one."""
    async with pool.acquire() as connection, connection.transaction():
        await connection.execute("SET LOCAL session_replication_role = replica")
        await connection.execute("UPDATE players SET name = $2 WHERE id = $1", player.id, name)


def tokens_checked_by(server):
    checked, bearer = [], server.site.directory.bearer
    server.site.directory.bearer = lambda token: checked.append(token) or bearer(token)
    return checked


async def test_no_other_player_is_forgotten_and_no_other_feed_wakes(start_server, monkeypatch):
    monkeypatch.setattr("service.http.routes.feed.KEEP_ALIVE_SECONDS", 600)
    here, there = await start_server(), await start_server()
    bo = await here.sign_up("Bo")
    async with feed_of(bo) as near, feed_of(bo.on(there)) as far:
        assert [await heard(near), await heard(far)] == [KEEP_ALIVE] * 2
        await rename_unannounced(here.site.pool, bo, "Forgotten")
        checked = tokens_checked_by(here), tokens_checked_by(there)
        for what, change in CHANGES.items():
            scene = Scene(here)
            ana = await scene.first()
            token = await players.issue_token(scene.pool, ana.id)
            other = Api(here.session, here.url, ana.account | {"token": token})
            async with feed_of(ana) as own_near, feed_of(ana.on(there)) as own_far:
                assert [await heard(own_near), await heard(own_far)] == [KEEP_ALIVE] * 2
                await change(scene, ana, other)
                assert [await own_near.read(), await own_far.read()] == [b""] * 2, what
            assert bo.token not in checked[0] + checked[1], what
        for server in here, there:
            assert (await bo.on(server).get("/me"))["player"]["name"] == "Bo"


async def test_an_answer_that_a_change_overtakes_is_not_remembered_but_others_are(server):
    ana, bo = await server.sign_up("Ana"), await server.sign_up("Bo")
    pool, read, go_on = server.site.pool, asyncio.Queue(), asyncio.Event()

    async def fetchrow(*query):
        row = await pool.fetchrow(*query)
        read.put_nowait(row)
        await go_on.wait()
        return row

    directory = Directory(SimpleNamespace(fetchrow=fetchrow), server.site.wake_ups)
    asking = asyncio.gather(directory.bearer(ana.token), directory.bearer(bo.token))
    await read.get(), await read.get()
    await pool.execute("DELETE FROM tokens WHERE player = $1", ana.id)
    directory.forget([ana.id])
    go_on.set()
    await asking
    assert (await directory.bearer(bo.token)).name == "Bo"
    assert read.empty()
    with pytest.raises(BadToken):
        await directory.bearer(ana.token)

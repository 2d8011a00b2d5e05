"""Renaming, suspending and restoring, and who may do so to whom."""

import asyncio

import asyncpg
import pytest

from service.accounts.standing import hold_account
from service.moderation.acts import ModeratorsActs
from service.moderation.rights import Moderator
from service.moderation.role import set_moderator
from tests.support.api import PASSWORD, eventually, start_game
from tests.support.damage import GARBLED, damage
from tests.support.disputes import appoint
from tests.support.feeds import KEEP_ALIVE, feed_of, heard
from tests.support.moderation import act, appoint_moderator, logged, told


async def test_each_act_is_logged_and_told_once_however_often_it_is_sent(server, mia):
    ana = await server.sign_up("Rude/name")
    for changed in True, False:
        answer = (await act(mia, "rename", "rude/NAME", " Rude.\r\nVery. ", name=" Ana ")).ok()
        assert (answer["account"]["player"]["name"], answer["changed"]) == ("Ana", changed)
    assert (await ana.get("/me"))["player"]["name"] == "Ana"

    async with feed_of(ana) as feed:
        assert await heard(feed) == KEEP_ALIVE
        both = await asyncio.gather(*(act(mia, "suspend", ana.id, "Spam.") for _ in range(2)))
        await feed.read()
    assert sorted(answer.ok()["changed"] for answer in both) == [False, True]
    assert both[0].json["account"]["may"] == ["rename", "restore"]
    assert (await ana.send("GET", "/me")).refusal == (403, "suspended")
    assert [(await act(mia, "restore", "Ana", "Sorry.")).ok()["changed"] for _ in range(2)] == [True, False]

    acts = [("renamed", "Rude.\nVery."), ("suspended", "Spam."), ("restored", "Sorry.")]
    assert await told(ana) == acts
    assert await logged(mia) == [("Mia", done, "Ana", reason) for done, reason in acts]
    first = await mia.get("/moderation/log?limit=2")
    [oldest] = (await mia.get(f"/moderation/log?after={first['next']}"))["entries"]
    assert (oldest["old_name"], oldest["new_name"]) == ("Rude/name", "Ana")


async def test_a_refused_or_failed_act_changes_and_logs_nothing(server, mia, clock):
    ana, _ = await server.sign_up("Ana"), await appoint_moderator(server, "Max")
    await appoint(server, "Arbo")
    for measure, more in ("rename", {"name": "New"}), ("suspend", {}), ("restore", {}), ("reset-link", {}):
        assert (await act(ana, measure, "Max", **more)).refusal == (403, "not_moderator")
        assert (await act(mia, measure, "Mia", **more)).refusal == (403, "own_account")
        assert (await act(mia, measure, "Max", **more)).refusal == (403, "fellow_moderator")
        assert (await act(mia, measure, "Nobody", **more)).refusal == (404, "not_found")
        for reason in " ", "\x1b[2J", "x" * 2001:
            assert (await act(mia, measure, "Ana", reason, **more)).refusal == (422, "bad_text")
        if measure != "rename":
            assert (await act(mia, measure, "Arbo")).refusal == (403, "arbiters_account")
    assert (await act(mia, "rename", "Ana", name="max")).refusal == (409, "name_taken")
    assert (await act(mia, "rename", "Ana", name="(erased)")).refusal == (422, "bad_name")
    for name, may, barred in ("Mia", [], "own_account"), ("Arbo", ["rename"], "arbiters_account"):
        account = await mia.get(f"/moderation/players/{name}")
        assert (account["may"], account["barred"]) == (may, barred)

    await server.site.pool.execute("ALTER TABLE moderation_log ADD CHECK (act <> 'suspended')")
    with pytest.raises(asyncpg.CheckViolationError):
        await ModeratorsActs(
            server.site.pool, clock(), Moderator(mia.id, set(), False), "Spam."
        ).set_suspended(ana.id, True)
    assert (await logged(mia), await told(ana)) == ([], [])
    assert (await act(mia, "rename", "Arbo", name="Arbaro")).ok()["changed"]


async def test_an_act_that_meets_a_change_of_role_waits_for_it_and_is_refused(server, mia):
    pool, ana = server.site.pool, await server.sign_up("Ana")
    waiting = (
        "SELECT true FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    )
    for player, wanted, code in (ana, True, "fellow_moderator"), (mia, False, "not_moderator"):
        async with pool.acquire() as db, db.transaction():
            await hold_account(db, player.id)
            await set_moderator(db, player.id, wanted)
            sent = asyncio.create_task(act(mia, "suspend", "Ana"))
            await eventually(lambda: pool.fetchval(waiting))
        assert (await sent).refusal == (403, code)


async def test_the_operators_acts_stand_in_the_same_log(server, operator):
    mia, ana = await server.sign_up("Mia"), await server.sign_up("Ana")
    assert await operator("log") == "Nothing has been logged."
    assert await operator("revoke", "Mia", "moderator") == "Mia was not a moderator."
    assert await operator("grant", "mia", "Moderator", "--reason", "Elected.") == "Mia is now a moderator."
    assert await operator("grant", "Mia", "moderator") == "Mia is already a moderator."
    assert await operator("rename", "Mia", "Maja") == "Mia is now called Maja."
    assert await operator("rename", "Maja", "Maja") == "Maja already has that name."
    assert "it is empty" in await operator("grant", "Ana", "arbiter", "--reason", " ", status=2)
    assert await server.get("/arbiters") == {"arbiters": []}
    await operator("grant", "Ana", "arbiter")
    await operator("suspend", "Ana", "--reason", "Two\nlines.")
    await operator("reset-password", "Ana")
    await operator("invite", "--count", 2, "--uses", 3)
    await operator("withdraw-invitations")
    assert await logged(mia, player=ana.id) == [
        (None, "made_arbiter", "Ana", None),
        (None, "suspended", "Ana", "Two\nlines."),
        (None, "password_reset", "Ana", None),
    ]
    assert await operator("revoke", "Maja", "moderator") == "Maja is no longer a moderator."
    assert (await mia.send("GET", "/moderation/log")).refusal == (403, "not_moderator")
    assert [done for done, _ in await told(mia)] == ["made_moderator", "renamed", "no_longer_moderator"]
    assert [line.split("  ", 1)[1] for line in (await operator("log", "--last", 7)).splitlines()] == [
        "operator  renamed  'Maja'  from 'Mia' to 'Maja'",
        "operator  made_arbiter  'Ana'",
        "operator  suspended  'Ana'  reason: 'Two\\nlines.'",
        "operator  password_reset  'Ana'",
        "operator  invited  places: 6",
        "operator  all_invitations_withdrawn  places: 6",
        "operator  no_longer_moderator  'Maja'",
    ]


async def test_only_the_operator_acts_while_it_cannot_be_read_who_is_an_arbiter(server, mia, operator):
    await appoint(server, "Arbo")
    await damage(server.site.pool, "arbiters", 1, GARBLED)
    assert (await act(mia, "suspend", "Arbo")).refusal == (500, "damaged_record")
    assert await operator("suspend", "Arbo") == "Arbo is now suspended."


async def test_signing_in_tells_a_player_their_new_name_or_why_they_are_suspended(server, mia, operator):
    def sign_in(name, password=PASSWORD):
        return server.send("POST", "/tokens", {"name": name, "password": password})

    ana = await server.sign_up("Rude")
    (await act(mia, "rename", "Rude", name="Ana")).ok()
    assert [(await sign_in(name)).ok()["player"]["name"] for name in ("RUDE", "ana")] == ["Ana", "Ana"]
    (await act(mia, "suspend", "Ana", "Spam {in} names.")).ok()
    for refused in await sign_in("Ana"), await ana.send("GET", "/me"):
        assert (refused.refusal, refused.json["facts"]) == (
            (403, "suspended"),
            {"reason": "Spam {in} names."},
        )
        assert refused.json["detail"] == "This account is suspended. The reason given: Spam {in} names."
    assert (await sign_in("Rude", "a guess")).refusal == (401, "wrong_password")
    await operator("restore", "Ana")
    await operator("suspend", "Ana")
    assert (await sign_in("Ana")).json["detail"] == "This account is suspended."


async def test_a_moderator_neither_suspends_nor_resets_a_present_opponent(server, mia):
    ana, other = await server.sign_up("Ana"), await appoint_moderator(server, "Max")
    table = await start_game(server, players=[ana, mia])
    for measure in "suspend", "reset-link":
        assert (await act(mia, measure, "Ana")).refusal == (403, "own_opponent")
    shown = await mia.get("/moderation/players/Ana")
    assert (shown["may"], shown["barred"]) == (["rename"], "own_opponent")
    (await act(other, "suspend", "Ana")).ok()
    (await act(mia, "restore", "Ana")).ok()
    await table.surrender(0)
    (await act(mia, "suspend", "Ana")).ok()


async def test_a_suspended_token_can_revoke_itself_and_no_other(server, mia):
    ana = await server.sign_up("Ana")
    (await act(mia, "suspend", "Ana")).ok()
    assert (await ana.send("DELETE", "/me/tokens/others")).refusal == (403, "suspended")
    assert (await ana.send("DELETE", "/me/tokens/current")).status == 204
    (await act(mia, "restore", "Ana")).ok()
    assert (await ana.send("GET", "/me")).refusal == (401, "bad_token")


async def test_the_operator_can_repeat_a_rename_and_read_the_log_by_a_former_name(server, operator):
    await server.sign_up("Pest")
    assert await operator("rename", "Pest", "Petro") == "Pest is now called Petro."
    assert await operator("rename", "Pest", "Petro") == "Petro already has that name."
    assert (await operator("log", "pest")).endswith("from 'Pest' to 'Petro'")
    assert "is now called 'Petro'" in await operator("erase", "Pest", "--yes", status=2)

import asyncio

import pytest

from service.backup.key_rotation import rotate_key
from tests.support.api import PASSWORD, Api
from tests.support.commands import run_beside
from tests.support.mail import invite
from tests.support.postgres import fresh_database
from tests.support.push import push_round


async def another_sign_in(player):
    account = await player.post("/tokens", {"name": player.name, "password": PASSWORD})
    return Api(player.session, player.url, account)


async def endpoints_of(player):
    return [each["endpoint"] for each in (await player.get("/me/export"))["push_subscriptions"]]


async def test_a_refused_subscription_leaves_the_earlier_one(service, start_server, ana):
    phone, other = await service.subscribe(ana), service.device().subscription
    by_default = ana.on(await start_server())
    assert (await by_default.send("PUT", "/me/push", other)).refusal == (422, "bad_push_address")
    other["keys"]["auth"] = "short"
    assert (await ana.send("PUT", "/me/push", other)).refusal == (422, "bad_push_keys")
    assert await endpoints_of(ana) == [phone.subscription["endpoint"]]


async def test_a_subscription_ends_with_its_token_its_account_or_its_browser(service, server, ana, boris):
    on_tablet, on_laptop, on_desk = [await another_sign_in(ana) for _ in range(3)]
    devices = [await service.subscribe(each) for each in (ana, ana, on_tablet, on_laptop, on_desk)]
    _, phone, _, laptop, _ = devices
    (await on_tablet.send("DELETE", "/me/tokens/current")).ok()
    (await boris.send("PUT", "/me/push", laptop.subscription)).ok()
    (await on_desk.send("DELETE", "/me/push")).ok()
    assert (await on_laptop.get("/me/push"))["subscription"] is None
    assert (await on_desk.send("POST", "/me/push/test")).refusal == (409, "not_subscribed")
    await invite(boris, ana)
    await push_round(server)
    assert [device for device in devices if device.take()] == [phone]

    await ana.post("/me/erase", {"password": PASSWORD})
    assert [row[0] for row in await server.site.pool.fetch("SELECT player FROM push_subscriptions")] == [
        boris.id
    ]


async def test_a_player_has_ten_devices_at_most(service, ana):
    tokens = [await another_sign_in(ana) for _ in range(12)]
    answers = await asyncio.gather(
        *(it.send("PUT", "/me/push", service.device().subscription) for it in tokens)
    )
    assert sorted(answer.status for answer in answers) == [200] * 10 + [429] * 2


@pytest.mark.slow
async def test_the_key_is_one_for_all_servers_and_outlives_rotation_and_restore(
    service, start_server, cluster_url, database_url, key_file, tmp_path
):
    servers = [await start_server(**service.settings) for _ in range(2)]
    ana = await servers[0].sign_up("Ana")
    [key] = {got["key"] for got in await asyncio.gather(*(ana.on(it).get("/me/push") for it in servers))}
    phone = await service.subscribe(ana)
    for server in servers:
        await server.stop()
    await rotate_key(database_url, key_file)
    backup, storage = str(tmp_path / "backup.zip"), ("--key-file", str(key_file), "--database-url")
    assert (await run_beside("backup", backup, *storage, database_url)).exit_code == 0
    async with fresh_database(cluster_url) as url:
        assert (await run_beside("restore", backup, *storage, url)).exit_code == 0
        restored = await start_server(database_url=url, **service.settings)
        await ana.on(restored).post("/me/push/test")
        await push_round(restored)
        assert [pushed.site_key for pushed in phone.take()] == [key]
        await restored.stop()

    key_file.unlink()
    await rotate_key(database_url, key_file)
    after_loss = await ana.on(await start_server()).get("/me/push")
    assert (after_loss["key"] == key, after_loss["subscription"]) == (False, None)


async def test_a_damaged_key_is_replaced_and_no_device_seems_subscribed(service, server, ana):
    await service.subscribe(ana)
    before = await ana.get("/me/push")
    await server.site.pool.execute("UPDATE push_keys SET encrypted = 'damaged'")
    after = await ana.get("/me/push")
    assert (after["key"] == before["key"], after["subscription"]) == (False, None)

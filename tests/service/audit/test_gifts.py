"""An audit catches time that the operator puts into a bank, or takes out, with the server's own key."""

from msgspec.structs import replace

from events.game import BankUsed
from events.instant import HOUR, MINUTE, later
from games.arbiters import Revoke
from games.commands import ExtendDeadline, GiveTime, Pass
from games.decide import decide
from service.disputes.feature import Arbitration
from tests.support.commands import audited
from tests.support.gifts import arbiter_of, banks, give, paired
from tests.support.records import TEXT
from tests.support.signing import forge
from tests.support.tournaments import Club, members


async def test_time_from_each_office_is_sound_after_the_givers_have_left_it(server, clock, tmp_path):
    club, table = await paired(server, bank_seconds=60)
    arbiter, [helper] = await arbiter_of(server), await members(server, "Helper")
    await club.order("organisers", {"add": ["Helper"]})
    for giver in table.players[1], helper, arbiter:
        (await give(giver, table, 0, 10)).ok()
    await helper.post(f"{club.path}/time", {"player": table.players[1].id, "seconds": 500})
    await helper.post(f"{club.path}/extend", {"seconds": 60, "reason": "A storm."})
    await club.hurry()
    await club.order("organisers", {"remove": ["Helper"]})
    await server.app[Arbitration].arbiters.change(Revoke(arbiter.id))
    assert (await give(helper, table, 0, 10)).refusal == (403, "cannot_give_time")
    clock.advance(4 * MINUTE)
    await forge(server.site, table.id, GiveTime(0, 1, helper.id, "organiser"))  # as if it had been under way
    assert await banks(table) == [91, 560]
    status, said = await audited(server, tmp_path)
    assert status == 0, said


async def test_each_forged_bank_is_named(server, clock, tmp_path):
    club = await Club.open(
        server, "round-robin", list("ABCDE"), together=True, bank_seconds=HOUR, move_seconds=60
    )
    arbiter, [helper] = await arbiter_of(server), await members(server, "Helper")
    await club.order("organisers", {"add": ["Helper"]})
    await club.order("organisers", {"remove": ["Helper"]})
    await server.app[Arbitration].arbiters.change(Revoke(arbiter.id))
    await club.order("start")
    await club.hurry()
    tables = await club.running()
    await server.site.jobs.stop()
    guest = club.players[0]
    grant = (await club.order("time", {"player": guest.id, "seconds": 500}))["seq"]
    clock.advance(6 * MINUTE)

    others = [table for table in tables if guest not in table.players]
    far, granted = later(clock.now, 9 * HOUR), GiveTime(0, 500, club.organiser.id, "organiser", grant)
    forgeries = [
        (GiveTime(0, 60, arbiter.id, "arbiter"), "was an arbiter then"),
        (GiveTime(0, 60, helper.id, "organiser"), "was an organiser of its tournament then"),
        (ExtendDeadline(far, helper.id, TEXT), "was an organiser of its tournament then"),
        (granted, f"grants this time, in event {grant}"),  # to another player
        (replace(granted, grant=grant + 1), f"grants this time, in event {grant + 1}"),
    ]
    for table, (command, _) in zip(others, forgeries, strict=False):
        await forge(server.site, table.id, command)

    def free_of_charge(game, at):
        events = decide(game, Pass(game.to_move), at, frozenset())
        return [event for event in events if not isinstance(event, BankUsed)]

    await server.site.games.change(others[5].id, free_of_charge, clock.now)
    status, said = await audited(server, tmp_path)
    faults = {part.split()[0]: part for part in said.split("\nStream ")[1:]}
    assert (status, faults.keys() - {club.id}) == (1, {table.id for table in others})
    for table, cause in zip(others, [*(cause for _, cause in forgeries), "uses 300 seconds"], strict=True):
        assert cause in " ".join(faults[table.id].split())

"""An auditor meets a server of a later release."""

from events.formats import LATEST_FORMAT
from service.log import records
from tests.support.api import start_game
from tests.support.commands import run_beside
from tests.support.damage import BACKDATED, damage
from tests.support.disputes import appoint, dispute


async def test_a_later_format_accuses_nobody_and_hides_no_fault(server, tmp_path, monkeypatch):
    later, ruled, plain = [await start_game(server, rated=True) for _ in range(3)]
    await later.surrender(0)
    await ruled.surrender(0)
    arbiter = await appoint(server, "Arbiter")
    await dispute(ruled)
    await arbiter.post(f"{ruled.path}/disputes/1/ruling", {"outcome": "stands", "reason": "All is well."})
    await server.site.follower.settle()
    formats = {later.id: LATEST_FORMAT + 1, "arbiters": LATEST_FORMAT + 1}
    monkeypatch.setattr(records, "format_of", lambda stored: formats.get(stored.id, 1))

    result = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert (result.exit_code, result.stdout[:12]) == (2, "NOT FINISHED")
    assert "too new: upgrade" in result.stdout
    assert f"Records left unchecked: 3. The first is {later.id}." in result.stdout

    await damage(server.site.pool, plain.id, 2, BACKDATED)
    result = await run_beside("audit", server.url, "--state", tmp_path / "audit.json")
    assert (result.exit_code, "found a fault" in result.stdout) == (1, True)
    assert f"Stream {plain.id}" in result.stdout

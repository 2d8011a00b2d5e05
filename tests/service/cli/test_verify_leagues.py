from tests.support.commands import run_beside
from tests.support.leagues import Secretary
from tests.support.records import verdict_on


async def test_a_members_action_is_their_sign_up_and_not_their_entry_in_a_division(server):
    league = await Secretary.found(server, ["Ana", "Bo"])
    [division] = await league.next_season()
    verdicts = [verdict_on(await server.get(f"{it.path}/record"), keys=[]) for it in (league, division)]
    assert [[[use.seqs for use in uses] for uses in each.signers] for each in verdicts] == [
        [[(3,)], [(4,)]],
        [[], []],
    ]
    result = await run_beside("verify", server.url + league.path)
    assert (result.exit_code, result.output.startswith("SOUND")) == (0, True), result.output

"""`vortejo play --dispute` does what the player meant, and says which that was."""

import pytest

from service.client.dispute import ListedDispute, Plea, _purpose
from service.errors import Unusable
from tests.support.api import PASSWORD
from tests.support.commands import run_beside
from tests.support.disputes import appoint, dispute, surrendered


@pytest.fixture
async def table(server):
    return await surrendered(server, players=[await server.sign_up("Ana"), await server.sign_up("Bo")])


@pytest.fixture
def play(server, table, tmp_path):
    async def run(name, *more, exit_code=0):
        who = "--name", name, "--password", PASSWORD
        result = await run_beside("play", server.url + table.path, "--data", tmp_path, *who, *more)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run


async def test_a_statement_after_a_ruling_is_an_appeal_only_if_it_is_meant(server, table, play):
    eva, path = await appoint(server, "Eva"), f"{table.path}/disputes/1"
    assert "no ruling to appeal" in await play("Ana", "--dispute", "No.", "--appeal", exit_code=2)
    opened = await play("Ana", "--dispute", "A slip.")
    assert f"You have opened a dispute. Follow it at {server.url}/disputes/{table.id}/1" in opened
    await eva.post(f"{path}/ruling", {"outcome": "upheld", "reason": "A slip counts."})
    assert "It asks for no ruling" in await play("Ana", "--dispute", "Thank you, agreed")
    assert (await eva.get(path))["status"] == "ruled"
    appealed = await play("Ana", "--dispute", "No, after all.", "--appeal")
    assert "You have appealed" in appealed
    assert "Nobody is eligible to rule" in appealed
    assert (await eva.get(path))["status"] == "appealed"
    assert "Bo wins, after an arbiter's ruling." in " ".join((await play("Ana")).split())


async def test_an_answer_does_not_use_up_the_players_own_dispute(server, table, play):
    eva = await appoint(server, "Eva")
    await dispute(table)
    await eva.post(f"{table.path}/cases", {"player": "Bo", "kind": "conduct", "reason": "Too good."})
    for which in (), ("--to", "3"):
        listed = await play("Bo", "--dispute", "It was luck.", *which, exit_code=2)
        assert listed.splitlines()[-3:] == [
            "  --to 1: the dispute of Ana (score, open)",
            "  --to 2: an arbiter's case about Bo (conduct, open)",
            "  --to new: a dispute of your own, of which you can open one",
        ]
    assert "which waits for a ruling" in await play("Bo", "--dispute", "It was luck.", "--to", "2")
    assert f"{table.id}/3" in await play("Bo", "--dispute", "And I object.", "--to", "New")
    disputes = (await eva.get(f"{table.path}/disputes"))["disputes"]
    said = [[each["statement"]["text"] for each in one["statements"]] for one in disputes]
    assert said == [["Please look again."], ["It was luck."], ["And I object."]]


@pytest.mark.parametrize(
    ("given", "told"),
    [
        (["--appeal"], "go with --dispute"),
        (["--to", "1"], "go with --dispute"),
        (["--dispute", "So.", "--to", "Ana"], "the number of a dispute"),
    ],
)
async def test_options_that_do_not_fit_are_refused_at_once(tmp_path, given, told):
    result = await run_beside("play", "--data", tmp_path, "--game", "abc", *given)
    assert (result.exit_code, told in result.output) == (2, True)


def test_an_older_server_is_sent_nothing_that_it_would_take_for_an_appeal():
    ruled = ListedDispute(1, "score", "ruled", player=None)
    assert _purpose(ruled, Plea("No.", is_appeal=True)) == {}
    with pytest.raises(Unusable, match="any statement after a ruling is an appeal"):
        _purpose(ruled, Plea("Thank you."))

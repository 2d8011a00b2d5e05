import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli.main import vortejo
from tests.support.api import start_game

INPUTS = Path(__file__).parents[4] / "shared" / "data" / "inputs"
RECORD = "#player1 césar César\x07\r\n#player2 b B\r\n>césar: ACT 8G CAT +12 12\r\n"


@pytest.fixture
def rescore(tmp_path):
    def run(data, *options):
        (tmp_path / "game.gcg").write_bytes(data)
        line = ["rescore", str(tmp_path / "game.gcg"), *map(str, options)]
        return CliRunner().invoke(vortejo, line, catch_exceptions=False)

    return run


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig", "utf-16"])
def test_a_difference_is_found_however_the_file_was_saved(rescore, encoding):
    done = rescore(RECORD.encode(encoding), "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["plays"]) == (1, 1)
    assert report["differences"] == [{"line": 3, "recorded": 12, "computed": 10}]
    assert "César\\x07: 12 recorded, 10 computed" in rescore(RECORD.encode(encoding)).stdout


def test_other_tiles_are_named_as_the_cause_and_can_be_given(rescore, tmp_path):
    record = ">a: ĆMA 8G ĆMA +18 18\n".encode()  # (6 + 2 + 1) × 2
    refused = rescore(record)
    assert (refused.exit_code, "the tile set has no Ć" in refused.stderr) == (2, True)
    (tmp_path / "tiles.txt").write_text("letter count value\nA 20 1\nĆ 1 6\nM 9 2\n", encoding="utf-8")
    assert rescore(record, "--tiles", tmp_path / "tiles.txt").exit_code == 0


@pytest.mark.skipif(not INPUTS.is_dir(), reason="the sample inputs are not beside the checkout")
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("swap-no-score", "Ann: 16\nBo: 0\n"),
        ("six-passes-one-rack", "Ann's rack EIQRSUZ (25) was not deducted. This changes the winner"),
    ],
)
def test_records_as_people_and_other_programs_write_them(rescore, name, said):
    done = rescore((INPUTS / f"{name}.gcg").read_bytes())
    assert (done.exit_code, said in done.stdout) == (0, True)


async def test_a_served_game_is_exported_once_it_has_ended(server, rescore):
    players = [await server.sign_up("Ĉiĉo"), await server.sign_up("Ŝiŝo")]
    table = await start_game(server, players=players)
    await table.play(3)
    assert (await server.send("GET", f"{table.path}/record.gcg")).refusal == (409, "not_ended")
    view = (await table.surrender(1))["game"]
    served = await server.send("GET", f"{table.path}/record.gcg")
    assert served.headers["Content-Type"] == "text/plain; charset=utf-8"
    done = rescore(served.body, "--json")
    assert done.exit_code == 0
    scores = {player["nickname"]: player["computed"] for player in json.loads(done.stdout)["players"]}
    assert scores == {seat["player"]["name"]: seat["score"] for seat in view["seats"]}

    doubled = await server.send("GET", f"{table.path}/record.gcg?ending=doubled")
    assert doubled.body.splitlines()[-1].startswith(b"#rack")
    assert served.body.splitlines()[-1].startswith(b"#note vortejo result")
    assert rescore(doubled.body, "--json").stdout == done.stdout
    assert (await server.send("GET", f"{table.path}/record.gcg?ending=as-played")).body == served.body
    assert (await server.send("GET", f"{table.path}/record.gcg?ending=double")).refusal == (400, "bad_query")

    triangles = await start_game(server, "triwordz", players=players)
    await triangles.surrender(0)
    assert (await server.send("GET", f"{triangles.path}/record.gcg")).refusal == (422, "not_a_crossword")

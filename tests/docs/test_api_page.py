"""A server does what docs/api.md says."""

import json
import re
from email.utils import parsedate_to_datetime
from pathlib import Path

import click
import msgspec

from games.actions import Action
from service.cli.main import vortejo
from tests.support.api import start_game
from tests.support.disputes import surrendered

PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text()


def section(title):
    return re.split(r"\n#+ ", PAGE.partition(f"# {title}\n")[2])[0]


def rows(title):
    return [line[2:-2].split("|") for line in section(title).splitlines() if line.startswith("| `")]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)


def example(title):
    return section(title).split("```")[1].removeprefix("json\n")


async def test_each_listed_route_takes_the_listed_fields(server):
    document = await server.get("/openapi.json", root="")
    paths = {re.sub(r"{\w+}", "{}", path): each for path, each in document["paths"].items()}
    assert rows("Playing")
    for route, takes, _ in rows("Playing"):
        method, path = quoted(route)[0].split()
        operation = paths["/api/v1" + re.sub(r"{\w+}", "{}", path)][method.lower()]
        fields = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
        if "#actions" in takes:
            continue
        if body := operation.get("requestBody"):
            shape = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            fields |= document["components"]["schemas"][shape]["properties"].keys()
        assert set(quoted(takes)) == fields, route


def test_the_examples_are_actions():
    actions = [msgspec.json.decode(line, type=Action) for line in example("Actions").splitlines()]
    assert {type(action) for action in actions} == set(Action.__args__)


async def test_the_view_has_the_listed_fields_and_a_rack_only_for_its_owner(server):
    table = await start_game(server)
    views = [await reader.get(table.path) for reader in (server, *table.players)]
    assert views[0].keys() == {field for fields, _ in rows("The view") for field in quoted(fields)}
    racks = [["rack" in seat for seat in view["seats"]] for view in views]
    assert racks == [[False, False], [True, False], [False, True]]


async def test_a_query_ignores_what_is_unknown_or_empty_and_refuses_a_repeat(server):
    table = await start_game(server)
    for query in ("sqe=1", "seq="):
        assert await server.get(f"{table.path}?{query}") == await server.get(table.path)
    assert (await server.send("GET", f"{table.path}?seq=1&seq=1")).refusal == (400, "bad_query")


async def test_an_empty_body_is_an_empty_object_and_an_unwanted_one_is_ignored(server):
    ana = await server.sign_up("Ana")
    path = f"/games/{(await ana.post('/games', {'ruleset': 'classic'}))['id']}"
    assert (await ana.post(f"{path}/join", data=b""))["seats"][0]["player"]["id"] == ana.id
    assert (await ana.post(f"{path}/cancel", {"why": "No time."}))["status"] == "cancelled"


async def test_letters_are_composed_and_in_upper_case_only_in_a_game(server):
    assert (await server.get("/dictionaries/eo/words/C\u0302EVALO"))["word"] == "\u0109evalo"
    view = await (await start_game(server, "classic")).play(1)
    assert (await server.get(f"/word-lists/{view['dictionary']['hash']}")).islower()
    assert "".join(tile["letter"] for seat in view["seats"] for tile in seat.get("rack", ())).isupper()


async def test_next_leads_through_a_list_and_is_null_at_its_end(server):
    first = await surrendered(server)
    second = await surrendered(server, players=first.players)
    page = await server.get("/games?limit=1")
    last = await server.get(f"/games?limit=1&after={page['next']}")
    assert [game["id"] for game in page["games"] + last["games"]] == [second.id, first.id]
    assert last["next"] is None


async def test_another_site_can_read_the_date(server):
    headers = (await server.send("GET", "/games")).headers
    assert parsedate_to_datetime(headers["Date"]).tzname() == "UTC"
    assert "Date" in headers["Access-Control-Expose-Headers"].split(", ")


async def test_a_failure_is_a_problem_document_unless_it_reaches_no_route(server):
    assert (await server.send("GET", "/nothing")).json.keys() == json.loads(example("Errors")).keys()
    too_long = await server.send("GET", "/games?player=" + "a" * 9000)
    assert (too_long.status, too_long.headers["Content-Type"]) == (400, "text/plain; charset=utf-8")


def commands(group, context):
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        inner = commands(command, context) if isinstance(command, click.Group) else [("", command)]
        yield from ((f"{name} {rest}".strip(), each) for rest, each in inner)


def test_every_command_is_listed_and_every_option_has_its_variable():
    listed = {name for names, _ in rows("Commands") for name in quoted(names)}
    for name, command in commands(vortejo, click.Context(vortejo)):
        assert {name, name.split()[0]} & listed, name
        for option in command.params:
            if isinstance(option, click.Option) and (flag := max(option.opts, key=len)) != "--yes":
                assert option.envvar == "VORTEJO_" + flag[2:].upper().replace("-", "_")

"""Who may use each route. A new route fails here until it has a row."""

import re

import jsonschema_rs
from msgspec import Struct

from service.http.app import topics
from service.http.openapi import describe
from service.http.routing import API
from tests.support.api import PASSWORD
from tests.support.scenes import NEW_LEAGUE, Scene

PLAYERS = ("first", "second")
CALLERS = ("nobody", "stranger", *PLAYERS, "arbiter", "moderator", "revoked", "suspended")
SHUT_OUT = {"nobody": "token_needed", "revoked": "bad_token", "suspended": "suspended"}


def anyone(status=200):
    """The answer is the same for all, so a token is not even looked at."""
    return (status,) * len(CALLERS)


def only(stranger, first, second, arbiter, moderator=None):
    """Unless it is said, a moderator gets what a stranger does."""
    return 401, stranger, first, second, arbiter, moderator or stranger, 401, 403


def signed_in(status=200):
    return only(status, status, status, status)


def players(status=200):
    return only(403, status, status, 403)


def arbiters(status=200):
    return only(403, 403, 403, status)


def moderators(status=200):
    return only(403, 403, 403, 403, status)


# It shows more to some, so a dead token is refused: its owner must not mistake a stranger's view for theirs.
BY_VIEWER = (200, 200, 200, 200, 200, 200, 401, 403)
OWNER = only(403, 200, 403, 403)
GUEST = only(409, 409, 204, 409)


class Row(Struct):
    """`<name>` in the address or the body is that part of the `Scene`."""

    request: str
    statuses: tuple
    body: dict | None = None


CONFIRMED = {"password": PASSWORD}
SAID = {"statement": "Please look again."}
REASON = {"reason": "Because."}
DATES = {"starts": "2026-04-01T10:00:00Z", "ends": "2026-05-01T10:00:00Z"}
ROOT_ROWS = [
    Row("GET /", anyone()),
    Row("GET /assets/<version>/main.js", anyone()),
    Row("GET /service-worker.js", anyone()),
    Row("GET /vortejo.png", anyone()),
    Row("GET /games/<game>/board.png", anyone()),
    Row("GET /players/<name>/ratings.png", anyone()),
    Row("GET /tournaments/<tournament>/standings.png", anyone()),
    Row("GET /leagues/<league>/standings.png", anyone()),
    Row("GET /leagues/<league_under_way>/1/standings.png", anyone()),
    Row("GET /healthz", anyone()),
    Row("GET /metrics", anyone()),
    Row("GET /openapi.json", anyone()),
    # This server witnesses no log.
    Row("GET /witness/key", anyone()),
    Row("POST /witness/add-checkpoint", anyone(400)),
    Row("GET /witness/none/checkpoint", anyone(404)),
    Row("POST /witness/stamp", anyone(404)),
]
API_ROWS = [
    Row("GET /sign-up", anyone()),
    Row("POST /sign-up/check", anyone(204), {"invitation": "unknown"}),
    Row("POST /players", anyone(201), {"name": "<free_name>", **CONFIRMED}),
    Row("POST /tokens", anyone(201), {"name": "<name>", **CONFIRMED}),
    Row("GET /me", signed_in()),
    Row("GET /me/feed", signed_in()),
    Row("GET /me/export", signed_in()),
    Row("GET /me/tokens", signed_in()),
    Row("DELETE /me/tokens/<token_id>", only(404, 204, 404, 404)),
    Row("POST /me/password", signed_in(204), {"new_password": "another one", **CONFIRMED}),
    Row("POST /me/bot", signed_in(), CONFIRMED),
    Row("POST /me/erase", signed_in(204), CONFIRMED),
    Row("GET /me/notices", signed_in()),
    Row("POST /me/notices/read", signed_in()),
    Row("GET /me/mail", signed_in()),
    Row("POST /me/mail", signed_in(202), {"address": "ana@example.org", **CONFIRMED}),
    Row("DELETE /me/mail", signed_in(204)),
    Row("DELETE /me/mail/pending", signed_in()),
    Row("POST /me/mail/kinds", signed_in(), {"kinds": []}),
    Row("GET /me/language", signed_in()),
    Row("PUT /me/language", signed_in(204), {"language": "eo"}),
    Row("GET /me/push", signed_in()),
    # Only who is signed in gets as far as the rules for a subscription.
    Row("PUT /me/push", signed_in(422), {"endpoint": "", "keys": {"p256dh": "", "auth": ""}}),
    Row("DELETE /me/push", signed_in(204)),
    Row("POST /me/push/kinds", signed_in(409), {"kinds": []}),
    Row("POST /me/push/test", signed_in(409)),
    # Whoever holds a mailed link may use it.
    Row("POST /links/check", anyone(), {"purpose": "confirm", "token": "<confirm_link>"}),
    Row("POST /confirm", anyone(), {"token": "<confirm_link>"}),
    Row("POST /reset/request", anyone(202), {"name": "<name>"}),
    Row("POST /reset", anyone(201), {"token": "<reset_link>", **CONFIRMED}),
    Row("GET /unsubscribe/<unsubscribe_link>", anyone(303)),
    Row("POST /unsubscribe/<unsubscribe_link>", anyone(204)),
    Row("GET /rulesets", anyone()),
    Row("GET /dictionaries/en/words/cat", anyone()),
    Row("GET /word-lists/<word_list>", anyone()),
    Row("GET /games", anyone()),
    Row("GET /me/lobby", signed_in()),
    Row("POST /games", signed_in(201), {"ruleset": "triwordz"}),
    Row("POST /games/<open_game>/join", players()),
    Row("POST /games/<open_game>/link", BY_VIEWER, {"link": "0"}),
    Row("GET /games/<ended>/rematch", signed_in()),
    Row("POST /games/<open_game>/cancel", OWNER),
    Row("POST /games/<game>/actions", only(403, 200, 409, 403), {"type": "pass", "turn": "<turn>"}),
    Row("POST /games/<game>/actions", players(), {"type": "surrender"}),
    # Only a player gets as far as the rule that a play has tiles.
    Row("POST /games/<game>/preview", players(422), {"type": "place", "tiles": []}),
    Row("GET /games/<game>", BY_VIEWER),
    Row("GET /games/<game>/events", BY_VIEWER),
    Row("GET /games/<game>/record", BY_VIEWER),
    Row("GET /games/<game>/live", anyone(101)),
    Row("GET /games/<game>/turns", anyone()),
    Row("GET /games/<game>/board.png", anyone()),
    Row("GET /games/<game>/extensions", anyone()),
    # These two would show the racks of a game in play.
    Row("GET /games/<game>/record.gcg", anyone(409)),
    Row("GET /games/<game>/analysis", anyone(409)),
    Row("GET /games/<ended>/record.gcg", anyone()),
    Row("GET /games/<ended>/analysis", anyone()),
    Row("GET /games/<ended>/ratings", anyone()),
    Row("POST /games/<ended>/disputes", players(201), {"kind": "draw", **SAID}),
    Row("GET /games/<disputed>/disputes", BY_VIEWER),
    Row("GET /games/<disputed>/disputes/1", BY_VIEWER),
    Row("POST /games/<disputed>/disputes/1/statements", players(201), SAID),
    Row("POST /games/<disputed>/disputes/1/ruling", arbiters(201), {"outcome": "void", **REASON}),
    Row("POST /games/<disputed>/disputes/1/withdraw", only(403, 201, 409, 403)),
    Row("POST /games/<disputed>/disputes/1/questions", arbiters(201), {"question": "Why?"}),
    Row("POST /games/<ended>/cases", arbiters(201), {"player": "<name>", **REASON}),
    Row(
        "POST /players/<name>/rulings",
        arbiters(201),
        {"games": [{"id": "<ended>"}], "effect": "void", **REASON},
    ),
    Row("GET /me/duties", signed_in()),
    Row("GET /disputes", arbiters()),
    Row("GET /arbiters", anyone()),
    Row("GET /arbiters/record", anyone()),
    Row("GET /moderation/players", moderators()),
    Row("GET /moderation/players/<name>", moderators()),
    Row("POST /moderation/players/<name>/rename", moderators(), {"name": "<free_name>", **REASON}),
    Row("POST /moderation/players/<name>/suspend", moderators(), REASON),
    Row("POST /moderation/players/<name>/restore", moderators(), REASON),
    Row("POST /moderation/players/<name>/mute", moderators(), REASON),
    Row("POST /moderation/players/<name>/unmute", moderators(), REASON),
    Row("POST /moderation/players/<name>/reset-link", moderators(201), {**REASON, **CONFIRMED}),
    Row("GET /moderation/invitations", moderators()),
    Row("POST /moderation/invitations", moderators(201), REASON),
    Row("POST /moderation/invitations/1/withdraw", moderators(), REASON),
    Row("GET /moderation/log", moderators()),
    Row("GET /me/blocks", signed_in()),
    Row("POST /me/blocks/<reported>", signed_in(204)),
    Row("DELETE /me/blocks/<reported>", signed_in(204)),
    Row("POST /reports", signed_in(201), {"about": "player", "player": "<reported>", "comment": "Rude."}),
    Row("GET /reports", moderators()),
    Row("POST /reports/<report>/close", moderators(204), {"outcome": "dismissed", **REASON}),
    Row("GET /players/<name>/fair-play", arbiters()),
    Row("GET /players/<name>", anyone()),
    Row("GET /players/<name>/keys", anyone()),
    Row("GET /players/<name>/ratings/vortludo", anyone()),
    Row("GET /players/<name>/against/<opponent>", anyone()),
    Row("GET /leaderboards/vortludo", anyone()),
    Row("GET /ledger/key", anyone()),
    Row("GET /ledger/keys", anyone()),
    Row("GET /ledger/endorsements", anyone()),
    Row("GET /ledger/checkpoint", anyone()),
    Row("GET /ledger/consistency?from=1", anyone()),
    Row("GET /ledger/entries", anyone()),
    Row("GET /ledger/records?games=<game>", anyone()),
    Row("GET /ledger/witnesses", anyone()),
    Row("GET /tournaments", anyone()),
    Row("POST /tournaments", signed_in(201), {"name": "Spring", "ruleset": "vortludo", "system": "swiss"}),
    Row("GET /tournaments/<tournament>", anyone()),
    Row("GET /tournaments/<tournament>/standings.csv", anyone()),
    Row("GET /tournaments/<tournament>/record", anyone()),
    Row("POST /tournaments/<open_tournament>/join", players()),
    Row("POST /tournaments/<open_tournament>/withdraw", only(409, 200, 200, 409)),
    Row("POST /tournaments/<open_tournament>/invite", OWNER, {"invited": ["<opponent>"]}),
    Row("POST /tournaments/<open_tournament>/schedule", OWNER, {"starts": "2026-04-01T10:00:00Z"}),
    Row("POST /tournaments/<open_tournament>/remove", OWNER, {"player": "<opponent>"}),
    Row("POST /tournaments/<open_tournament>/start", OWNER),
    Row("POST /tournaments/<open_tournament>/cancel", OWNER),
    Row("POST /tournaments/<tournament>/extend", OWNER, {"seconds": 60, "reason": "A holiday."}),
    Row("GET /tournaments/<tournament>/me", signed_in()),
    Row("POST /tournaments/<fair_tournament>/time", OWNER, {"player": "<opponent>", "seconds": 60}),
    Row("POST /tournaments/<fair_tournament>/postpone", OWNER, {"seconds": 60}),
    Row("POST /tournaments/<fair_tournament>/disqualify", OWNER, {"player": "<opponent>", **REASON}),
    Row("POST /tournaments/<left_tournament>/forfeit", OWNER, {"player": "<opponent>"}),
    Row("POST /tournaments/<fair_tournament>/describe", OWNER, {"description": "Welcome."}),
    Row("POST /tournaments/<fair_tournament>/organisers", OWNER, {"add": ["<opponent>"]}),
    Row("POST /tournaments/<unanswered_tournament>/decline", GUEST),
    Row("GET /tournaments/<unanswered_tournament>/declines", anyone()),
    Row("GET /me/erase/tournaments", signed_in()),
    Row("GET /players/<name>/tournaments", anyone()),
    Row("POST /games/<open_game>/decline", GUEST),
    Row("GET /games/<open_game>/declines", anyone()),
    Row("POST /games/<banked_game>/time", only(403, 403, 200, 200), {"seat": 0, "seconds": 60}),
    Row("GET /games/<banked_game>/time", BY_VIEWER),
    Row("POST /games/<banked_game>/words", players(), {"word": "zzz"}),
    Row("GET /games/<game_with_a_request>/words", BY_VIEWER),
    Row("POST /games/<game_with_a_request>/words/zzz/allow", only(403, 403, 200, 200)),
    Row("POST /games/<game_with_a_request>/words/zzz/decline", only(403, 403, 200, 200)),
    Row("GET /word-requests", arbiters()),
    Row("GET /games/<banked_game>/messages", players()),
    Row("POST /games/<banked_game>/messages", players(201), {"text": "Hello."}),
    Row("POST /games/<banked_game>/messages/read", players(204), {"through": 1}),
    Row("POST /games/<banked_game>/messages/mute", players(204)),
    Row("DELETE /games/<banked_game>/messages/mute", players(204)),
    Row("DELETE /messages/<message>", only(404, 204, 404, 404)),
    Row("GET /tournaments/<unanswered_tournament>/announcements", signed_in()),
    Row(
        "POST /tournaments/<unanswered_tournament>/announcements",
        only(403, 201, 403, 403),
        {"text": "Hello."},
    ),
    Row("POST /tournaments/<unanswered_tournament>/announcements/read", signed_in(204), {"through": 1}),
    Row("GET /leagues/<league>/announcements", signed_in()),
    Row("POST /leagues/<league>/announcements", only(403, 201, 403, 403), {"text": "Hello."}),
    Row("POST /leagues/<league>/announcements/read", signed_in(204), {"through": 1}),
    Row("GET /dictionaries/eo/amendments", anyone()),
    Row("PUT /me/away", signed_in(), {"until": "2026-04-01T10:00:00Z"}),
    Row("DELETE /me/away", signed_in(204)),
    Row("GET /away?players=nobody", signed_in()),
    Row("GET /leagues", anyone()),
    Row("POST /leagues", signed_in(201), NEW_LEAGUE),
    Row("GET /leagues/<league>", anyone()),
    Row("GET /leagues/<league_under_way>/seasons/1", anyone()),
    Row("GET /leagues/<league>/record", anyone()),
    Row("GET /leagues/<league>/me", signed_in()),
    Row("GET /players/<name>/seasons", anyone()),
    Row("POST /leagues/<league>/join", players()),
    Row("POST /leagues/<league>/withdraw", only(409, 200, 200, 409)),
    Row("POST /leagues/<league>/invite", OWNER, {"invited": ["<opponent>"]}),
    Row("POST /leagues/<league>/remove", OWNER, {"player": "<opponent>"}),
    Row("POST /leagues/<league>/order", OWNER, {"players": ["<opponent>"]}),
    Row("POST /leagues/<league>/schedule", OWNER, DATES),
    Row("POST /leagues/<league>/start", OWNER, {"season": 1}),
    Row("POST /leagues/<league>/describe", OWNER, {"description": "Welcome."}),
    Row("POST /leagues/<league>/organisers", OWNER, {"add": ["<opponent>"]}),
    Row("POST /leagues/<league>/close", OWNER),
]
ROWS = [*ROOT_ROWS, *(Row(row.request.replace(" ", f" {API}"), row.statuses, row.body) for row in API_ROWS)]
ROUTES = [route for topic in topics() for route in topic.routes]
DOCUMENT = describe(topics())


def route_of(row):
    def pattern(route):
        return re.sub(r"{\w+(?::([^}]*))?}", lambda part: part[1] or "[^/]+", f"{route.method} {route.path}")

    return next(route for route in ROUTES if re.fullmatch(pattern(route), row.request.partition("?")[0]))


def test_every_route_has_a_row():
    listed = {route_of(row) for row in ROWS}
    assert [f"{route.method} {route.path}" for route in ROUTES if route not in listed] == []


async def filled(scene, value):
    match value:
        case dict():
            return {name: await filled(scene, each) for name, each in value.items()}
        case list():
            return [await filled(scene, each) for each in value]
        case str() if found := re.search(r"<(\w+)>", value):
            part = await getattr(scene, found[1])()
            return part if found[0] == value else await filled(scene, value.replace(found[0], part))
    return value


async def ask(caller, request, body):
    """The status, and the answer if it is JSON. A stream is not waited for."""
    method, address = request.split()
    headers = {"Authorization": f"Bearer {caller.token}"} if caller.account else {}
    if address.endswith("/live"):
        async with caller.session.ws_connect(caller.url + address, headers=headers):
            return 101, None
    sent = caller.session.request(
        method, caller.url + address, json=body, headers=headers, allow_redirects=False
    )
    async with sent as got:
        return got.status, await got.json() if re.search("[/+]json", got.content_type) else None


def validator_for(route):
    success = DOCUMENT["paths"][route.path][route.method.lower()]["responses"][str(route.status)]
    schema = success["content"]["application/json"]["schema"]
    return jsonschema_rs.validator_for({**schema, "components": DOCUMENT["components"]})


async def test_each_caller_gets_what_is_theirs_in_the_documented_shape(full_server):
    scene, wrong = Scene(full_server), []
    await scene.arbiter()
    for row in ROWS:
        for name, expected in zip(CALLERS, row.statuses, strict=True):
            caller = await getattr(scene, name)()
            request, body = await filled(scene, [row.request, row.body])
            stored = await scene.pool.fetchval("SELECT count(*) FROM events")
            status, answer = await ask(caller, request, body)
            if status != expected:
                wrong.append(f"{row.request} by {name}: {status}, not {expected}: {answer}")
            elif status in (401, 403) and name in SHUT_OUT:
                assert answer["code"] == SHUT_OUT[name], row.request
            if status >= 400:
                assert await scene.pool.fetchval("SELECT count(*) FROM events") == stored, row.request
                continue
            if answer is not None:
                validator_for(route_of(row)).validate(answer)
            if "<game>" in row.request and row.statuses == BY_VIEWER:
                assert bool(re.search("'(rack|opened)':", str(answer))) == (name in PLAYERS), row.request
            if "<disputed>" in row.request and row.statuses == BY_VIEWER:
                is_private = "'statements': None" in str(answer)
                assert is_private == (name not in (*PLAYERS, "arbiter")), row.request
            if request.endswith("/start"):
                await scene.come_to_rest()
            if not request.startswith("GET"):
                scene = Scene(full_server)
    assert wrong == []

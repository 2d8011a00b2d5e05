"""The worst that we know to do on each route, by the name of its handler. Every route must have an entry."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle

from msgspec.structs import replace

from benchmarks.greedy import (
    away,
    declines,
    disputes,
    gifts,
    leagues,
    moderation,
    organisers,
    pictures,
    push,
    seating,
    talk,
    word_requests,
)
from benchmarks.greedy.flood import Line, Manner
from benchmarks.greedy.scene import PASSWORD, Account, Scene
from benchmarks.greedy.tactics import (
    CONNECTIONS,
    LONG,
    MOST_CONNECTIONS,
    Attack,
    ask,
    longer,
    repeating,
    sending,
    spread,
)
from benchmarks.load.ballast import add_games
from dictionaries.shipped import shipped
from projections.notices import KINDS
from service.accounts.invitations import invite
from service.accounts.links import Purpose, new_link
from service.accounts.players import issue_token
from service.ids import new_id
from service.limits import DOWNLOADS, LARGEST_BODY
from service.log.journal import CACHED_STREAMS
from service.mail import addresses
from service.site import Site
from service.web.files import read_client
from service.witness.feature import Witness
from service.witness.logs import add_log, hash_of
from service.witness.submission import Submission

GZIP = "Accept-Encoding: gzip\r\n"
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
LARGEST_HEAD = "".join(f"X-{number}: {'x' * 8000}\r\n" for number in range(120))
CONFIRMED = {"password": PASSWORD}
MORE_TIME = {"seconds": 1, "reason": "Why not."}
# Its `seen` has the server read the whole stream, and its refusal has it look through that again.
OLD_SIGNATURE = {"signed": {"key": "11" * 32, "seen": 1, "signature": "A" * 86 + "=="}}


def _from_all(scene: Scene, lines: Iterable[str]) -> list[bytes]:
    return [ask(line, who) for line, who in zip(lines, cycle(scene.own), strict=False)]


async def _every_game(site: Site, scene: Scene) -> list[Line]:
    games = await add_games(site, [scene.usual], CACHED_STREAMS + 1000, 0.9, site.clock())
    return spread(_from_all(scene, (f"GET /games/{game}" for game in games)))


async def _moves(site: Site, scene: Scene, games: int = CONNECTIONS, watchers: int = 0) -> list[Line]:
    streams = await add_games(site, [scene.longest], games, 0, site.clock())
    moves = scene.longest.moves[: 20_000 // games]
    playing = [
        Line([ask(f"POST /games/{game}/actions", scene.own[seat], body) for seat, body in moves])
        for game in streams
    ]
    watch = [ask(f"GET /games/{streams[0]}/live", who, headers=UPGRADE) for who in scene.own[2:]]
    return playing + (spread(watch, watchers) if watchers else [])


async def _retries(site: Site, scene: Scene) -> list[Line]:
    moves = scene.longest.moves[:CONNECTIONS]
    return spread(
        ask(f"POST /games/{scene.long_game}/actions", scene.own[seat], body) for seat, body in moves
    )


async def _previews(site: Site, scene: Scene) -> list[Line]:
    [game] = await add_games(site, [scene.usual], 1, 0, site.clock())
    seat, body = scene.usual.moves[0]
    return spread([ask(f"POST /games/{game}/preview", scene.own[seat], body)])


async def _open_games(site: Site, scene: Scene) -> list[str]:
    command = replace(scene.usual.command, creator=scene.own[0].id)
    games = [new_id() for _ in range(2000)]
    for game in games:
        await site.referee.create(game, command)
    return games


async def _joins(site: Site, scene: Scene) -> list[Line]:
    games = await _open_games(site, scene)
    return spread(_from_all(scene, (f"POST /games/{game}/join" for game in games for _ in range(2))))


async def _cancellations(site: Site, scene: Scene) -> list[Line]:
    return spread(ask(f"POST /games/{game}/cancel", scene.own[0]) for game in await _open_games(site, scene))


async def _sign_outs(site: Site, scene: Scene) -> list[Line]:
    """With 2,000 feeds of other accounts open."""
    signed_in = [Account(who.id, who.name, await issue_token(site.pool, who.id)) for who in scene.own * 300]
    feeds = spread((ask("GET /me/feed", who) for who in scene.crowd[50:250]), 2000)
    return spread(ask("DELETE /me/tokens/current", who) for who in signed_in) + feeds


async def _many_tokens(site: Site, scene: Scene) -> list[Line]:
    for who in scene.own[:2] * 600:
        await issue_token(site.pool, who.id, "x" * 200)
    return spread(ask("GET /me/tokens", who) for who in scene.own[:2])


def _with_addresses(attack: Attack) -> Attack:
    async def prepare(site: Site, scene: Scene) -> list[Line]:
        for who in scene.own:
            await _link(site, who, "reset")
        return await attack.prepare(site, scene)

    return Attack(prepare, attack.aim)


async def _link(site: Site, who: Account, purpose: Purpose) -> str:
    address, now = f"{who.id}@example.org", site.clock()
    await addresses.claim(site.pool, who.id, address)
    if purpose == "reset":
        await addresses.confirm(site.pool, await new_link(site.pool, who.id, "confirm", address, now), now)
    return await new_link(site.pool, who.id, purpose, address, now)


async def _confirmations(site: Site, scene: Scene) -> list[Line]:
    return spread(
        [ask("POST /confirm", None, {"token": await _link(site, who, "confirm")}) for who in scene.crowd]
    )


async def _link_checks(site: Site, scene: Scene) -> list[Line]:
    links = [await _link(site, who, "confirm") for who in scene.own]
    return spread(ask("POST /links/check", None, {"purpose": "confirm", "token": link}) for link in links)


async def _invitation_checks(site: Site, scene: Scene) -> list[Line]:
    return spread([ask("POST /sign-up/check", None, {"invitation": await invite(site.pool, 1, 1)})])


async def _resets(site: Site, scene: Scene) -> list[Line]:
    links = [await _link(site, who, "reset") for who in scene.crowd]
    return spread(ask("POST /reset", None, {"token": link, **CONFIRMED}) for link in links)


async def _unsubscriptions(site: Site, scene: Scene) -> list[Line]:
    await _link(site, scene.own[0], "reset")
    token = await site.pool.fetchval("SELECT unsubscribe FROM addresses")
    return spread(ask(f"POST /unsubscribe/{token}", who) for who in scene.own)


async def _tournament_cancellations(site: Site, scene: Scene) -> list[Line]:
    """Asking again makes the server look through the whole log for its first answer."""
    return spread(
        ask(f"POST /tournaments/{each}/cancel", scene.own[0])
        for each in (scene.long_tournament, scene.round_robin)
    )


def _witnessing(line: str, body: bytes | None = None) -> Attack:
    """The site witnesses itself. Each of 100 copies of a public checkpoint's signature is checked."""

    async def prepare(site: Site, scene: Scene) -> list[Line]:
        await add_log(site.pool, site.signer.verifier)
        empty = await site.records.checkpoint(0)
        submission = f"old 0\n\n{empty}{empty.splitlines(keepends=True)[-1] * 99}"
        await Witness(site).cosign(Submission.parse(submission))
        return spread([ask(line.format(hash_of(site.signer.name)), body=body or submission.encode())])

    return Attack(prepare)


def _organising(verb: str, bodies: Callable[[Scene], Iterable[object]]) -> Attack:
    return sending(
        lambda scene: [
            ask(f"POST /tournaments/{scene.long_tournament}/{verb}", scene.own[0], body)
            for body in bodies(scene)
        ]
    )


def _entering(verb: str) -> Attack:
    return sending(
        lambda scene: [
            ask(f"POST /tournaments/{scene.long_tournament}/{verb}", who) for who in scene.crowd[:50]
        ]
    )


def _new_tournaments(scene: Scene) -> list[bytes]:
    guests = [who.name for who in scene.crowd]
    terms = {"name": "Everyone", "ruleset": "vortludo", "system": "swiss", "invited": guests}
    return [ask("POST /tournaments", who, terms) for who in scene.own]


def _starts(scene: Scene) -> list[bytes]:
    return [ask(f"POST /tournaments/{each}/start", scene.own[0]) for each in scene.startable]


def _new_games(scene: Scene) -> list[bytes]:
    terms = {"ruleset": "vortludo", "invited": [who.name for who in scene.crowd[:32]]}
    return [ask("POST /games", who, terms) for who in scene.own]


def _assets(scene: Scene) -> list[bytes]:
    client = read_client()
    return _from_all(scene, (f"GET //assets/{client.version}/{name}" for name in client.assets))


def _downloads(variant: str, headers: str = "", manner: Manner = "reads") -> Attack:
    attack = repeating(EO, headers=headers, variant=variant, connections=DOWNLOADS.most, manner=manner)
    return replace(attack, first=[ask(EO, headers=GZIP)])


def _look_ups(scene: Scene) -> list[bytes]:
    words = (
        "eo/words/malsanulejestrinoj",
        "eo/words/" + "chgh" * 2000,
        "en/words/cats",
        "en-triwordz/words/me",
    )
    return [ask(f"GET /dictionaries/{word}", who) for word in words for who in scene.own]


PAIR, ORGANISER = slice(2), slice(1)
EO = f"GET /word-lists/{shipped('eo').hash}"
BIG = "/tournaments/{0.round_robin}"

ATTACKS: Mapping[str, Sequence[Attack]] = {
    "page": [repeating("GET //"), repeating(f"GET /{LONG}?move=2900", variant="a move's preview")],
    "asset": [sending(_assets)],
    "service_worker": [repeating("GET //service-worker.js")],
    "health": [
        repeating("GET //healthz"),
        repeating("GET //healthz", variant="new connections", manner="hangs up"),
        repeating("GET //healthz", variant="largest heads", headers=LARGEST_HEAD, connections=20),
    ],
    "metrics": [repeating("GET //metrics")],
    "openapi": [repeating("GET //openapi.json")],
    "get_admission": [repeating("GET /sign-up")],
    "check_invitation": [Attack(_invitation_checks, 204)],
    "sign_up": [
        sending(
            lambda _: [ask("POST /players", None, {"name": new_id(), **CONFIRMED}) for _ in range(300)], 201
        )
    ],
    "sign_in": [
        sending(lambda s: [ask("POST /tokens", who, {"name": who.name, **CONFIRMED}) for who in s.own], 201)
    ],
    "me": [repeating("GET /me", by=PAIR)],
    "my_feed": [
        repeating("GET /me/feed", by=PAIR, manner="hangs up"),
        sending(lambda s: [ask("GET /me/feed", who) for who in s.crowd], 200, "kept open", MOST_CONNECTIONS),
    ],
    "export_my_data": [repeating("GET /me/export")],
    "list_tokens": [Attack(_many_tokens)],
    "revoke_token": [longer(Attack(_sign_outs, 204))],
    "change_password": [repeating("POST /me/password", {"new_password": PASSWORD, **CONFIRMED}, aim=204)],
    "declare_bot": [repeating("POST /me/bot", CONFIRMED)],
    "erase_me": [
        longer(sending(lambda s: [ask("POST /me/erase", who, CONFIRMED) for who in s.own + s.crowd], 204))
    ],
    "list_notices": [repeating("GET /me/notices?limit=200", by=PAIR)],
    "mark_notices_read": [repeating("POST /me/notices/read", {"ids": ["x" * 12] * 4000}, by=PAIR)],
    "get_mailbox": [_with_addresses(repeating("GET /me/mail"))],
    "give_address": [
        sending(
            lambda s: [
                ask("POST /me/mail", who, {"address": f"{who.id}@example.org", **CONFIRMED})
                for who in s.crowd
            ],
            202,
        )
    ],
    "remove_address": [_with_addresses(repeating("DELETE /me/mail", aim=204))],
    "withdraw_pending_address": [_with_addresses(repeating("DELETE /me/mail/pending"))],
    "choose_mail": [_with_addresses(repeating("POST /me/mail/kinds", {"kinds": [KINDS[0]] * 4000}))],
    "check_link": [Attack(_link_checks)],
    "confirm_address": [Attack(_confirmations)],
    "request_reset": [
        _with_addresses(
            sending(lambda s: [ask("POST /reset/request", who, {"name": who.name}) for who in s.own], 202)
        )
    ],
    "reset_password": [Attack(_resets, 201)],
    "offer_to_unsubscribe": [repeating("GET /unsubscribe/" + "%C4%89" * 1300, aim=303)],
    "unsubscribe": [Attack(_unsubscriptions, 204)],
    "rulesets": [repeating("GET /rulesets")],
    "look_up": [sending(_look_ups), Attack(word_requests.look_ups_in_a_game, variant="in a game")],
    "word_list": [
        _downloads("", GZIP),
        _downloads("without gzip"),
        _downloads("unread", manner="stalls"),
        longer(repeating(EO, headers=GZIP, variant="the first time", connections=DOWNLOADS.most)),
    ],
    "list_games": [repeating("GET /games?limit=200&status=ended&player={0.own[0].name}")],
    "create_game": [
        sending(_new_games, 201),
        longer(
            repeating("POST /games", {"ruleset": "vortludo", "bots": [5, 5]}, aim=201, variant="among bots")
        ),
    ],
    "join_game": [Attack(_joins)],
    "cancel_game": [Attack(_cancellations)],
    "act": [
        Attack(_moves),
        Attack(_retries, variant="retries"),
        repeating(
            f"POST {LONG}/actions", {"type": "surrender", **OLD_SIGNATURE}, by=PAIR, aim=409, variant="signed"
        ),
        longer(Attack(partial(_moves, games=1, watchers=MOST_CONNECTIONS), variant="watched")),
        repeating(
            f"POST {LONG}/actions", b" " * LARGEST_BODY, aim=400, variant="largest bodies", connections=270
        ),
    ],
    "preview": [Attack(_previews)],
    "game_view": [repeating(f"GET {LONG}?seq=2900"), Attack(_every_game, variant="every game", stretch=20)],
    "game_events": [
        repeating(f"GET {LONG}/events"),
        longer(
            repeating(f"GET {LONG}/events", variant="unread", connections=MOST_CONNECTIONS, manner="stalls"),
            10,
        ),
    ],
    "game_turns": [repeating(f"GET {LONG}/turns")],
    "game_record": [repeating(f"GET {LONG}/record?witnessed=true")],
    "game_gcg": [repeating(f"GET {LONG}/record.gcg")],
    "watch": [
        repeating(f"GET {LONG}/live", headers=UPGRADE, aim=101, manner="hangs up"),
        repeating(
            f"GET {LONG}/live",
            headers=UPGRADE,
            aim=101,
            variant="unread",
            connections=MOST_CONNECTIONS,
            manner="stalls",
        ),
    ],
    "list_extensions": [repeating(f"GET {LONG}/extensions")],
    "game_analysis": [
        sending(lambda s: _from_all(s, (f"GET /games/{game}/analysis" for game in s.finished)))
    ],
    "get_game_ratings": [repeating("GET /games/{0.finished[0]}/ratings")],
    **disputes.ATTACKS,
    **moderation.ATTACKS,
    **gifts.ATTACKS,
    **word_requests.ATTACKS,
    **talk.ATTACKS,
    **push.ATTACKS,
    **away.ATTACKS,
    **declines.ATTACKS,
    **seating.ATTACKS,
    **organisers.ATTACKS,
    **leagues.ATTACKS,
    **pictures.ATTACKS,
    "get_profile": [repeating("GET /players/{0.own[0].name}")],
    "list_player_keys": [repeating("GET /players/{0.own[0].name}/keys?limit=500")],
    "get_rating_history": [repeating("GET /players/{0.own[0].name}/ratings/vortludo?limit=500")],
    "get_head_to_head": [repeating("GET /players/{0.own[0].name}/against/{0.own[1].name}")],
    "get_leaderboard": [repeating("GET /leaderboards/vortludo?limit=500")],
    "ledger_key": [repeating("GET /ledger/key")],
    "ledger_keys": [repeating("GET /ledger/keys")],
    "ledger_endorsements": [repeating("GET /ledger/endorsements")],
    "ledger_checkpoint": [repeating("GET /ledger/checkpoint")],
    "ledger_consistency": [repeating("GET /ledger/consistency?from=12345")],
    "ledger_entries": [repeating("GET /ledger/entries")],
    "ledger_witnesses": [repeating("GET /ledger/witnesses")],
    "witness_key": [repeating("GET //witness/key")],
    "add_checkpoint": [_witnessing("POST //witness/add-checkpoint")],
    "cosigned_checkpoint": [_witnessing("GET //witness/{}/checkpoint")],
    "stamp": [_witnessing("POST //witness/stamp", b"0" * 64)],
    "list_tournaments": [repeating("GET /tournaments?limit=200")],
    "create_tournament": [sending(_new_tournaments, 201)],
    "tournament_view": [repeating(f"GET {BIG}")],
    "tournament_csv": [repeating(f"GET {BIG}/standings.csv")],
    "tournament_record": [repeating("GET /tournaments/{0.long_tournament}/record?witnessed=true")],
    "join_tournament": [
        _entering("join"),
        repeating("POST /tournaments/{0.long_tournament}/join", OLD_SIGNATURE, aim=409, variant="signed"),
    ],
    "withdraw_from_tournament": [_entering("withdraw")],
    "invite_to_tournament": [_organising("invite", lambda s: [{"invited": [who.name for who in s.crowd]}])],
    "schedule_tournament": [_organising("schedule", lambda s: [{"starts": None}])],
    "remove_from_tournament": [_organising("remove", lambda s: [{"player": who.id} for who in s.crowd[:50]])],
    "start_tournament": [longer(sending(_starts, connections=2), 10)],
    "cancel_tournament": [Attack(_tournament_cancellations)],
    "extend_tournament_games": [
        longer(repeating(f"POST {BIG}/extend", MORE_TIME, by=ORGANISER, connections=2), 7)
    ],
}

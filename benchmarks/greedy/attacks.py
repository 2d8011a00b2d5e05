"""The worst that we know to do on each route, by the name of its handler. Every route must have an entry."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import cycle

from msgspec.structs import replace

from benchmarks.greedy import (
    accounts,
    away,
    declines,
    disputes,
    gifts,
    leagues,
    mail,
    moderation,
    organisers,
    pictures,
    push,
    seating,
    talk,
    tournaments,
    word_requests,
)
from benchmarks.greedy.flood import Line, Manner
from benchmarks.greedy.scene import Scene
from benchmarks.greedy.tactics import (
    CONNECTIONS,
    LONG,
    MOST_CONNECTIONS,
    OLD_SIGNATURE,
    PAIR,
    Attack,
    ask,
    longer,
    repeating,
    sending,
    spread,
)
from benchmarks.load.ballast import add_games
from dictionaries.shipped import shipped
from service.ids import new_id
from service.limits import DOWNLOADS, LARGEST_BODY
from service.log.journal import CACHED_STREAMS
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


def _witnessing(line: str, body: bytes | None = None) -> Attack:
    """The site witnesses itself. Each of 100 copies of a public checkpoint's signature is checked."""

    async def prepare(site: Site, scene: Scene) -> list[Line]:
        await add_log(site.pool, site.signer.verifier)
        empty = await site.records.checkpoint(0)
        submission = f"old 0\n\n{empty}{empty.splitlines(keepends=True)[-1] * 99}"
        await Witness(site).cosign(Submission.parse(submission))
        return spread([ask(line.format(hash_of(site.signer.name)), body=body or submission.encode())])

    return Attack(prepare)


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


EO = f"GET /word-lists/{shipped('eo').hash}"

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
    **accounts.ATTACKS,
    **mail.ATTACKS,
    **tournaments.ATTACKS,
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
    "ledger_records": [
        sending(
            lambda scene: [ask(f"GET /ledger/records?games={','.join(scene.finished[:32])}", headers=GZIP)]
        ),
        repeating("GET /ledger/records?games={0.long_game}", headers=GZIP, variant="the longest game"),
    ],
    "ledger_witnesses": [repeating("GET /ledger/witnesses")],
    "witness_key": [repeating("GET //witness/key")],
    "add_checkpoint": [_witnessing("POST //witness/add-checkpoint")],
    "cosigned_checkpoint": [_witnessing("GET //witness/{}/checkpoint")],
    "stamp": [_witnessing("POST //witness/stamp", b"0" * 64)],
}

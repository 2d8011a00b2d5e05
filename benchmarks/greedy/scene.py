"""A site on which the greedy sender has made the largest of everything, and at which others play."""

import asyncio
from collections.abc import Sequence
from functools import partial

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.load.ballast import add_games
from benchmarks.load.generator import request
from benchmarks.load.scripts import Script, played_by, write_script
from events.event import Event, PlayerId
from events.game import DisputeKind, Seat
from events.instant import DAY, Instant, later
from games.actions import MoveAction, SwapAction
from games.arbiters import Grant
from games.commands import OpenDispute
from games.deal import NO_ENTROPY
from games.state import Game
from games.tournament.commands import Command, Enter, Schedule, Start
from games.tournament.decide import decide
from games.tournament.state import Tournament
from projections.stream_kinds import TOURNAMENT
from service.accounts.passwords import hash_password
from service.accounts.players import add_player, issue_token
from service.disputes.feature import Arbitration
from service.ids import new_id
from service.limits import EVENTS
from service.log.texts import storing_text
from service.moderation.role import set_moderator
from service.site import Site
from service.tournaments.feature import Tournaments
from service.tournaments.requests import NewTournament

PASSWORD = "benchmark"
ACCOUNTS = 8  # more than it takes to use up an address's share
CROWD = 256
TABLES = 48  # with moves enough for the longest attack
GAMES_OF_ONE_PAIR = 500  # finished, and as many again in play
STARTABLE = 4


class Account(Struct, frozen=True):
    id: PlayerId
    name: str
    token: str


class Scene(Struct, frozen=True, kw_only=True):
    """The first of `own` organises each tournament. The first two play each game.

    The last is an arbiter, and the one before it a moderator.
    """

    own: list[Account]
    crowd: list[Account]  # also the sender's, to fill tournaments and to be used up
    usual: Script
    longest: Script
    finished: list[str]
    long_game: str  # 1,000 turns, with a dispute about its record
    round_robin: str  # 50 entrants, with all 1,225 games in play
    startable: list[str]  # the same, before the start
    long_tournament: str  # still open, with nearly all the events that it may have
    others_moves: list[list[bytes]]
    others_mes: list[bytes]


async def build(site: Site) -> Scene:
    now, password = site.clock(), await hash_password(PASSWORD)
    own, crowd, others = [await _accounts(site, password, count) for count in (ACCOUNTS, CROWD, 2 * TABLES)]
    script, pair = write_script(0, now), [own[0].id, own[1].id]
    usual = played_by(script.command, pair, now, partial(_as_in, script))
    longest = played_by(script.command, pair, now, _swap)
    finished = await add_games(site, [usual], GAMES_OF_ONE_PAIR, 1, now)
    await add_games(site, [usual], GAMES_OF_ONE_PAIR, 0.1, now)
    [long_game] = await add_games(site, [longest], 1, 1, now)
    await dispute(site, long_game, own[0], "record")
    for game in finished[:200]:
        await dispute(site, game, own[0], "score")
    await Arbitration(site).arbiters.change(Grant(own[-1].id))
    await set_moderator(site.pool, own[-2].id, True)
    for two in zip(crowd[::2], crowd[1::2], strict=True):
        rated = played_by(script.command, [each.id for each in two], now, partial(_as_in, script))
        await add_games(site, [rated], 5, 1, now)
    round_robin, *startable, long_tournament = [
        await open_tournament(site, own[0], crowd[:50]) for _ in range(STARTABLE + 2)
    ]
    await _submit(site, round_robin, [Start(own[0].id)])
    await Tournaments(site).director.advance(round_robin)
    starts = [Schedule(own[0].id, later(now, DAY + second)) for second in range(EVENTS.most - 1000)]
    await _submit(site, long_tournament, starts)
    moves = [await _table(site, script, two) for two in zip(others[::2], others[1::2], strict=True)]
    await site.follower.settle()
    await site.pool.execute("VACUUM ANALYZE")
    return Scene(
        own=own,
        crowd=crowd,
        usual=usual,
        longest=longest,
        finished=finished,
        long_game=long_game,
        round_robin=round_robin,
        startable=startable,
        long_tournament=long_tournament,
        others_moves=moves,
        others_mes=[request("GET", "/me", player.token) for player in others],
    )


async def dispute(site: Site, game: str, player: Account, kind: DisputeKind) -> None:
    async with storing_text(site.pool, "statement", "Look again.", player.id) as statement:
        await site.referee.submit(game, lambda state, at: OpenDispute(Seat(0), kind, None, statement))


async def open_tournament(site: Site, organiser: Account, entrants: Sequence[Account]) -> str:
    stream = new_id()
    terms = NewTournament(name="Everyone", ruleset="vortludo", system="round-robin", together=True)
    await Tournaments(site).organise(stream, organiser.id, terms)
    await _submit(site, stream, [Enter(entrant.id, NO_ENTROPY) for entrant in entrants])
    return stream


async def _submit(site: Site, tournament: str, commands: Sequence[Command]) -> None:
    journal = site.journal(TOURNAMENT)

    def decision(command: Command, state: Tournament, at: Instant) -> list[Event]:
        return decide(state, command, at)

    for command in commands:
        await journal.change(tournament, partial(decision, command), site.clock())


async def _accounts(site: Site, password: str, count: int) -> list[Account]:
    async def account() -> Account:
        player = await add_player(site.pool, new_id(), password)
        return Account(player.id, player.name, await issue_token(site.pool, player.id))

    return await asyncio.gather(*(account() for _ in range(count)))


async def _table(site: Site, script: Script, players: Sequence[Account]) -> list[bytes]:
    """The requests that play a game which has just started."""
    command, now = replace(script.command, creator=players[0].id), site.clock()
    seated = played_by(command, [player.id for player in players], now, partial(_as_in, script))
    [game] = await add_games(site, [seated], 1, 0, now)
    return [
        request("POST", f"/games/{game}/actions", players[seat].token, body) for seat, body in script.moves
    ]


def _as_in(script: Script, game: Game) -> MoveAction:
    action: MoveAction = _read_action(script.moves[game.turn - 1][1])
    return action


def _swap(game: Game) -> MoveAction:
    rack = game.racks[game.to_move or 0]
    return SwapAction(game.turn, tuple(game.kinds[tile].letter for tile in rack))


_read_action = msgspec.json.Decoder(MoveAction).decode

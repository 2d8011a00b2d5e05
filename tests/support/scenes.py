"""One of everything that a route can name, each made when it is first asked for."""

import secrets

from argon2 import PasswordHasher

from dictionaries.shipped import shipped
from games.arbiters import Grant
from service.accounts import players, tokens
from service.accounts.links import new_link
from service.disputes.feature import Arbitration
from service.mail import addresses
from service.moderation.role import set_moderator
from service.tournaments.feature import Tournaments
from service.web.files import read_client
from tests.support.api import PASSWORD, Api, start_game
from tests.support.disputes import dispute, surrendered

NEW_LEAGUE = {"name": "Ligo", "ruleset": "vortludo", "starts": "2026-04-01T10:00:00Z"}
_QUICK_HASH = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


def _once(make):
    async def made(scene):
        if make not in scene.made:
            scene.made[make] = await make(scene)
        return scene.made[make]

    return made


class Scene:
    """`first` creates, organises, is to move and has disputed. `second` is invited, or is the opponent."""

    def __init__(self, server):
        self.server, self.pool, self.made = server, server.site.pool, {}

    async def _signed_in(self, player, name):
        account = {
            "player": {"id": player, "name": name},
            "token": await players.issue_token(self.pool, player),
        }
        return Api(self.server.session, self.server.url, account)

    async def newcomer(self):
        person = await players.add_player(self.pool, await self.free_name(), _QUICK_HASH)
        await addresses.claim(self.pool, person.id, f"{person.name}@example.org")
        return await self._signed_in(person.id, person.name)

    first = _once(lambda scene: scene.newcomer())
    second = _once(lambda scene: scene.newcomer())
    stranger = _once(lambda scene: scene.newcomer())

    async def nobody(self):
        return self.server

    @_once
    async def arbiter(self):
        arbiter = await self.newcomer()
        await Arbitration(self.server.site).arbiters.change(Grant(arbiter.id))
        return arbiter

    @_once
    async def moderator(self):
        moderator = await self.newcomer()
        await set_moderator(self.pool, moderator.id, True)
        return moderator

    @_once
    async def revoked(self):
        """The first player, with a token that worked a moment ago."""
        first = await self.first()
        again = await self._signed_in(first.id, first.name)
        await again.send("DELETE", "/me/tokens/current")
        return again

    @_once
    async def suspended(self):
        player = await self.newcomer()
        await players.set_suspended(self.pool, player.id, True)
        return player

    async def free_name(self):
        return f"p{secrets.token_hex(5)}"

    async def name(self):
        return (await self.first()).name

    async def opponent(self):
        return (await self.second()).name

    @_once
    async def reported(self):
        return (await self.newcomer()).name

    @_once
    async def report(self):
        report = {"about": "name", "player": await self.reported(), "comment": "Rude."}
        return str((await (await self.newcomer()).post("/reports", report))["id"])

    async def _pair(self):
        return [await self.first(), await self.second()]

    @_once
    async def open_game(self):
        terms = {"ruleset": "vortludo", "invited": [await self.opponent()]}
        return (await (await self.first()).post("/games", terms))["id"]

    @_once
    async def table(self):
        table = await start_game(self.server, players=await self._pair())
        if (await table.movers())[0] == 1:
            await table.act(type="pass")
        return table

    async def game(self):
        return (await self.table()).id

    async def turn(self):
        return (await (await self.table()).view())["turn"]

    @_once
    async def ended(self):
        return (await surrendered(self.server, players=await self._pair())).id

    @_once
    async def disputed(self):
        table = await surrendered(self.server, players=await self._pair())
        await dispute(table)
        return table.id

    @_once
    async def banked_game(self):
        return (await start_game(self.server, players=await self._pair(), bank_seconds=60)).id

    @_once
    async def game_with_a_request(self):
        game = await self.banked_game()
        await (await self.first()).post(f"/games/{game}/words", {"word": "zzz"})
        return game

    @_once
    async def message(self):
        path = f"/games/{await self.banked_game()}/messages"
        return str((await (await self.first()).post(path, {"text": "Hello."}))["id"])

    async def _invitation(self, **more):
        terms = {
            "name": "Spring",
            "ruleset": "vortludo",
            "system": "swiss",
            "invited": [await self.opponent()],
        }
        return (await (await self.first()).post("/tournaments", terms | more))["id"]

    async def _tournament(self, *orders, **more):
        tournament = await self._invitation(**more)
        for player in await self._pair():
            await player.post(f"/tournaments/{tournament}/join")
        for verb in orders:
            await (await self.first()).post(
                f"/tournaments/{tournament}/{verb}", {"player": await self.opponent()}
            )
        return tournament

    unanswered_tournament = _once(_invitation)
    open_tournament = _once(_tournament)
    tournament = _once(lambda scene: scene._tournament("start"))
    fair_tournament = _once(lambda scene: scene._tournament("start", round_seconds=86400))
    left_tournament = _once(lambda scene: scene._tournament("start", "remove", format=2))

    async def _league(self):
        first = await self.first()
        league = (await first.post("/leagues", {**NEW_LEAGUE, "invitation_only": True}))["id"]
        await first.post(f"/leagues/{league}/invite", {"invited": [await self.opponent()]})
        for player in await self._pair():
            await player.post(f"/leagues/{league}/join")
        return league

    league = _once(_league)

    @_once
    async def league_under_way(self):
        league = await self._league()
        await (await self.first()).post(f"/leagues/{league}/start", {"season": 1})
        await self.come_to_rest()
        return league

    async def come_to_rest(self):
        """A division's games are created just after its season starts, with no request."""
        await self.server.site.follower.settle()
        await self.server.app[Tournaments].director.poll()

    @_once
    async def token_id(self):
        first = await self.first()
        again = await self._signed_in(first.id, first.name)
        return next(
            each.id for each in await tokens.tokens_of(self.pool, first.id, again.token) if each.current
        )

    async def _link(self, purpose):
        first = await self.first()
        return await new_link(
            self.pool, first.id, purpose, f"{first.name}@example.org", self.server.site.clock()
        )

    async def confirm_link(self):
        return await self._link("confirm")

    async def reset_link(self):
        await self.server.post("/confirm", {"token": await self.confirm_link()})
        return await self._link("reset")

    async def unsubscribe_link(self):
        return await self.pool.fetchval(
            "SELECT unsubscribe FROM addresses WHERE player = $1", (await self.first()).id
        )

    async def word_list(self):
        return shipped("en-triwordz").hash

    async def version(self):
        return read_client().version

"""The site that is being made: its people and their keys, its clock, and what later tests will ask of it."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from dictionaries.dictionary import Dictionary
from dictionaries.graph import WordGraph
from dictionaries.shipped import shipped
from dictionaries.tiles import BLANK
from events.instant import later, moment
from games.rulesets import RULESETS
from service.lexicon import store_dictionary
from service.log.outages import note_up
from tests.released.playing import hurry
from tests.support.api import PASSWORD
from tests.support.cosigning import SmallWitness
from tests.support.mail import PostOffice
from tests.support.push import PushService
from tests.support.servers import Server, SetClock
from tests.support.signing import Key, start_signed_game

READER = "Ĉiĉo"
SHORT = {name: f"short-{rules.profile.dictionary}" for name, rules in RULESETS.items()}
EO = SHORT["vortludo"]
MANY_BLANKS = 100


def once(key):
    """The header by which a repeated request is known."""
    return {"Idempotency-Key": key}


@dataclass
class Scene:
    clock: SetClock
    office: PostOffice
    pushes: PushService
    witness: SmallWitness
    server: Server | None = None  # the one that runs now
    people: dict = field(default_factory=dict)  # by name
    keys: dict = field(default_factory=dict)  # by player's id
    tables: list = field(default_factory=list)
    paths: dict = field(default_factory=dict)  # by the name of whoever reads them

    def __getitem__(self, name):
        return self.people[name].on(self.server)

    def named(self, *names):
        return [self[name] for name in names]

    def read_later(self, *paths, by=READER):
        self.paths.setdefault(by, []).extend(paths)

    def keep(self, table):
        self.tables.append(table)
        self.read_later(table.path, f"{table.path}/turns")
        return table

    def add(self, person):
        self.people[person.name], self.keys[person.id] = person, Key()
        return person

    async def sign_up(self, name):
        return self.add(await self.server.sign_up(name))

    async def erase(self, name):
        await self[name].post("/me/erase", {"password": PASSWORD})
        del self.keys[self.people.pop(name).id]

    async def signed_game(self, ruleset, *names, **terms):
        """Its first seat is locked."""
        players = self.named(*names)
        keys = [self.keys[player.id] for player in players]
        return await start_signed_game(self.server, ruleset, players=players, keys=keys, locked=[0], **terms)

    async def signed(self, name, path, form):
        """The body that signs this exact form, over the stream as it is now."""
        player = self[name]
        return {"signed": self.keys[player.id].signed(await player.get(path), player.id, form)}

    async def join(self, name, path, *, locked=False, **more):
        player = self[name]
        body = self.keys[player.id].joining(await player.get(path), player.id, locked=locked)
        return await player.post(f"{path}/join", body | more)

    async def withdraw(self, name, path):
        await self[name].post(f"{path}/withdraw", await self.signed(name, path, {"type": "withdraw"}))

    def after(self, seconds):
        return later(self.clock(), seconds)

    async def wait(self, seconds):
        """Time passes with the site up."""
        await note_up(self.server.site.pool, self.clock())
        lengthen = "UPDATE uptime SET until = $1 WHERE since = (SELECT max(since) FROM uptime)"
        await self.server.site.pool.execute(lengthen, moment(self.after(seconds)))
        self.clock.advance(seconds)
        await self.hurry()

    async def hurry(self):
        await hurry(self.server)

    async def add_short_dictionaries(self):
        """A database holds each word list that its games use, and the shipped ones are large."""
        for ruleset, name in SHORT.items():
            whole = shipped(RULESETS[ruleset].profile.dictionary)
            words = WordGraph.build(word for word in whole.words if len(word) <= 3)
            tiles = tuple(replace(it, count=MANY_BLANKS) if it.id == BLANK else it for it in whole.tiles)
            await store_dictionary(self.server.site.pool, Dictionary(name, whole.alphabet, tiles, words))

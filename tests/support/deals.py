"""Takes the chance out of a real server's deals, so that a test meets the same tiles in every run."""

from urllib.parse import urlsplit

from msgspec.structs import replace

from tests.support.api import Table

ENTROPY = "07" * 32

SAME_ENTROPY = """{
    const random = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = bytes => (bytes.length === 32 ? bytes.fill(7) : random(bytes));
}"""


def fix_secret(server, deal):
    """Every game that the server creates from now on has the secret of that number."""
    referee = server.site.referee
    create = type(referee).create
    referee.create = lambda stream, command: create(referee, stream, replace(command, secret=f"{deal:064x}"))


async def fix_entropy(page):
    """From its next load, the page joins games with `ENTROPY`."""
    await page.add_init_script(SAME_ENTROPY)


async def dealt_game(server, ruleset, players, deal=0, **terms):
    fix_secret(server, deal)
    created = await players[0].post("/games", {"ruleset": ruleset, "seats": len(players), **terms})
    table = Table(created["id"], players)
    for player in players:
        table.receipts.append((await player.post(f"{table.path}/join", {"entropy": ENTROPY}))["receipt"])
    return table


async def seated_beside(page, creator, guest):
    """The guest joins by the link that the creator's page shows."""
    link = urlsplit(await page.get_by_label("Invitation link").input_value())
    table = Table(link.path.rpartition("/")[2], [creator, guest])
    await guest.post(f"{table.path}/join", {"entropy": ENTROPY, "link": link.fragment.removeprefix("join=")})
    return table

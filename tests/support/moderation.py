"""Appoints moderators for tests, and acts as one."""

from urllib.parse import quote

from service.moderation.role import set_moderator
from tests.support.api import PASSWORD


async def appoint_moderator(server, name):
    moderator = await server.sign_up(name)
    await set_moderator(server.site.pool, moderator.id, True)
    return moderator


def act(moderator, measure, target, reason="See the report.", **more):
    """Gives the answer, whatever it is. `target` is a name or an id."""
    body = {"reason": reason, **({"password": PASSWORD} if measure == "reset-link" else {}), **more}
    return moderator.send("POST", f"/moderation/players/{quote(target, safe='')}/{measure}", body)


async def logged(moderator, **query):
    """Who did what to whom and why, oldest first."""
    entries = (await moderator.get("/moderation/log", params=query))["entries"]
    return [
        (_name(entry["moderator"]), entry["act"], _name(entry["target"]), entry["reason"])
        for entry in reversed(entries)
    ]


async def told(player):
    """Each act of moderation in the player's inbox, with its reason, oldest first."""
    notices = (await player.get("/me/notices?kinds=all"))["notices"]
    return [(each["act"], each.get("reason")) for each in reversed(notices) if each["kind"] == "moderation"]


async def everything_stored(server):
    """Every row of every table, as one text."""
    db = server.site.pool
    tables = await db.fetch("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    return repr([tuple(row) for [table] in tables for row in await db.fetch(f"TABLE {table}")])


def _name(person):
    return person and person["name"]

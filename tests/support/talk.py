"""Writes and reads messages and announcements. `where` is a table, a tournament or a league."""


def talk_path(where):
    return f"{where.path}/{'messages' if where.path.startswith('/games') else 'announcements'}"


def send(player, where, text, key=None):
    """Gives the answer, whatever it is."""
    return player.send("POST", talk_path(where), {"text": text}, headers=key and {"Idempotency-Key": key})


async def write(player, where, text):
    """Gives the message's id."""
    return (await send(player, where, text)).ok()["id"]


async def texts(player, where):
    """Oldest first."""
    return [each["text"] for each in reversed((await player.get(talk_path(where)))["messages"])]


async def unread(player, where):
    return (await player.get(talk_path(where)))["unread"]


async def talk_notices(player):
    inbox = await player.get("/me/notices?kinds=all")
    return [each for each in inbox["notices"] if each["kind"] in ("message", "announcement")]

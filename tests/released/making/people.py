"""Accounts and all that is no event: mail, pushes, talk, blocks, reports and moderation."""

from events.instant import DAY
from service.mail.feature import Mail
from service.moderation.role import set_moderator
from tests.released.making.scene import READER
from tests.support.moderation import act
from tests.support.push import push_round
from tests.support.talk import write

NAMES = "Bo", "Cy", "Do", "Eva", "Organiser", "Deputy", "Moderator", "Spammer"


async def sign_everyone_up(scene):
    scene.add(await scene.office.subscriber(scene.server, READER, "cxicxo@example.org"))
    for name in NAMES:
        await scene.sign_up(name)
    await set_moderator(scene.server.site.pool, scene["Moderator"].id, True)


async def talk_and_moderate(scene, table):
    """The table has the reader, Bo and Cy."""
    reader, bo, cy, moderator = scene.named(READER, "Bo", "Cy", "Moderator")
    await write(reader, table, "Saluton!")
    rude = await write(cy, table, "Vi ludas aĉe.")
    await bo.post("/me/blocks/Cy")
    await write(cy, table, "Pardonu.")
    await reader.post(f"{table.path}/messages/read", {"through": rude})
    await bo.post(f"{table.path}/messages/mute")

    await reader.post("/reports", {"about": "message", "message": rude, "comment": "Unkind."})
    await bo.post("/reports", {"about": "name", "player": "Spammer", "comment": "An advertisement."})
    report = (await moderator.get("/reports"))["reports"][0]
    await moderator.post(f"/reports/{report['id']}/close", {"outcome": "dismissed", "reason": "It may stay."})
    await scene.server.sign_up("Rude name")
    (await act(moderator, "rename", "Rude name", name="Kind name")).ok()
    (await act(moderator, "mute", "Kind name")).ok()
    (await act(moderator, "reset-link", "Kind name")).ok()
    await moderator.post("/moderation/invitations", {"reason": "For the club.", "uses": 5})

    for player in reader, bo:
        scene.read_later(f"{table.path}/messages", "/me/blocks", by=player.name)
    scene.read_later("/reports", "/moderation/log", "/moderation/invitations", by="Moderator")


async def choose_settings(scene):
    """Gives the reader's device."""
    reader = scene[READER]
    (await reader.send("PUT", "/me/language", {"language": "eo", "time_zone": "Europe/Warsaw"})).ok()
    (await reader.send("PUT", "/me/away", {"until": scene.after(3 * DAY)})).ok()
    await reader.post("/me/notices/read?kinds=all", {})
    scene.read_later("/me", "/me/mail", "/me/language", "/me/tokens", "/me/notices?kinds=all")
    scene.read_later(f"/away?players={reader.id}", "/players/Bo/keys", "/games")
    return await scene.pushes.subscribe(reader)


async def send_news(scene):
    await scene.server.app[Mail].sender.send_due()
    await push_round(scene.server)

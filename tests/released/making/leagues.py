"""A league in its second season, whose word list was amended after the first, and one that is closed."""

from events.instant import DAY, HOUR
from tests.released.making.scene import EO, READER
from tests.released.making.tournaments import finish_round
from tests.support.commands import run_beside
from tests.support.disputes import dispute

MEMBERS = READER, "Bo", "Cy", "Do"
SEASON = 7 * DAY


async def found(scene, by, **terms):
    body = {"name": "Ligo", "ruleset": "vortludo", "dictionary": EO, "starts": scene.after(DAY), **terms}
    path = f"/leagues/{(await scene[by].post('/leagues', body))['id']}"
    scene.read_later(path)
    return path


async def closed_league(scene):
    """Both its organisers are erased, an arbiter names another, and that one closes it."""
    for name in "Secretary", "Treasurer", "Leaver":
        await scene.sign_up(name)
    path = await found(scene, "Secretary", co_organisers=["Treasurer"])
    for name in "Leaver", "Eva":
        await scene.join(name, path)
    for name in "Leaver", "Secretary", "Treasurer":
        await scene.erase(name)
    await scene["Arbiter"].post(f"{path}/organisers", {"hand_to": "Organiser"})
    await scene["Organiser"].post(f"{path}/close")


async def league_in_mid_season(scene, folder):
    organiser = scene["Organiser"]
    terms = {"division_size": 2, "promoted": 1, "season_seconds": SEASON, "break_seconds": HOUR}
    path = await found(scene, "Organiser", invitation_only=True, description="Por ĉiuj.", **terms)
    await organiser.post(f"{path}/organisers", {"add": ["Deputy"]})
    for description in "", "Por membroj.":
        await organiser.post(f"{path}/describe", {"description": description})
    await scene.wait(DAY)  # Nobody has signed up, so the season is put off.
    await organiser.post(f"{path}/schedule", {"starts": scene.after(DAY), "ends": scene.after(DAY + SEASON)})
    await organiser.post(f"{path}/invite", {"invited": [*MEMBERS, "Eva", "Former arbiter"]})
    for name in *MEMBERS, "Eva", "Former arbiter":
        await scene.join(name, path, locked=name == READER)
    await scene.withdraw("Eva", path)
    await organiser.post(f"{path}/remove", {"player": "Former arbiter"})
    await organiser.post(f"{path}/order", {"players": ["Do", "Cy"]})
    await organiser.post(f"{path}/start", {"season": 1})
    await scene.hurry()

    top, bottom = (
        f"/tournaments/{it['tournament']}" for it in (await organiser.get(f"{path}/seasons/1"))["divisions"]
    )
    [table] = await finish_round(scene, top)
    ruled, _ = await dispute(table, "record")
    await scene["Arbiter"].post(f"{ruled}/ruling", {"outcome": "void", "reason": "Played by a cousin."})
    await finish_round(scene, bottom)
    await organiser.post(f"{bottom}/disqualify", {"player": "Bo", "reason": "Had help."})

    await amend_words(scene.server.site.settings, folder)
    for name in READER, "Cy", "Do", "Eva":
        await scene.join(name, path, locked=name == READER)
    await scene.wait(SEASON + HOUR)
    await organiser.post(f"{path}/announcements", {"text": "Jen la dua sezono."})
    scene.read_later(*(f"{path}/{part}" for part in ("seasons/1", "seasons/2", "me", "announcements")))
    scene.read_later(top, bottom, "/leagues", f"/dictionaries/{EO}/amendments")
    return path


async def amend_words(settings, folder):
    (folder / "added").write_text("ĝuz\tmade-up word\n", "utf-8")
    (folder / "removed").write_text("kaj\n", "utf-8")
    storage = "--database-url", settings.database_url, "--key-file", settings.key_file
    changes = "--add", folder / "added", "--remove", folder / "removed", "--reason", "By a vote."
    amended = await run_beside("words", "amend", EO, *changes, *storage)
    assert amended.exit_code == 0, amended.output

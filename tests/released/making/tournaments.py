"""Tournaments of each system and format, and all that organisers, entrants and time can do to one."""

from events.instant import DAY, HOUR, MINUTE
from tests.released.making.scene import EO, READER, once
from tests.released.playing import tables_in_play


async def organise(scene, system, *entrants, by="Organiser", **terms):
    body = {"name": "Printempo", "ruleset": "vortludo", "dictionary": EO, "system": system, **terms}
    path = f"/tournaments/{(await scene[by].post('/tournaments', body))['id']}"
    for name in entrants:
        await scene[name].post(f"{path}/join", {})
    scene.read_later(path)
    return path


async def start(scene, path, by="Organiser"):
    await scene[by].post(f"{path}/start")
    await scene.hurry()


async def in_play(scene, path):
    return await tables_in_play(scene.server, scene.people, scene.keys, tournament=path.rpartition("/")[2])


async def finish_round(scene, path):
    """Gives the games, each of which its second seat has given up."""
    tables = await in_play(scene, path)
    for table in tables:
        await table.surrender(1)
    await scene.hurry()
    return tables


async def plain_tournaments(scene):
    together = await organise(scene, "round-robin", "Bo", "Cy", "Do", together=True)
    await start(scene, together)
    await finish_round(scene, together)

    twice = await organise(scene, "round-robin", "Bo", "Cy", cycles=2, rated=False)
    await start(scene, twice)
    await scene["Cy"].post(f"{twice}/withdraw", {})
    await scene.hurry()

    await scene["Organiser"].post(f"{await organise(scene, 'swiss')}/cancel")
    await organise(scene, "swiss", "Bo", starts=scene.after(HOUR))
    await scene.wait(HOUR)


async def eventful_swiss(scene):
    organiser, deputy = scene.named("Organiser", "Deputy")
    terms = {
        "rounds": 2,
        "invitation_only": True,
        "invited": [READER, "Bo", "Cy", "Do", "Eva", "Spammer"],
        "co_organisers": ["Deputy"],
        "description": "Ĉiuj bonvenas.",
        "firsts": "balanced",
        "forfeit_spread": 50,
        "move_seconds": 5 * DAY,
        "bank_seconds": HOUR,
        "rate_unplayed": False,
        "round_seconds": DAY,
        "ends": scene.after(10 * DAY),
    }
    path = await organise(scene, "swiss", "Bo", "Eva", "Spammer", **terms)
    for name in READER, "Cy", "Do":
        await scene.join(name, path, locked=True)
    await deputy.post(f"{path}/remove", {"player": "Eva"})
    await deputy.post(f"{path}/invite", {"invited": ["Former arbiter"]})
    await scene["Former arbiter"].post(f"{path}/decline")
    for description in "", "Nur por membroj.":
        await organiser.post(f"{path}/describe", {"description": description})
    await organiser.post(f"{path}/organisers", {"add": ["Moderator"]})
    for starts in scene.after(DAY), None, scene.after(HOUR):
        await deputy.post(f"{path}/schedule", {"starts": starts})
    await scene["Moderator"].post("/moderation/players/Spammer/suspend", {"reason": "Advertising."})
    await scene.wait(HOUR)

    await organiser.post(f"{path}/announcements", {"text": "Bonan ludon!"})
    await organiser.post(f"{path}/time", {"player": "Bo", "seconds": HOUR}, headers=once("a grant"))
    await organiser.post(f"{path}/postpone", {"seconds": MINUTE}, headers=once("a postponement"))
    await organiser.post(f"{path}/extend", {"seconds": HOUR, "reason": "A holiday."})
    await organiser.post(f"{path}/invite", {"invited": ["Eva"]})
    await scene.join("Eva", path)
    await scene.withdraw("Do", path)  # The server cannot surrender for a locked seat.
    await organiser.post(f"{path}/forfeit", {"player": "Do"})
    await finish_round(scene, path)

    for table in await in_play(scene, path):
        await table.play(1)
    await scene.wait(DAY + HOUR)  # Time decides the last round, and its games run on.
    await finish_round(scene, path)
    await organiser.post(f"{path}/disqualify", {"player": "Cy", "reason": "Had help."})
    scene.read_later(f"{path}/announcements", f"{path}/declines")
    return path


async def orphaned_tournament(scene):
    """Both its organisers are erased, and an arbiter names another."""
    for name in "Founder", "Heir":
        await scene.sign_up(name)
    path = await organise(scene, "round-robin", "Do", "Eva", by="Founder", co_organisers=["Heir"])
    await start(scene, path, "Founder")
    for name in "Founder", "Heir":
        await scene.erase(name)
    await scene["Arbiter"].post(f"{path}/organisers", {"hand_to": "Organiser"})
    await finish_round(scene, path)


async def running_tournaments(scene):
    """One is in its second round, one is open, and one has a limit within the hour."""
    swiss = await organise(scene, "swiss", "Cy", "Do", "Eva", rounds=2)
    await start(scene, swiss)
    await finish_round(scene, swiss)
    await scene.join("Bo", await organise(scene, "swiss", format=2), locked=True)
    timed = await organise(scene, "round-robin", "Eva", ends=scene.after(HOUR))
    await scene.join("Do", timed, locked=True)
    await start(scene, timed)
    scene.read_later("/tournaments")

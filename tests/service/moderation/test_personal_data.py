"""What the log gives to an export, and keeps after an erasure."""

from service.moderation.log import note
from tests.support.api import PASSWORD
from tests.support.moderation import act, appoint_moderator, everything_stored, logged


async def test_an_erased_player_leaves_entries_with_no_name_and_no_reason(server, mia, operator, clock):
    ana = await server.sign_up("Kanajlo")
    (await act(mia, "rename", "Kanajlo", "Kanajlo is rude.", name="Anastazja")).ok()
    await note(server.site.pool, clock(), mia.id, "report_closed", ana.id, "Bo reported Anastazja.")
    data = await ana.get("/me/export")
    assert (data["moderator"], data["acts_as_moderator"]) == (False, [])
    assert data["acts_on_me"] == [
        {
            "at": clock(),
            "by": "moderator",
            "act": "renamed",
            "reason": "Kanajlo is rude.",
            "old_name": "Kanajlo",
            "new_name": "Anastazja",
        }
    ]

    await operator("erase", "Anastazja", "--yes", "--reason", "ANASTAZJA (once kanajlo) wrote to ask.")
    await note(server.site.pool, clock(), mia.id, "report_closed", ana.id, "Anastazja has gone.")
    assert await logged(mia) == [
        ("Mia", "renamed", "(erased)", None),
        ("Mia", "report_closed", "(erased)", None),
        (None, "erased", "(erased)", "(erased) (once (erased)) wrote to ask."),
        ("Mia", "report_closed", "(erased)", None),
    ]
    stored = (await everything_stored(server)).lower()
    assert not [name for name in ("kanajlo", "anastazja") if name in stored]


async def test_an_erased_moderators_acts_stand_and_are_not_taken_for_the_operators(server, mia):
    maks = await appoint_moderator(server, "Maksimiliano")
    ana = await server.sign_up("Ana")
    (await act(maks, "suspend", "Ana", "Spam.")).ok()
    data = await maks.get("/me/export")
    assert data["moderator"]
    assert [each["reason"] for each in data["acts_as_moderator"]] == ["Spam."]
    await maks.post("/moderation/invitations", {"reason": "My cousin."})
    await maks.post("/me/erase", {"password": PASSWORD})
    assert await logged(mia) == [
        ("(erased)", "suspended", "Ana", "Spam."),
        ("(erased)", "invited", None, None),
    ]
    assert (await ana.send("GET", "/me")).json["facts"] == {"reason": "Spam."}
    assert (await mia.get("/moderation/players/Ana"))["suspended"]

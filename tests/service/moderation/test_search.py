"""Finding and listing players."""

from tests.support.moderation import act


async def found(moderator, **query):
    """Follows every page, with two players to each."""
    names, after = [], ""
    while after is not None:
        page = await moderator.get("/moderation/players", params={**query, "limit": 2, "after": after})
        names += [each["player"]["name"] for each in page["players"]]
        after = page["next"]
    return names


async def test_a_part_of_a_name_finds_it_however_it_is_typed(server, mia):
    names = ["Ana", "Diana", "Ĉiĉo", "Łukasz Weiß", "100%", "a_b", "Алёна", "Linux", "Anaïs"]
    for name in names:
        await server.sign_up(name)
    for typed, expected in {
        " ANA ": ["Ana", "Anaïs", "Diana"],
        "anä": ["Anaïs", "Diana", "Ana"],
        "cico": ["Ĉiĉo"],
        "C\u0302I": ["Ĉiĉo"],
        "cxicxo": ["Ĉiĉo"],
        "inux": ["Linux"],
        "lukasz  weiss": ["Łukasz Weiß"],
        "ЛЕН": ["Алёна"],
        "%": ["100%"],
        "_": ["a_b"],
        "\\": [],
        "": [*reversed(names), "Mia"],
    }.items():
        assert await found(mia, name=typed) == expected, typed

    for name in "Diana", "Ĉiĉo":
        (await act(mia, "suspend", name)).ok()
    assert await found(mia, only="suspended") == ["Ĉiĉo", "Diana"]
    assert await found(mia, only="suspended", name="an") == ["Diana"]
    assert await found(mia, only="moderators") == ["Mia"]
    await server.site.pool.execute("UPDATE players SET joined = now()")
    assert sorted(await found(mia)) == sorted([*names, "Mia"])

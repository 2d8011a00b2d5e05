"""The GCG button saves the form that other programs read."""

from tests.support.browser import IN_BROWSER, button
from tests.support.commands import run
from tests.support.deals import dealt_game
from tests.support.downloads import downloaded

pytestmark = IN_BROWSER


async def test_the_button_saves_the_tournament_convention(web, visitors, tmp_path):
    players = [await web.sign_up("Ĉiĉo"), await web.sign_up("Ŝiŝo")]
    table = await dealt_game(web, "classic", players)
    await table.play(2)
    await table.surrender(0)
    page = await visitors.arrive(table.path, players[0])
    saved = await downloaded(button(page.locator(".offer"), "GCG"), tmp_path)
    text = saved.read_text("utf-8")
    assert text == await web.get(f"{table.path}/record.gcg?ending=doubled")
    assert [line.split()[0] for line in text.splitlines()[-2:]] == ["#note", "#rack1"]
    assert run("rescore", saved).exit_code == 0

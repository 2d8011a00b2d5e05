"""The language of a player's mail and pushes."""

from projections.view import Person
from service.http.routing import Routes
from service.notices.feature import Notices
from service.notices.languages import ChosenLanguage

ROUTES = Routes("Notices")


@ROUTES.get("/me/language")
async def get_language(notices: Notices, player: Person) -> ChosenLanguage:
    """The language and time zone of my mail and pushes."""
    return await notices.language(player.id)


@ROUTES.route("PUT", "/me/language", status=204)
async def choose_language(notices: Notices, player: Person, body: ChosenLanguage) -> None:
    """Choose the language and time zone of my mail and pushes."""
    await notices.choose_language(player.id, body)

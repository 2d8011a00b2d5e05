"""The pictures that previews of links name, each under the address of its page."""

from aiohttp import web

from service.http.pictures import PICTURES, InLanguage, picture_response
from service.http.routes.board_picture import PictureAt, board_picture
from service.http.routing import Routes
from service.sharing.feature import Sharing
from service.sharing.previews import site_picture

ROUTES = Routes("Pictures", prefix="", documented=False)


@ROUTES.get("/vortejo.png", rate=PICTURES)
async def picture_of_site(sharing: Sharing, request: web.Request, query: InLanguage) -> web.Response:
    return await picture_response(sharing.studio, request, site_picture(query.language))


@ROUTES.get("/games/{game}/board.png", rate=PICTURES)
async def picture_of_game(
    sharing: Sharing, request: web.Request, game: str, query: PictureAt
) -> web.Response:
    return await board_picture(sharing, request, game, query)


@ROUTES.get("/players/{name}/ratings.png", rate=PICTURES)
async def picture_of_player(
    sharing: Sharing, request: web.Request, name: str, query: InLanguage
) -> web.Response:
    table = await sharing.tables.player(name, query.language)
    return await picture_response(sharing.studio, request, table.picture)


@ROUTES.get("/tournaments/{tournament}/standings.png", rate=PICTURES)
async def picture_of_tournament(
    sharing: Sharing, request: web.Request, tournament: str, query: InLanguage
) -> web.Response:
    table = await sharing.tables.tournament(tournament, query.language)
    return await picture_response(sharing.studio, request, table.picture)


@ROUTES.get("/leagues/{league}/standings.png", rate=PICTURES)
async def picture_of_league(
    sharing: Sharing, request: web.Request, league: str, query: InLanguage
) -> web.Response:
    table = await sharing.tables.league(league, None, query.language)
    return await picture_response(sharing.studio, request, table.picture)


@ROUTES.get("/leagues/{league}/{season}/standings.png", rate=PICTURES)
async def picture_of_season(
    sharing: Sharing, request: web.Request, league: str, season: int, query: InLanguage
) -> web.Response:
    table = await sharing.tables.league(league, season, query.language)
    return await picture_response(sharing.studio, request, table.picture)

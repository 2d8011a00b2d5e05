"""Erases a person. Events hold only an id and salted hashes, so every chain stays as it was."""

from contextlib import suppress

from events.event import PlayerId
from games.actions import SurrenderAction
from games.refusals import Refusal
from games.tournament.commands import CallOff, Withdraw
from projections.models import lobby, notices, tournaments
from service.site import Site
from service.tournaments.desk import Desk


async def erase(site: Site, player: PlayerId) -> None:
    """The account goes first, so that it can begin nothing new. If the rest is cut short, deadlines do it."""
    async with site.pool.acquire() as connection, connection.transaction():
        # A rebuild of the inboxes and this deletion would each wait for the other's rows.
        await connection.execute(
            "SELECT pg_advisory_xact_lock_shared(hashtext('read model'), hashtext($1))", notices.MODEL.name
        )
        await connection.execute("DELETE FROM players WHERE id = $1", player)  # Foreign keys take the rest.
    site.directory.forget()
    await site.follower.settle()
    await _leave_tournaments(site, player)
    await _leave_games(site, player)


async def _leave_tournaments(site: Site, player: PlayerId) -> None:
    """One that has started runs on without its organiser. One that has not might wait for them for ever."""
    desk = Desk(site)
    for status in "open", "playing":
        found = await tournaments.page(site.pool, status=status, player=player, before=None, limit=2**31)
        for _, stream, tournament in found:
            with suppress(Refusal):
                if status == "open" and tournament.terms.organiser == player:
                    await desk.submit(stream, CallOff(player))
                elif player in tournament.active:
                    await desk.submit(stream, Withdraw(player))


async def _leave_games(site: Site, player: PlayerId) -> None:
    """So that nobody waits two days for a move that will not come."""
    for game in await lobby.unfinished(site.pool, player):
        with suppress(Refusal):
            if game.status == "open" and game.creator == player:
                await site.referee.cancel(game.id, player)
            elif game.status == "playing" and player in game.players:
                await site.referee.act(game.id, player, SurrenderAction())

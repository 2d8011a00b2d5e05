"""Makes each sender's requests take turns, so that a flood waits behind itself and delays nobody else."""

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from service.bills import Bill
from service.http.problems import problem
from service.http.requests import TokenNeeded, read_token
from service.http.routing import address_of
from service.limits import LARGEST_BODY, QUEUE_SECONDS, Quota, TooMany
from service.people.directory import Directory
from service.shares import Share, Shares

# A share holds on an idle server too: work that has begun cannot be put aside for someone who comes later.
SENDER = Share(part=0.15, burst=0.4, abreast=4)
# Accounts are easy to make. This leaves a club as much again as any one of its senders can take.
ADDRESS = Share(part=0.3, burst=0.8, abreast=16)
# For each address on each route, whatever its shares. So a move or a page does not wait for others' reads.
SPARE = Share(part=0.002, burst=0.15, abreast=1)
SPARE_DEPOSIT_SECONDS = 0.025
WAITING = Quota("waiting requests from one address", 2500)
KEPT_PLACES = 8  # for each sender on each route, so that nobody can fill the queue and shut the others out
BYTES_A_PLACE = 8 * 1024  # A larger request takes several places in the queue, and pays a fee for each.
MOST_READ_AHEAD = 512 * 1024  # of a body that is too large, before aiohttp stops reading it
FEE_SECONDS = 0.0003  # for what is done outside a request's task, such as reading it from its socket
# A request's cost is known only afterwards, so it leaves this much until its turn ends. The more of its
# share a sender has used, the fewer requests it can so have under way, and in the end only one.
DEPOSIT_SECONDS = 0.15


def taking_turns(directory: Directory) -> Middleware:
    """It goes around all else, since a request that is refused takes time too."""
    senders, addresses, spares = Shares(SENDER), Shares(ADDRESS), Shares(SPARE)
    waiting: Counter[Hashable] = Counter()

    @web.middleware
    async def in_turn(request: web.Request, handler: Handler) -> web.StreamResponse:
        address, route, places = address_of(request), request.match_info.route.resource, _places_for(request)
        sender = _player_of(directory, request) or address
        if waiting[address] + places > WAITING.most and waiting[sender, route] + places > KEPT_PLACES:
            return _no_room()
        payers = (senders, sender), (addresses, address)
        with ExitStack() as turn:
            turn.enter_context(_counted(waiting, address, places))
            turn.enter_context(_counted(waiting, (sender, route), places))
            for shares, holder in payers:
                lane = shares.lane(holder, route)
                await lane.acquire()
                turn.callback(lane.release)
            bill = Bill(payers, end_turn=turn.close)
            bill.charge(places * FEE_SECONDS)
            if _is_abandoned(request):
                return web.Response()
            if spares.has_left(spare := f"{address} {id(route)}"):
                turn.enter_context(_also_paid_from(spares, spare, bill))
            else:
                await bill.rest()
            bill.charge(DEPOSIT_SECONDS)
            turn.callback(bill.charge, -DEPOSIT_SECONDS)
            return await bill.run(_answer(request, handler))

    return in_turn


@contextmanager
def _also_paid_from(spares: Shares, spare: str, bill: Bill) -> Iterator[None]:
    spares.charge(spare, SPARE_DEPOSIT_SECONDS)
    try:
        yield
    finally:
        spares.charge(spare, bill.total - SPARE_DEPOSIT_SECONDS)


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Sending is part of the turn, so a sender who reads nothing keeps only a few answers in memory."""
    response = await handler(request)
    if not response.prepared:
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write_eof()
        if isinstance(response, web.Response):
            response.body = None  # aiohttp keeps a connection's last answer until its next request.
    return response


def _places_for(request: web.Request) -> int:
    """By the memory that it may hold while it waits."""
    body = (request.content_length or LARGEST_BODY) if request.body_exists else 0
    head = len(request.raw_path) + sum(len(name) + len(value) for name, value in request.raw_headers)
    return 1 + (head + min(body, MOST_READ_AHEAD)) // BYTES_A_PLACE


@contextmanager
def _counted(waiting: Counter[Hashable], whose: Hashable, places: int) -> Iterator[None]:
    waiting[whose] += places
    try:
        yield
    finally:
        waiting[whose] -= places
        if not waiting[whose]:
            del waiting[whose]


def _player_of(directory: Directory, request: web.Request) -> str | None:
    """A token that we have yet to look up goes by its address, since looking it up is work."""
    with suppress(TokenNeeded):
        if (token := read_token(request)) and (player := directory.remembered(token)):
            return player.id
    return None


def _is_abandoned(request: web.Request) -> bool:
    """A change is still made when its sender has gone, but nobody would read an answer."""
    return request.transport is None and request.method in ("GET", "HEAD")


def _no_room() -> web.Response:
    response = problem(TooMany(what=WAITING.what, most=WAITING.most, seconds=QUEUE_SECONDS))
    response.force_close()
    return response

"""Counts the moves that a server answers, and how long each took."""

import time
from bisect import bisect_left

from aiohttp import web
from aiohttp.typedefs import Handler

from games.refusals import Refusal
from service.counters import BOUNDS, Cell, Counters
from service.log.journal import UnknownStream


def timing_moves(counters: Counters, handler: Handler) -> Handler:
    own, seconds, now = counters.own, int(Cell.MOVE_SECONDS), time.perf_counter

    async def timed(request: web.Request) -> web.StreamResponse:
        began = now()
        try:
            response = await handler(request)
        except Exception as error:
            refused = isinstance(error, Refusal | UnknownStream)
            own[Cell.MOVES_REFUSED if refused else Cell.MOVES_FAILED] += 1
            raise
        took = now() - began
        own[bisect_left(BOUNDS, took)] += 1
        own[seconds] += took
        return response

    return timed

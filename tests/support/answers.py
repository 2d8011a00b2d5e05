"""Gives a page other answers than its server would, and other memories than it has."""

import json
import re


def answering(document):
    return lambda route: route.fulfill(json=document)


def failing(route):
    return route.fulfill(status=503, json={"status": 503, "code": "busy", "detail": "Try later."})


def hanging(route):
    """Leaves the request open."""


def api(path):
    """Matches requests for this path, with any query."""
    return re.compile(rf"/api/v1{re.escape(path)}(\?.*)?$")


async def store(page, name, value):
    await page.evaluate(
        "([name, text]) => localStorage.setItem(name, text)", [f"vortejo.{name}", json.dumps(value)]
    )

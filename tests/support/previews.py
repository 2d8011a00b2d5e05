"""Reads a page as a site that previews links does."""

import io
from html.parser import HTMLParser

from PIL import Image


class _Head(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags = {}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "meta" and (name := given.get("property") or given.get("name")):
            self.tags[name] = given["content"]

    def handle_data(self, text):
        if self.lasttag == "title":
            self.tags.setdefault("title", text)


def fetch(server, path, **headers):
    return server.send("GET", path, root="", headers=headers)


async def preview(server, path, **headers):
    head = _Head()
    head.feed((await fetch(server, path, **headers)).ok())
    return head.tags


async def png(server, address):
    answer = await fetch(server, address.removeprefix(server.url))
    assert (answer.status, answer.headers["Content-Type"]) == (200, "image/png"), answer.body
    return answer.body


async def picture(server, address):
    return Image.open(io.BytesIO(await png(server, address)))

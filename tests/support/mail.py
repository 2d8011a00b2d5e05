"""A real SMTP server on loopback, and a Vortejo server that sends through it."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP

from service.mail.feature import Mail
from tests.support.api import PASSWORD

PUBLIC_URL = "https://vortejo.example"
ANA, BORIS = "ana@example.org", "boris@example.org"
OPPONENT = {ANA: "Boris", BORIS: "Ana"}
YOUR_TURN = {to: f"It is your turn against {name}" for to, name in OPPONENT.items()}


class PostOffice:
    """Its port is bound from the start, but it refuses connections until it is opened."""

    def __init__(self, port):
        self.port = port
        self.url = "smtp://{}:{}".format(*port.getsockname())
        self.settings = {
            "smtp_url": self.url,
            "mail_from": "Ĉefo <club@example.org>",
            "public_url": PUBLIC_URL,
        }
        self.received = []  # envelopes, including those that were then refused
        self.sender_answers = []
        self.data_answers = []
        self.refused = {}
        self.listener = None

    async def open(self, ssl=None, **options):
        self.listener = await asyncio.get_running_loop().create_server(
            lambda: SMTP(self, hostname="localhost", **options), sock=self.port, ssl=ssl
        )

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.sender_answers.pop(0) if self.sender_answers else "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refused.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.received.append(envelope)
        return self.data_answers.pop(0) if self.data_answers else "250 OK"

    async def collect(self, *servers):
        """What has come since the last time, once these servers have each made a round."""
        for server in servers:
            await server.site.follower.settle()
        await asyncio.gather(*(server.app[Mail].sender.send_due() for server in servers))
        received, self.received = self.received, []
        return [message_from_bytes(envelope.content, policy=policy.default) for envelope in received]

    async def subscriber(self, server, name, address):
        player = await server.sign_up(name)
        await player.post("/me/mail", {"address": address, "password": PASSWORD})
        [mail] = await self.collect(server)
        await server.post("/confirm", {"token": link_token(mail, "confirm")})
        return player


@asynccontextmanager
async def post_office(host="127.0.0.1"):
    with socket.socket() as port:
        port.bind((host, 0))
        office = PostOffice(port)
        try:
            yield office
        finally:  # Or the loop goes on watching the port's number, and the next socket to get it hangs.
            if office.listener:
                office.listener.close()


def invite(host, guest):
    return host.post("/games", {"ruleset": "vortludo", "invited": [guest.name]})


def link_token(mail, page):
    return re.search(rf"{PUBLIC_URL}/{page}#(\w+)", mail.get_content())[1]


def subjects(mails):
    return sorted((mail["To"], mail["Subject"].partition(" (")[0]) for mail in mails)

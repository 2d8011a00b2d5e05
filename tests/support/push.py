"""A push service on loopback, whose devices read each push with libraries that are not ours."""

import asyncio
import json
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import asynccontextmanager
from dataclasses import dataclass

import http_ece
import jwt
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from service.push.feature import Push


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


@dataclass
class Pushed:
    headers: dict
    text: str
    site_key: str
    claims: dict

    @property
    def payload(self):
        return json.loads(self.text)


class Device:
    def __init__(self, origin, site_key):
        self.origin = origin
        self.site_key = site_key  # that a browser gave when it subscribed
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.secret = secrets.token_bytes(16)
        self.path = f"/push/{secrets.token_hex(8)}"
        self.requests = []  # including those that were then refused
        self.answers = []
        self.awake = asyncio.Event()
        self.awake.set()

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self.secret)}
        return {"endpoint": self.origin + self.path, "expirationTime": None, "keys": keys}

    def take(self):
        """What has come since the last time."""
        requests, self.requests = self.requests, []
        return [self._read(*request) for request in requests]

    def bodies(self):
        return [pushed.payload["body"] for pushed in self.take()]

    def _read(self, headers, body):
        token, site_key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
        key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(site_key))
        # A test's clock is not the real one, so `exp` is left to the test.
        claims = jwt.decode(token, key, ["ES256"], {"verify_exp": False}, audience=self.origin)
        assert len(body) <= 4096
        version = headers["Content-Encoding"]
        text = http_ece.decrypt(body, private_key=self.key, auth_secret=self.secret, version=version)
        return Pushed(headers, text.decode(), site_key, claims)


class PushService:
    def __init__(self):
        self.origin = None
        self.devices = {}

    @property
    def settings(self):
        return {"trusted_push_services": (self.origin,)}

    def device(self, site_key=None):
        device = Device(self.origin, site_key)
        self.devices[device.path] = device
        return device

    async def subscribe(self, player, headers=None, **more):
        device = self.device()
        (await player.send("PUT", "/me/push", {**device.subscription, **more}, headers=headers)).ok()
        return device

    async def handle(self, request):
        device = self.devices[request.path]
        device.requests.append((request.headers, await request.read()))
        await device.awake.wait()
        return device.answers.pop(0) if device.answers else web.Response(status=201)


@asynccontextmanager
async def push_service():
    service = PushService()
    async with RawTestServer(service.handle) as server:
        service.origin = str(server.make_url("").origin())
        yield service


async def push_round(*servers):
    """Each server sends all that is due, and has its answers."""
    senders = [server.app[Push].sender for server in servers]
    for server in servers:
        await server.site.follower.settle()
    quiet = 0
    while quiet < 2:  # A round of a server's own may have held a subscription during the first.
        await asyncio.gather(*(sender.send_due() for sender in senders))
        sending = [task for sender in senders for task in sender.under_way]
        await asyncio.gather(*sending)
        quiet = 0 if sending else quiet + 1

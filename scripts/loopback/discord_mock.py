"""As much of Discord's gateway and HTTP API as the bot uses. It has no rate limits of its own."""

import asyncio
import json
import re
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from time import perf_counter

from aiohttp import web

TOKEN = "loopback.bot-token.not_for_logs"
BOT = {"id": "1", "username": "Battletide", "discriminator": "0", "avatar": None, "bot": True}
_EPHEMERAL, _PRIVATE_REPLIES = 64, (4, 5)
_APPLICATION = {"id": "1", "name": "Battletide", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
_BLANK = {"content": "", "embeds": [], "components": [], "attachments": [], "type": 0, "flags": 0, "author": BOT}
_PAYLOAD_PART = re.compile(rb'name="payload_json".*?\r\n\r\n(.*?)\r\n--', re.DOTALL)


def _json(data, status=200, headers=None):
    # discord.py reads a body as JSON only if its type has no charset.
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json")


@dataclass
class Sent:
    """An interaction, and when the bot first acknowledged it and first showed something for it."""

    channel: int
    original: dict | None
    began: float = field(default_factory=perf_counter)
    acknowledged: float | None = None
    answered: float | None = None
    done: asyncio.Event = field(default_factory=asyncio.Event)
    told: list = field(default_factory=list)


class DiscordMock:
    def __init__(self):
        self.ids = count(1 << 40)
        self.messages = defaultdict(dict)  # channel: id: public message
        self.sent = {}
        self.shards = {}  # number: socket
        self.shard_count = 1
        self.logins = self.syncs = self.pictures = 0
        self.faults = []  # statuses for the next calls that are not acknowledgements
        self.on_shown = lambda channel, message: None
        self.changed = defaultdict(asyncio.Event)  # by channel; the key 0 is for the gateway
        self._sequence = count(1)
        self._presses = {}  # channel: its last press on a board, which a new message in the channel answers too

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/{path:.*}", self._api)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        try:
            yield self
        finally:
            await runner.cleanup()

    async def until(self, channel, condition):
        while not condition():
            self.changed[channel].clear()
            await self.changed[channel].wait()

    async def interact(self, guild, channel, user, name, kind, data, message=None):
        key = str(next(self.ids))
        member = {"user": BOT | {"id": str(user), "username": name, "bot": False}, "roles": [], "flags": 0}
        everything = str(2**50 - 1)
        payload = {"id": key, "token": f"interaction-token-{key}", "application_id": "1", "version": 1, "type": kind}
        payload |= {"guild_id": str(guild), "data": data, "member": member | {"permissions": everything}}
        payload |= {"channel": {"id": str(channel), "type": 0, "name": "campaign", "position": 0}}
        payload |= {"app_permissions": everything, "attachment_size_limit": 10 * 2**20}
        public = message and not message["flags"] & _EPHEMERAL
        sent = Sent(channel, self.messages[channel].get(message["id"]) if public else message)
        self.sent[payload["token"]] = sent
        self._presses[channel] = sent if public else None
        shard = self.shards[(guild >> 22) % self.shard_count]
        await self._dispatch(shard, "INTERACTION_CREATE", payload | ({"message": message} if message else {}))
        return sent

    async def _dispatch(self, socket, name, data):
        await socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        with suppress(ConnectionError):
            await socket.prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                asked = frame.json() if frame.type is web.WSMsgType.TEXT else {"op": None}
                if asked["op"] == 1:
                    await socket.send_json({"op": 11})
                elif asked["op"] == 2:
                    number, self.shard_count = shard = asked["d"]["shard"]
                    ready = {"user": BOT, "guilds": [], "session_id": "s", "shard": shard}
                    await self._dispatch(
                        socket, "READY", ready | {"resume_gateway_url": f"ws://{request.host}/gateway"}
                    )
                    self.shards[number] = socket
                    self.changed[0].set()
        self.shards = {number: each for number, each in self.shards.items() if each is not socket}
        self.changed[0].set()
        return socket

    async def _api(self, request):
        try:
            body = await request.read()
        except ConnectionError:  # the bot was killed in mid-sentence
            return web.Response(status=400)
        if request.content_type.startswith("multipart"):
            self.pictures += 1
            body = _PAYLOAD_PART.search(body)[1]
        data, parts = json.loads(body or "{}"), request.match_info["path"].split("/")
        if parts[0] == "interactions":
            return self._acknowledge(self.sent[parts[2]], parts[1], data)
        if parts[0] not in ("webhooks", "channels"):
            return self._account(request, parts[0])
        if self.faults and "content" in data:
            return _json({"retry_after": 0.05, "message": "Failed by the mock"}, self.faults.pop(0), {"Via": "mock"})
        if parts[0] == "channels":
            return self._channel(request.method, int(parts[1]), parts[3:], data)
        return self._webhook(request.method, self.sent[parts[2]], parts[4:], data)

    def _account(self, request, topic):
        self.logins += topic == "users"
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        self.syncs += topic == "applications"
        application = _APPLICATION | {"bot_public": True, "bot_require_code_grant": False}
        return _json({"users": BOT, "oauth2": application, "applications": []}[topic])

    def _acknowledge(self, sent, key, data):
        sent.acknowledged = perf_counter()
        if data["type"] in _PRIVATE_REPLIES:
            sent.original = self._new(sent.channel, {"flags": _EPHEMERAL})
        if data["type"] not in (5, 6):  # anything but a deferral is an answer
            self._answered(sent, data["data"])
        return _json({"interaction": {"id": key, "type": data["type"]}})

    def _webhook(self, method, sent, target, data):
        if method == "POST":
            return self._write(sent.channel, self._new(sent.channel, data), data, sent)
        message = sent.original if target == ["@original"] else self.messages[sent.channel].get(target[0])
        if method == "DELETE":
            self._answered(sent, {})
            return web.Response(status=204)
        return self._write(sent.channel, message, data, sent)

    def _channel(self, method, channel, target, data):
        if method == "DELETE":
            self.messages[channel].pop(target[0], None)
            return web.Response(status=204)
        message = self._new(channel, data) if method == "POST" else self.messages[channel].get(target[0])
        return self._write(channel, message, data, self._presses.get(channel))

    def _new(self, channel, data):
        message = _BLANK | {"id": str(next(self.ids)), "channel_id": str(channel), "flags": data.get("flags", 0)}
        if not message["flags"] & _EPHEMERAL:
            self.messages[channel][message["id"]] = message
        return message

    def _write(self, channel, message, data, sent=None):
        if message is None:
            return _json({"message": "Unknown Message", "code": 10008}, 404)
        message.update({key: data[key] or _BLANK[key] for key in ("content", "embeds", "components") if key in data})
        if "content" in data:  # otherwise it only attaches the map
            self.on_shown(channel, message)
            self.changed[channel].set()
            if sent:
                self._answered(sent, message)
        return _json(message)

    def _answered(self, sent, message):
        sent.answered = sent.answered or perf_counter()
        sent.told.append(message)
        sent.done.set()

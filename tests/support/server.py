"""A real `tablelog serve` in a process of its own, and seats that speak the protocol to it."""

import contextlib
import json
import os
import socket
import subprocess
import sys
import time
import uuid
from pathlib import Path

import httpx
import jsonpatch
from websockets.sync.client import connect

HOST_KEY = "a-host-key-for-the-tests-0123456789"
TABLELOG = Path(sys.executable).with_name("tablelog")
PATIENCE = 60


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def tablelog(*args, **options):
    return subprocess.run([TABLELOG, *map(str, args)], capture_output=True, text=True, timeout=120, **options)


def eventually(check, seconds=PATIENCE):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.05)
    return value


class Server:
    """Without a `database` it starts an embedded Postgres. Rate limits are off unless `flags` set one."""

    def __init__(self, folder, database, *flags, host_key=HOST_KEY, wrapper=()):
        self.folder, self.database, self.flags, self.host_key = Path(folder), database, flags, host_key
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data_dir, self.wrapper = self.folder / "data", wrapper
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=False)
        self.process = None

    def launch(self):
        command = [TABLELOG, "serve", "--port", str(self.port), "--data-dir", self.data_dir, *self.flags]
        command = [*self.wrapper, *command]
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TABLELOG_")}
        environment |= {"TABLELOG_RATE_LIMIT": "0", "TABLELOG_HOST_KEY": self.host_key or ""}
        if self.database:
            environment["TABLELOG_DATABASE_URL"] = self.database
        with (self.folder / "server.log").open("a") as out:
            self.process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
        return self

    def ready(self):
        assert self.process.poll() is None, self.output()
        with contextlib.suppress(httpx.TransportError):
            return self.http.get("/readyz").status_code == 200

    def start(self):
        eventually(self.launch().ready)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def output(self):
        return (self.folder / "server.log").read_text()

    def metric(self, name):
        return next(
            float(line.split()[-1]) for line in self.http.get("/metrics").text.splitlines() if line.startswith(name)
        )

    def as_host(self, method, route, **options):
        return self.http.request(method, route, headers=bearer(self.host_key) | options.pop("headers", {}), **options)

    def campaign(self, game="ambition", **fields):
        """The GM's seat at a new campaign."""
        return self.opened(self.as_host("POST", "/v1/campaigns", json={"name": "Trial", "game": game, **fields}))

    def opened(self, reply):
        assert reply.status_code == 201, reply.text
        made = reply.json()
        return Seat(self, made["id"], made["token"], made["link"])


class Seat:
    def __init__(self, server, campaign, token, link=None, id=None):
        self.server, self.campaign, self.token, self.link, self.id = server, campaign, token, link, id
        self.path = f"/v1/campaigns/{campaign}"

    def through(self, server):
        """The same seat, at another server on the same database."""
        return Seat(server, self.campaign, self.token, self.link, self.id)

    def request(self, method, route, **options):
        headers = bearer(self.token) | options.pop("headers", {})
        return self.server.http.request(method, self.path + route, headers=headers, **options)

    def get(self, route, **params):
        reply = self.request("GET", route, params=params)
        assert reply.status_code == 200, reply.text
        return reply

    def invite(self, name, role="player"):
        reply = self.request("POST", "/seats", json={"name": name, "role": role})
        assert reply.status_code == 201, reply.text
        made = reply.json()
        return Seat(self.server, self.campaign, made["token"], made["link"], made["id"])

    def send(self, type, /, **fields):
        return self.request("POST", "/commands", json={"id": str(uuid.uuid4()), "type": type, **fields})

    def do(self, type, /, **fields):
        """Send a command that must be accepted, and return its events."""
        reply = self.send(type, **fields)
        assert reply.status_code == 200, reply.text
        return reply.json()["events"]

    def play(self, type, /, **fields):
        return self.do(type, auto=True, **fields)

    def hero(self, character="ada", **sheet):
        """Seat a player with a character, and return the seat."""
        player = self.invite(character.title())
        self.do("character.create", character=character, name=character.title(), owner=player.id, sheet=sheet)
        return player

    def npc(self, character="orc", hidden=False, **sheet):
        self.do("character.create", character=character, name=character.title(), hidden=hidden, sheet=sheet)

    def state(self, **params):
        return self.get("/state", **params).json()

    def character(self, character="ada"):
        return self.state()["characters"][character]

    def log(self, **params):
        events, after = [], 0
        while after is not None:
            page = self.get("/events", **{"after": after, "limit": 1000} | params).json()
            events += page["events"]
            after = page["next"]
        return events

    def socket(self, **options):
        return connect(f"ws://127.0.0.1:{self.server.port}{self.path}/stream", proxy=None, **options)

    @contextlib.contextmanager
    def stream(self, **hello):
        with self.socket() as ws:
            ws.send(json.dumps({"type": "hello", "token": self.token, **hello}))
            yield Stream(ws)


class Stream:
    """A socket's events so far, and its view as the patches leave it."""

    def __init__(self, ws, events=None):
        self.ws, self.frames, self.events, self.state = ws, [], [] if events is None else events, None
        self.until("snapshot")

    def read(self, timeout=PATIENCE):
        frame = json.loads(self.ws.recv(timeout))
        self.frames.append(frame)
        self.events += frame.get("events", [])
        if frame["type"] == "snapshot":
            self.state = frame["state"]
        if frame["type"] == "update":
            self.state = jsonpatch.apply_patch(self.state, frame["patch"])
        return frame

    def until(self, *types):
        while (frame := self.read())["type"] not in types:
            pass
        return frame

    def send(self, type, /, **fields):
        """Send a command, and return its ack or refusal."""
        self.ws.send(json.dumps({"type": "command", "command": {"id": str(uuid.uuid4()), "type": type, **fields}}))
        return self.until("ack", "refused")

    def reach(self, seq):
        while self.state["seq"] < seq:
            self.read()

    def catch_up(self, speaker):
        """Read up to a line of chat that `speaker` says now."""
        self.reach(speaker.do("chat.say", text="caught up?")[-1]["seq"])

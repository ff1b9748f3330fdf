"""Clients that play on through any fault as the protocol tells them to, and the check of what they were told."""

import contextlib
import itertools
import json
import os
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import httpx
import psutil
from websockets.exceptions import WebSocketException

from tests.support.server import PATIENCE, Stream, eventually

PAUSE = 0.02


def kill_postgres(data_dir):
    """kill -9 of every process of the Postgres in this data directory."""
    postmaster = psutil.Process(int((data_dir / "postgres" / "postmaster.pid").read_text().split()[0]))
    postmaster.suspend()
    for process in [*postmaster.children(), postmaster]:
        with contextlib.suppress(ProcessLookupError):
            os.kill(process.pid, signal.SIGKILL)


class Watcher:
    def __init__(self, seat):
        self.seat, self.events, self.state, self.connections = seat, [], None, 0

    def follow(self, leaving):
        while not leaving.is_set():
            with contextlib.suppress(OSError, WebSocketException), self.seat.socket() as ws:
                after = self.events[-1]["seq"] if self.events else 0
                ws.send(json.dumps({"type": "hello", "token": self.seat.token, "after": after}))
                live = Stream(ws, self.events)
                self.connections += 1
                while not leaving.is_set():
                    self.state, live.frames = live.state, []
                    with contextlib.suppress(TimeoutError):
                        live.read(timeout=0.1)
            time.sleep(PAUSE)


class Crowd:
    """At each server, a GM and a player who send commands and watch the stream of one campaign."""

    def __init__(self, gm, *servers, pause=0):
        self.gm, self._pause = gm, pause
        player = gm.hero()
        gm.npc("lurker", hidden=True)
        self._senders = [seat.through(server) for server in servers for seat in (gm, player)]
        self.watchers = [Watcher(seat) for seat in self._senders]
        self.acknowledged = {}
        self.setbacks = Counter()
        self._resting, self._leaving = threading.Event(), threading.Event()
        self._pool = ThreadPoolExecutor(2 * len(self._senders))

    def __enter__(self):
        self._watching = [self._pool.submit(watcher.follow, self._leaving) for watcher in self.watchers]
        eventually(lambda: all(watcher.connections for watcher in self.watchers))
        self._playing = [self._pool.submit(self._play, number, seat) for number, seat in enumerate(self._senders)]
        return self

    def __exit__(self, failure, *_):
        self._resting.set()
        try:
            if failure is None:
                for playing in self._playing:
                    playing.result(PATIENCE)
                self._check()
        finally:
            self._leaving.set()
            self._pool.shutdown()

    def plays_on(self, commands=30):
        """Waits until this many more commands are acknowledged."""
        goal = len(self.acknowledged) + commands
        eventually(lambda: len(self.acknowledged) >= goal or any(playing.done() for playing in self._playing))

    def _play(self, number, seat):
        kinds = [
            {"type": "ambition.flip", "character": "ada", "stat": "dex", "tn": 10, "auto": True},
            {"type": "chat.say", "text": "psst", "to": []},
            {"type": "dice.roll", "expression": "2d6"},
        ]
        if seat.token == self.gm.token:
            kinds += [{"type": "award.give", "kind": "coin"}, kinds[0] | {"character": "lurker"}]
        for count, kind in enumerate(itertools.cycle(kinds)):
            if self._resting.is_set():
                return
            self._send_until_acknowledged(seat, {"id": f"crowd-{number}-{count}", **kind})
            time.sleep(self._pause)

    def _send_until_acknowledged(self, seat, command):
        while not self._leaving.is_set():
            try:
                reply = seat.request("POST", "/commands", json=command)
            except httpx.TransportError:
                self.setbacks["no_connection"] += 1
            else:
                if reply.status_code == 200:
                    self.acknowledged[command["id"]] = reply.json()["events"]
                    return
                assert reply.status_code == 503 and reply.headers["Retry-After"], reply.text
                self.setbacks[reply.json()["code"]] += 1
            time.sleep(PAUSE)

    def _check(self):
        """Every acknowledged command is in the log once, nobody saw an event that is not, and all views agree."""
        self.log = log = self.gm.log()
        assert [event["seq"] for event in log] == list(range(1, len(log) + 1))
        previous = bytes(32)
        for event in log:
            previous = sha256(previous + bytes.fromhex(event["digest"])).digest()
            assert event["hash"] == previous.hex()
        logged = Counter(event["command"] for event in log if event["last"] and event["command"].startswith("crowd-"))
        assert logged == dict.fromkeys(self.acknowledged, 1)
        assert all(log[event["seq"] - 1] == event for events in self.acknowledged.values() for event in events)
        for watcher in self.watchers:
            state = watcher.seat.state()
            eventually(lambda watcher=watcher, state=state: watcher.state["seq"] == state["seq"])
            assert watcher.state == state == watcher.seat.through(self.gm.server).state()
            assert watcher.events == watcher.seat.log()

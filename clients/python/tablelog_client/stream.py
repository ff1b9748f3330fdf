"""The stream as one unbroken run of events and views, over as many sockets as that takes."""

import asyncio
import logging
import random
import ssl
from collections.abc import AsyncGenerator, Iterator, Sequence
from typing import Any, TypeAlias

import jsonpatch
import msgspec
from msgspec import Raw, Struct
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from .envelope import Event, decode_event
from .errors import SeatClosed, Unreachable
from .link import Link

View: TypeAlias = dict[str, Any]

NO_SEAT = 1008
LONGEST_PAUSE_SECONDS = 5

log = logging.getLogger("tablelog_client")


class _Kind(Struct):
    type: str


class _Frame(Struct):
    type: str
    seq: int = 0
    events: tuple[Raw, ...] = ()
    state: View = {}
    patch: list[Any] = []


def pauses() -> Iterator[float]:
    """Ever longer, and uneven so that a server that is back is not met by everyone at once."""
    pause = 0.1
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)


class Cursor:
    """How far a reader has come. It does no I/O."""

    def __init__(self, after: int | None) -> None:
        self.after = after
        self._view: View = {}

    def read(self, message: str | bytes) -> Iterator[Event | View]:
        """The view that a frame leaves, and then its events."""
        if msgspec.json.decode(message, type=_Kind).type not in ("events", "snapshot", "update"):
            return
        frame = msgspec.json.decode(message, type=_Frame)
        if frame.type != "events":
            # A copy, so that a view that has been handed out never changes.
            self._view = frame.state if frame.type == "snapshot" else jsonpatch.apply_patch(self._view, frame.patch)
            yield self._view
        for event in map(decode_event, frame.events):
            if self.after is not None and event.seq > self.after:
                self.after = event.seq
                yield event
        if frame.type != "events" and self.after is not None:
            self.after = frame.seq


async def follow(
    link: Link, tls: ssl.SSLContext, after: int | None, types: Sequence[str] = (), characters: Sequence[str] = ()
) -> AsyncGenerator[Event | View, None]:
    """With no `after`, views alone."""
    cursor, waits, lost = Cursor(after), pauses(), False
    url = f"ws{link.url.removeprefix('http')}/stream"
    secured = tls if url.startswith("wss:") else None
    while True:
        try:
            async with connect(
                url, ssl=secured, max_size=None, close_timeout=1, proxy=None if link.is_local else True
            ) as socket:
                hello = {"token": link.token, "after": cursor.after, "types": [*types], "characters": [*characters]}
                await socket.send(msgspec.json.encode({"type": "hello", **hello}), text=True)
                while True:
                    for item in cursor.read(await socket.recv(decode=False)):
                        if lost:
                            log.warning("Connected to %s again.", link.server)
                        waits, lost = pauses(), False
                        yield item
        except (OSError, EOFError, WebSocketException) as error:
            _raise_if_final(error, link)
            if not lost:
                log.warning("Lost %s. Trying again until it is back.", link.server)
            lost = True
        await asyncio.sleep(next(waits))


def _raise_if_final(error: Exception, link: Link) -> None:
    if isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == NO_SEAT:
        raise SeatClosed(error.rcvd.reason) from None
    if isinstance(error, InvalidStatus) and (status := error.response.status_code) in (200, 400, 426):
        raise Unreachable(f"{link.server} answered a WebSocket with {status}. A proxy may not pass them on.") from error

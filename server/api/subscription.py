"""One socket's side of a table: what it missed, its view, and then each update."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any

from tablelog.events.store.database import Database
from tablelog.events.store.filters import EVERYTHING, EventFilter
from tablelog.events.store.reader import read_pages
from tablelog.projections.gate import seen_by
from tablelog.projections.room import Seat
from tablelog.server import metrics
from tablelog.server.api import frames
from tablelog.server.api.requests import Seated
from tablelog.server.live.updates import Parting, Update

BACKLOG_BYTES = 2 * 1024 * 1024


def _update_frames(update: Update, seat: Seat, only: EventFilter | None = None) -> list[str]:
    if not (events := update.events_for(seat)):
        return []
    wires = [update.wire(event) for event in events if only is None or only.matches(event)]
    return frames.update_frames(events[-1].seq, wires, update.patch_for(seat))


class Subscription:
    """Frames wait here for the socket, so that the table never does. One that falls too far behind is let go."""

    def __init__(self, seated: Seated, hello: frames.Hello, send: Callable[[Any], Awaitable[None]]) -> None:
        self.grant = seated.grant
        self.submitting = asyncio.Lock()
        self.parted: asyncio.Future[tuple[Parting, str]] = asyncio.get_running_loop().create_future()
        self._seat, self._presence, self._send = seated.seat, hello.presence, send
        self._only = EventFilter(hello.types, hello.characters) if hello.types or hello.characters else None
        self._backlog: deque[str] = deque()
        self._backlog_bytes = 0
        self._wakeup: asyncio.Future[None] | None = None

    def deliver(self, update: Update) -> None:
        if self._only is None:
            self.queue(*update.once_for(self._seat, _update_frames))
        else:
            self.queue(*_update_frames(update, self._seat, self._only))

    def presence_changed(self, seats: list[str]) -> None:
        if self._presence:
            self.queue(frames.encode(frames.Presence(seats)))

    def part(self, why: Parting, reason: str) -> None:
        if not self.parted.done():
            self.parted.set_result((why, reason))

    def queue(self, *queued: str) -> None:
        if self._backlog_bytes > BACKLOG_BYTES and not self.parted.done():
            metrics.SLOW_SOCKETS.inc()
            self.part(Parting.TRY_LATER, "This socket fell behind. Connect again with `after`.")
        if self.parted.done() or not queued:
            return
        for frame in queued:
            self._backlog.append(frame)
            self._backlog_bytes += len(frame)
        if self._wakeup is not None and not self._wakeup.done():
            self._wakeup.set_result(None)

    async def send_missed(self, database: Database, after: int, until: int) -> None:
        seat = self._seat
        narrowed = None if seat.is_gm else seat.id
        pages = read_pages(
            database, self.grant.campaign, after=after, until=until, seat=narrowed, only=self._only or EVERYTHING
        )
        async for page in pages:
            for frame in frames.event_frames(event.wire() for event in seen_by(seat, page)):
                await self.send_now(frame)

    def send_now(self, frame: str) -> Awaitable[None]:
        return self._send({"type": "websocket.send", "text": frame})

    async def send_queued(self) -> None:
        """Runs until it is cancelled or the socket is gone."""
        while True:
            while self._backlog:
                frame = self._backlog.popleft()
                await self.send_now(frame)
                self._backlog_bytes -= len(frame)
            self._wakeup = asyncio.get_running_loop().create_future()
            await self._wakeup

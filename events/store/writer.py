"""The one way into the log: one statement commits whatever all campaigns have queued."""

import asyncio
import time
from collections.abc import Sequence

import msgspec
import psycopg
from msgspec import Struct

from tablelog.events.chain import Sealed
from tablelog.events.envelope import TABLE, Audience
from tablelog.events.store.database import AWAY, Connection, Database, is_alive, select_value
from tablelog.events.store.errors import OutcomeUnknown, Unavailable

COMMIT_SECONDS = 15
UNREADY_SECONDS = 2
MOST_IN_A_BATCH = 256
_TRUSTED_SECONDS = 0.005

_encode = msgspec.json.Encoder().encode


class NewToken(Struct, frozen=True):
    hash: bytes
    seat: str


class Append(Struct, frozen=True):
    """One command's events, to follow the event whose hash is `expected`.

    A `token` is stored, and the event at `redact` erased, in the same commit.
    """

    campaign: str
    name: str
    expected: bytes
    seat: str
    command: str
    fingerprint: bytes
    events: Sequence[Sealed]
    token: NewToken | None = None
    redact: int | None = None


def _seats_literal(audience: Audience) -> str | None:
    if audience == TABLE:
        return None
    quoted = ('"' + seat.replace("\\", "\\\\").replace('"', '\\"') + '"' for seat in audience)
    return "{" + ",".join(quoted) + "}"


def _item(append: Append) -> dict[str, object]:
    item: dict[str, object] = {
        "campaign": append.campaign,
        "name": append.name,
        "expected": append.expected,
        "seat": append.seat,
        "command": append.command,
        "fingerprint": append.fingerprint,
        "count": len(append.events),
        "events": [
            (event.type, _seats_literal(event.audience), event.foldable().decode(), event.digest, event.hash)
            for event in append.events
        ],
    }
    if append.token is not None:
        item["token"] = append.token
    if append.redact is not None:
        item["redact"] = append.redact
    return item


async def append_all(connection: Connection, appends: Sequence[Append]) -> set[str]:
    """The campaigns that were appended to. The others have moved on, or have that command already."""
    batch = _encode([_item(append) for append in appends])
    return set((await select_value(connection, b"SELECT tablelog.append($1)", batch)).decode().split())


_Waiting = tuple[Append, asyncio.Future[bool]]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: Connection | None = None
        self._queue: list[_Waiting] = []
        self._writing: asyncio.Task[None] | None = None
        self._refused_until = self._wrote_at = 0.0

    @property
    def refused_lately(self) -> bool:
        """A full disk refuses appends while a small update still fits, so only a real append can tell."""
        return time.monotonic() < self._refused_until

    async def append(self, append: Append) -> bool:
        """True once committed. False if the campaign must catch up and decide again."""
        committed: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queue.append((append, committed))
        if self._writing is None:
            self._writing = asyncio.create_task(self._write_queued())
        return await committed

    async def close(self) -> None:
        if self._writing is not None:
            await asyncio.wait([self._writing], timeout=COMMIT_SECONDS)
        if self._connection is not None:
            await self._connection.close()

    async def _write_queued(self) -> None:
        try:
            while self._queue:
                batch = self._next_batch()
                try:
                    await self._write(batch)
                except Exception as error:
                    _fail(batch, error)
        finally:
            self._writing = None

    def _next_batch(self) -> list[_Waiting]:
        """Postgres answers by campaign, so a second command of one campaign waits for the batch after."""
        batch: dict[str, _Waiting] = {}
        queued, self._queue = self._queue, []
        for waiting in queued:
            if waiting[0].campaign in batch or len(batch) == MOST_IN_A_BATCH:
                self._queue.append(waiting)
            else:
                batch[waiting[0].campaign] = waiting
        return list(batch.values())

    async def _write(self, batch: list[_Waiting]) -> None:
        try:
            if self._connection is None or self._may_have_closed(self._connection):
                await self._reconnect()
        except Unavailable as error:
            _fail(batch, error)
            return
        assert self._connection is not None
        try:
            async with asyncio.timeout(COMMIT_SECONDS):
                appended = await append_all(self._connection, [append for append, _ in batch])
        except TimeoutError:
            await self._connection.close()
            _fail(batch, OutcomeUnknown("Postgres did not answer in time"))
        except psycopg.Error as error:
            if self._connection.closed or error.sqlstate is None:
                await self._connection.close()
                _fail(batch, OutcomeUnknown(str(error)))
            elif len(batch) > 1:
                for waiting in batch:
                    await self._write([waiting])
            elif isinstance(error, AWAY):
                self._refused_until = time.monotonic() + UNREADY_SECONDS
                _fail(batch, Unavailable(str(error)))
            else:
                _fail(batch, error)
        else:
            self._wrote_at = time.monotonic()
            for append, committed in batch:
                if not committed.done():
                    committed.set_result(append.campaign in appended)

    def _may_have_closed(self, connection: Connection) -> bool:
        """Finding out before sending spares a command an unknown outcome. One that has just answered is trusted."""
        return connection.closed or (time.monotonic() - self._wrote_at > _TRUSTED_SECONDS and not is_alive(connection))

    async def _reconnect(self) -> None:
        if self._connection is not None:
            await self._connection.close()
        self._connection = await self._database.connect()


def _fail(batch: list[_Waiting], error: Exception) -> None:
    for _, committed in batch:
        if not committed.done():
            committed.set_exception(error)

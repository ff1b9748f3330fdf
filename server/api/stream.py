"""The WebSocket route: a hello, then events and patches one way and commands the other."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import Any, TypeAlias

import msgspec
from litestar import WebSocket, websocket
from litestar.params import FromPath

from tablelog.events.store.campaigns import Grant
from tablelog.events.store.reader import PAGE_EVENTS
from tablelog.projections.ledger import Ledger
from tablelog.projections.views import view
from tablelog.server import metrics, strict_json
from tablelog.server.api import frames
from tablelog.server.api.commands import submit
from tablelog.server.api.requests import Seated, address_of, services_of, sign_in
from tablelog.server.api.subscription import Subscription
from tablelog.server.live.updates import Parting
from tablelog.server.problems import TooFast, problem_for
from tablelog.server.rules.commands import checked
from tablelog.server.rules.refusals import Malformed
from tablelog.server.services import Services

AnySocket: TypeAlias = WebSocket[Any, Any, Any]

HELLO_SECONDS = 5
CLOSE_SECONDS = 5
MOST_SILENT_SOCKETS = 64
MOST_SOCKETS_A_SEAT = 100

_silent_sockets = Counter[str]()


class _Gone(Exception):
    """The client closed the socket."""


@websocket("/v1/campaigns/{campaign:str}/stream")
async def stream(socket: AnySocket, campaign: FromPath[str]) -> None:
    try:
        await socket.accept()
        hello = await _hear_hello(socket)
        seated = await sign_in(socket, campaign, hello.token)
        if services_of(socket).config.rate_limit:
            limit_watchers(seated)
        why, reason = await _serve(socket, seated, hello)
    except (_Gone, OSError):
        return
    except Exception as error:
        problem = problem_for(error)
        final = problem.status < 500 and problem.status != 429
        why, reason = Parting.NO_SEAT if final else Parting.TRY_LATER, problem.detail
    with contextlib.suppress(OSError, RuntimeError):
        async with asyncio.timeout(CLOSE_SECONDS):
            await socket.close(why, reason.encode()[:120].decode(errors="ignore"))


async def _receive(socket: AnySocket) -> bytes:
    message: Any = await socket.receive()
    if message["type"] != "websocket.receive":
        raise _Gone
    text: str | None = message.get("text")
    return bytes(message["bytes"]) if text is None else text.encode()


async def _hear_hello(socket: AnySocket) -> frames.Hello:
    with _silence_counted(socket):
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                raw = await _receive(socket)
        except TimeoutError:
            raise Malformed("no_hello", f"Send a hello within {HELLO_SECONDS} seconds.") from None
    return checked(strict_json.decode(raw), frames.Hello)


@contextlib.contextmanager
def _silence_counted(socket: AnySocket) -> Iterator[None]:
    address = address_of(socket)
    if services_of(socket).config.rate_limit and _silent_sockets[address] >= MOST_SILENT_SOCKETS:
        raise TooFast("too_many_sockets", "Too many sockets from this address have not said hello.", HELLO_SECONDS)
    _silent_sockets[address] += 1
    try:
        yield
    finally:
        _silent_sockets[address] -= 1
        if not _silent_sockets[address]:
            del _silent_sockets[address]


def limit_watchers(seated: Seated) -> None:
    if sum(watcher.grant.seat == seated.seat.id for watcher in seated.table.watchers) >= MOST_SOCKETS_A_SEAT:
        raise TooFast("too_many_sockets", f"A seat has at most {MOST_SOCKETS_A_SEAT} connections.", HELLO_SECONDS)


async def _serve(socket: AnySocket, seated: Seated, hello: frames.Hello) -> tuple[Parting, str]:
    services, table = services_of(socket), seated.table
    subscription = Subscription(seated, hello, socket.send)
    after = hello.after
    # The bulk of a long absence is sent before updates start to queue up behind it.
    while after is not None and table.ledger.seq - after > PAGE_EVENTS:
        table.seat_of(seated.grant)
        until = table.ledger.seq
        await subscription.send_missed(services.database, after, until)
        after, table = until, await services.tables.open(table.id)

    async def speak(ledger: Ledger) -> None:
        if after is not None:
            await subscription.send_missed(services.database, after, ledger.seq)
        snapshot = frames.Snapshot(ledger.seq_for(seated.seat), view(table.id, ledger, seated.seat))
        await subscription.send_now(frames.encode(snapshot))
        del ledger, snapshot  # or an idle socket would keep this state alive for as long as it is open
        await subscription.send_queued()

    with services.peers.watching(table, subscription), metrics.SOCKETS.track_inprogress():
        tasks: list[asyncio.Future[Any]] = [
            asyncio.create_task(speak(table.ledger)),
            asyncio.create_task(_listen(socket, services, seated.grant, subscription)),
        ]
        try:
            await asyncio.wait([subscription.parted, *tasks], return_when=asyncio.FIRST_COMPLETED)
            # A command under way will commit whatever becomes of this socket, so it must get to publish too.
            await subscription.submitting.acquire()
        finally:
            for task in tasks:
                task.cancel()
            ended = await asyncio.gather(*tasks, return_exceptions=True)
    if subscription.parted.done():
        return subscription.parted.result()
    raise next((error for error in ended if isinstance(error, Exception)), _Gone())


async def _listen(socket: AnySocket, services: Services, grant: Grant, subscription: Subscription) -> None:
    while True:
        raw = await _receive(socket)
        reply: msgspec.Struct
        try:
            sent = strict_json.decode(raw)
            kind = sent.get("type") if isinstance(sent, dict) else None
            if kind == "ping":
                reply = frames.Pong()
            elif kind == "command":
                command = checked(sent, frames.Send).command
                async with subscription.submitting:
                    answer = await submit(services, grant, command)
                reply = frames.Ack(command["id"], answer.seq)
            else:
                raise Malformed("unknown_frame", "After the hello, a frame's `type` is `command` or `ping`.")
        except Exception as error:
            reply = frames.Refused(_command_id(raw), problem_for(error))
        subscription.queue(frames.encode(reply))


def _command_id(raw: bytes) -> str | None:
    match strict_json.lenient(raw):
        case {"command": {"id": str(id)}} if len(id) <= 1000:
            return id.encode(errors="replace").decode()
    return None


routes = [stream]

"""An event, and decoding one."""

import contextlib
from typing import Any

import msgspec
from msgspec import Struct

from .events import TYPES

REDACTED = "redacted"


class Draw(Struct, frozen=True):
    """A die (`sides`, `face`) or a card (`deck`, `card`). It is `typed` if it came from a real table."""

    sides: int = 0
    face: int = 0
    deck: str = ""
    card: str = ""
    typed: bool = False
    again: bool = False


class Event(Struct, kw_only=True):
    """`data` is an instance of the type's class in `events`, or a dict if this release does not know the type.

    An event that was erased has the type `redacted`, and only its `seq` and `hash`. `raw` is the JSON as it was sent.
    """

    seq: int
    type: str = REDACTED
    at: str = ""
    command: str = ""
    seat: str = ""
    audience: str | tuple[str, ...] = "table"
    step: int | None = None
    last: bool = True
    data: Any = None
    text: str = ""
    labels: tuple[str, ...] = ()
    draws: tuple[Draw, ...] = ()
    hash: str = ""
    raw: bytes = b""

    def __repr__(self) -> str:
        return f"Event(seq={self.seq}, type={self.type!r}, data={self.data!r})"


_decode = msgspec.json.Decoder(Event).decode


def decode_event(raw: bytes | str | msgspec.Raw) -> Event:
    """From a socket, a feed, a page or a line of an archive."""
    encoded = raw.encode() if isinstance(raw, str) else bytes(raw)
    event = _decode(encoded)
    event.raw = encoded
    if (kind := TYPES.get(event.type)) is not None:
        # What does not fit is passed through, like a type that is not known: one event must not stop a stream.
        with contextlib.suppress(msgspec.ValidationError):
            event.data = msgspec.convert(event.data, kind)
    return event

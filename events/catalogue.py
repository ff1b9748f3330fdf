"""The event types of one game, and decoding stored bytes into them."""

import functools
import operator
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import msgspec

from tablelog.events.envelope import EventData, Recorded

REDACTED = "redacted"


def event_types(*modules: ModuleType) -> list[type[EventData]]:
    """The event types that these modules define."""
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, EventData) and value.__module__ == module.__name__
        if "TYPE" in vars(value)
    ]


def redacted_body(seq: int) -> bytes:
    """What a fold reads in place of an erased event."""
    return b'{"seq":%d,"type":"%s"}' % (seq, REDACTED.encode())


class Catalogue:
    def __init__(self, types: Iterable[type[EventData]]) -> None:
        self.types: dict[str, type[EventData]] = {}
        for kind in types:
            if self.types.setdefault(kind.TYPE, kind) is not kind:
                raise TypeError(f"two event types are named {kind.TYPE}")
        envelopes = [
            msgspec.defstruct(f"Recorded{kind.__name__}", [("data", kind)], bases=(Recorded,), tag=name, kw_only=True)
            for name, kind in self.types.items()
        ]
        envelopes.append(msgspec.defstruct("Redacted", [], bases=(Recorded,), tag=REDACTED))
        self._decoder: msgspec.json.Decoder[Any] = msgspec.json.Decoder(functools.reduce(operator.or_, envelopes))

    def decode(self, body: bytes | msgspec.Raw) -> Recorded:
        event: Recorded = self._decoder.decode(body)
        return event

    def decode_lines(self, bodies: bytes) -> list[Recorded]:
        return self._decoder.decode_lines(bodies)

"""Choosing events by type, character, sender, label or words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import msgspec

from tablelog.events.chain import Sealed

_CHARACTER_FIELDS = (b"character", b"target")


@dataclass(frozen=True)
class EventFilter:
    """An event passes if it matches one value of each field that has any. A type may end in `*`.

    Stored bodies are compact JSON in which users' text has its quotes escaped, so a `"field":value` pair can be
    looked for without parsing them. `labels` and `words` apply to stored pages alone.
    """

    types: tuple[str, ...] = ()
    characters: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    words: str = ""

    def matches(self, event: Sealed) -> bool:
        if self.types and not any(_type_matches(event.type, wanted) for wanted in self.types):
            return False
        return all(any(needle in (event.body or b"") for needle in needles) for needles in self._needles())

    def conditions(self) -> tuple[list[str], list[Any]]:
        """SQL conditions on `tablelog.events`, and their parameters."""
        conditions: list[str] = []
        parameters: list[Any] = []
        if self.types:
            conditions.append("type LIKE ANY (%s)")
            patterns = (_literally(name[:-1]) + "%" if name.endswith("*") else _literally(name) for name in self.types)
            parameters.append(list(patterns))
        for needles in self._needles():
            conditions.append("body LIKE ANY (%s)")
            parameters.append([f"%{_literally(needle.decode())}%" for needle in needles])
        if self.labels:
            conditions.append("""CASE WHEN strpos(body, '"labels":[') > 0 THEN body::jsonb -> 'labels' ?| %s END""")
            parameters.append(list(self.labels))
        if self.words:
            conditions.append("CASE WHEN body ILIKE %s THEN body::json ->> 'text' ILIKE %s END")
            as_stored = msgspec.json.encode(self.words).decode()[1:-1]
            parameters += [f"%{_literally(as_stored)}%", f"%{_literally(self.words)}%"]
        return conditions, parameters

    def _needles(self) -> Iterator[list[bytes]]:
        encode = msgspec.json.encode
        if self.characters:
            yield [b'"%b":%b' % (field, encode(id)) for id in self.characters for field in _CHARACTER_FIELDS]
        if self.seats:
            yield [b'"seat":%b,"audience":' % encode(id) for id in self.seats]


EVERYTHING = EventFilter()


def _type_matches(name: str, wanted: str) -> bool:
    return name.startswith(wanted[:-1]) if wanted.endswith("*") else name == wanted


def _literally(text: str) -> str:
    return text.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")

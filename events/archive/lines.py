"""The lines of an archive, however it was saved again: any newline, any Unicode encoding, blank lines, gzip."""

import gzip
import io
import json
import zlib
from collections.abc import Generator
from typing import IO, Any

from tablelog.events.archive.format import Unsound

MOST_BYTES = 16 * 1024**3
MOST_LINE_BYTES = 8 * 1024**2

_BLANK = " \t\n\ufeff\x1a"
# Blank space is allowed in proportion to events, so that a small gzip cannot hold hours of it.
_BLANK_AT_ONCE = 20_000
_BLANK_A_LINE = 500


def numbered_lines(file: IO[bytes]) -> Generator[tuple[int, bytes], None, None]:
    """Each line that is not blank, as UTF-8, with its number. `file` is read from its start."""
    number, total, blank_allowed = 1, 0, _BLANK_AT_ONCE
    text = None
    try:
        text = _as_text(file)
        while raw := text.readline(MOST_LINE_BYTES):
            line = raw.strip(_BLANK)
            total += len(raw)
            blank_allowed -= len(raw) - len(line)
            if len(raw) == MOST_LINE_BYTES:
                raise Unsound(f"This line is over {MOST_LINE_BYTES // 1024**2} MiB, which no event is.", line=number)
            if blank_allowed < 0:
                raise Unsound("There is far more blank space here than any editor leaves.", line=number)
            if total > MOST_BYTES:
                raise Unsound(f"An archive can be at most {MOST_BYTES // 1024**3} GiB, unpacked.", line=number)
            if line:
                blank_allowed = min(_BLANK_AT_ONCE, blank_allowed + _BLANK_A_LINE)
                yield number, _as_utf8(line)
            number += 1
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Unsound("The gzip file is cut short or damaged.", line=number) from None
    finally:
        # Otherwise the wrapper would close the caller's file.
        if text is not None and not text.closed:
            text.detach()


def _as_text(file: IO[bytes]) -> io.TextIOWrapper:
    start = _first_bytes(file)
    if start == b"PK\x03\x04":
        raise Unsound("This is a zip file. Unzip it, and use the .jsonl file inside.", line=1)
    stream: Any = gzip.GzipFile(fileobj=file, mode="rb") if start[:2] == b"\x1f\x8b" else file
    encoding = json.detect_encoding(_first_bytes(stream))
    return io.TextIOWrapper(stream, encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")


def _first_bytes(file: IO[bytes]) -> bytes:
    file.seek(0)
    start = file.read(4)
    file.seek(0)
    return start


def _as_utf8(line: str) -> bytes:
    try:
        return line.encode()
    except UnicodeEncodeError:
        # Windows saves "ANSI" as this. Should the guess be wrong, the digest will not match.
        return line.encode(errors="surrogateescape").decode("cp1252", "replace").encode()

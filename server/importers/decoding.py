"""From bytes to text, in whichever encoding a program chose."""

import codecs
import itertools
import re
from typing import NamedTuple

from charset_normalizer import from_bytes

from tablelog.server.importers.grid import unreadable
from tablelog.server.rules.refusals import Malformed, quoted

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LATIN = ("cp1252", "cp1250", "mac_roman", "cp850", "cp1254", "cp1257")
_OTHERS = ("cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "cp949", "cp950", "gb18030")
_WORD = re.compile(rb'[^\s,;"]+')
_SAMPLE_WORDS = 500


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False


def decoded(raw: bytes, encoding: str | None = None) -> Decoded:
    encoding = encoding or _wide_encoding(raw)
    try:
        found = Decoded(raw.decode(encoding), encoding) if encoding else _narrow(raw.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError as error:
        raise unreadable(f"The file is not {encoding} text: see byte {error.start + 1:,}. Save it as UTF-8.") from None
    except (LookupError, ValueError):
        raise Malformed("unknown_encoding", f"There is no encoding {quoted(encoding or '')}. Try cp1252.") from None
    text = found.text.lstrip("\ufeff").rstrip("\x00\x1a")
    if binary := re.search("[\x00\ud800-\udfff]", text):
        line = text.count("\n", 0, binary.start()) + 1
        raise unreadable(f"Line {line} is not text. Give a CSV, xlsx, xls or ods file, or an actor from Foundry VTT.")
    return found._replace(text=text)


def _wide_encoding(raw: bytes) -> str | None:
    start = raw[:400]
    marked = next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)
    if marked or start.count(0) * 3 <= len(start):
        return marked
    return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"


def _is_utf8(raw: bytes) -> bool:
    return raw.decode(errors="ignore").encode() == raw


def _narrow(raw: bytes) -> Decoded:
    if _is_utf8(raw):
        return Decoded(raw.decode(), "UTF-8")
    # Rows pasted in from elsewhere leave a file in two encodings.
    lines = [(line, _is_utf8(line)) for line in raw.splitlines(keepends=True)]
    legacy = _legacy_encoding(b"".join(line for line, utf8 in lines if not utf8))
    try:
        return Decoded("".join(line.decode("utf-8" if utf8 else legacy) for line, utf8 in lines), legacy, guessed=True)
    except UnicodeDecodeError:
        raise unreadable("The file's encoding cannot be told. Save it as UTF-8, or name its `encoding`.") from None


def _legacy_encoding(raw: bytes) -> str:
    """Statistics need more than a few names, so a Western code page is taken wherever it gives ordinary words."""
    words = [word for word in _WORD.findall(raw[:200_000]) if not word.isascii()][:_SAMPLE_WORDS]
    sample = b" ".join(words)
    if sum(bool(re.search(rb"[\x80-\xff]{3}", word)) for word in words) * 2 > len(words):
        best = from_bytes(b" ".join([sample] * 4), cp_isolation=[*_OTHERS]).best()
        if best is not None:
            return best.encoding
    return min(_LATIN, key=lambda encoding: _oddities(sample.decode(encoding, "replace")))


def _oddities(text: str) -> int:
    """Signs that are stuck to letters, and capitals inside words."""
    stuck = sum(
        not (sign.isascii() or sign.isalpha() or sign in "’‘“”„«»–—…×\xa0") or sign == "ƒ"
        for word in text.split(" ")
        if any(map(str.isalpha, word))
        for sign in word
    )
    capitals = sum(a.islower() and b.isupper() and not b.isascii() for a, b in itertools.pairwise(text))
    quotes = len(re.findall(r"\w[‘“”„«»…×]\w", text))
    return stuck + capitals + quotes + 100 * text.count("\ufffd")

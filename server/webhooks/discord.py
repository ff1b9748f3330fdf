"""A command's events as one Discord message, by Discord's documentation of Execute Webhook and of its rate limits."""

import contextlib
import re
from dataclasses import replace
from itertools import groupby

import httpx
import msgspec
from msgspec import Struct

from tablelog.events.chain import Sealed
from tablelog.events.store.webhooks import Hook
from tablelog.server.webhooks import posting
from tablelog.server.webhooks.posting import Message, Outcome, Reply

MOST_CHARACTERS = 2000
# Discord names its limits only in the headers of its answers. This pace keeps under the usual five in two seconds.
PACE_SECONDS = 0.45
# Nobody reads these in a channel. A hook that names them in its `types` still gets them.
BOOKKEEPING = ("seed.", "seat.link_issued", "command.", "prompt.held")

_SUPPRESS_EMBEDS = 4
_ROOM_FOR_THE_COUNT = 30
_HEADERS = {"Content-Type": "application/json", "User-Agent": "DiscordBot (Tablelog, 1)"}
_WEBHOOK_PATH = re.compile(r"/api/(v\d+/)?webhooks/\d+/")
# Marks anywhere; the colon of a link, inside which Discord would show the backslashes; and what starts a list.
_MARKUP = re.compile(r"[\\*_~|`#<>\[\]@]|:(?=//)|^[-+]")
_NUMBERED = re.compile(r"^(\d+)\.(?= )")


class _Told(Struct):
    text: str


class _Complaint(Struct):
    code: int = 0
    retry_after: float = 0


def escaped(text: str) -> str:
    """One line that Discord shows as it was written."""
    return _NUMBERED.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def content_of(texts: list[str]) -> str:
    """As many of the lines as fit, and a count of the rest. Twelve arrows gained are one line."""
    runs = ((line, len(list(run))) for line, run in groupby(filter(None, map(escaped, texts))))
    lines = [line if count == 1 else f"{line} (×{count})" for line, count in runs]
    if _length(whole := "\n".join(lines)) <= MOST_CHARACTERS:
        return whole
    room = MOST_CHARACTERS - _ROOM_FOR_THE_COUNT
    kept = [_cut(lines[0], room)]
    for line in lines[1:]:
        if _length("\n".join([*kept, line])) > room:
            break
        kept.append(line)
    left = len(lines) - len(kept)
    return "\n".join([*kept, f"… and {left} more"] if left else kept)


def _length(text: str) -> int:
    # In UTF-16 units, the stricter way to count an emoji.
    return len(text.encode("utf-16-le")) // 2


def _cut(line: str, room: int) -> str:
    if _length(line) <= room:
        return line
    start = line.encode("utf-16-le")[: 2 * (room - 1)].decode("utf-16-le", errors="ignore")
    half_an_escape = (len(start) - len(start.rstrip("\\"))) % 2
    return f"{start[: len(start) - half_an_escape]}…"


def message(hook: Hook, id: str, events: list[Sealed]) -> Message | None:
    told = [event for event in events if event.type in hook.types or not event.type.startswith(BOOKKEEPING)]
    content = content_of([msgspec.json.decode(event.wire(), type=_Told).text for event in told])
    return _saying(hook, id, content) if content else None


def trial(hook: Hook, id: str) -> Message:
    return _saying(hook, id, "This is a test from Tablelog. The table's events will appear here.")


def _saying(hook: Hook, id: str, content: str) -> Message:
    url = httpx.URL(hook.url)
    if _WEBHOOK_PATH.match(url.path):
        # Without it Discord answers before it has saved the message, and tells of no failure.
        url = url.copy_set_param("wait", "true")
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    return Message(id, url, msgspec.json.encode(body), _HEADERS)


def judge(reply: Reply) -> Outcome:
    outcome, complaint = posting.judge(reply), _Complaint()
    with contextlib.suppress(msgspec.DecodeError, UnicodeError, RecursionError):
        complaint = msgspec.json.decode(reply.body, type=_Complaint)
    waits = [PACE_SECONDS, outcome.wait, posting.retry_after(str(complaint.retry_after))]
    if reply.headers.get("x-ratelimit-remaining") == "0":
        waits.append(posting.retry_after(reply.headers.get("x-ratelimit-reset-after", "")))
    # Discord bans an address that goes on sending what it has refused.
    if reply.status in (401, 404):
        return Outcome(f"Discord answered {reply.status}: it knows no such webhook. It may be deleted.", final=True)
    if reply.status in (400, 403):
        code = f" (its error code {complaint.code})" if complaint.code else ""
        advice = "A forum channel needs `?thread_id=` in the address."
        return Outcome(f"Discord refused a message with {reply.status}{code}. {advice}", final=True)
    return replace(outcome, wait=max(waits))

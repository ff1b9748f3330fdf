"""A filtered page of a long log, read a stretch at a time so that a rare match never holds a connection for long."""

from tablelog.events.chain import Sealed
from tablelog.events.store.database import Database
from tablelog.events.store.filters import EventFilter
from tablelog.events.store.reader import read_page

STRETCH_EVENTS = 20_000


async def search_page(
    database: Database,
    campaign: str,
    *,
    after: int,
    until: int,
    limit: int,
    seat: str | None,
    only: EventFilter,
    backwards: bool,
) -> list[Sealed]:
    """What `read_page` would give."""
    found: list[Sealed] = []
    while after < until and len(found) < limit:
        low = max(after, until - STRETCH_EVENTS) if backwards else after
        high = min(until, low + STRETCH_EVENTS)
        page = await read_page(
            database,
            campaign,
            after=low,
            until=high,
            limit=limit - len(found),
            seat=seat,
            only=only,
            backwards=backwards,
        )
        found, after, until = (page + found, after, low) if backwards else (found + page, high, until)
    return found

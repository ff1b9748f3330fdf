"""Routes for a seat's view, now or as it was, and for pages of the log."""

from typing import Annotated, Any

from litestar import Response, get
from msgspec import Meta, Struct

from tablelog.events.envelope import Label
from tablelog.events.store.filters import EventFilter
from tablelog.events.store.reader import PAGE_EVENTS, read_page
from tablelog.projections.gate import seen_by
from tablelog.projections.views import view
from tablelog.server.api.commands import Event
from tablelog.server.api.contract import contract
from tablelog.server.api.requests import AnyRequest, json_response, read_query, require_seat, services_of
from tablelog.server.live.replay import ledger_at, moment_for
from tablelog.server.rules.refusals import Malformed

Seq = Annotated[int, Meta(ge=0, le=10**12)]
Names = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=100)], ...], Meta(max_length=50)]


class StateQuery(Struct, forbid_unknown_fields=True):
    at: Annotated[Seq, Meta(description="A past seq. It is rounded down to a command's last event.")] | None = None


class EventsQuery(Struct, forbid_unknown_fields=True):
    after: Seq = 0
    before: Annotated[Seq, Meta(description="Page backwards from here; `next` is then the next `before`.")] | None = (
        None
    )
    limit: Annotated[int, Meta(ge=1, le=10**9, description=f"A page holds at most {PAGE_EVENTS}.")] = 200
    type: Annotated[Names, Meta(description="Event types. One may end in `*`.")] = ()
    character: Names = ()
    seat: Annotated[Names, Meta(description="Who sent the command.")] = ()
    label: tuple[Label, ...] = ()
    q: Annotated[str, Meta(max_length=200, description="Words in the event's text, in any case.")] = ""


class Page(Struct):
    """`next` is the `after` to go on with, or null at the end."""

    events: list[Event]
    next: int | None


@get(
    "/v1/campaigns/{campaign:str}/state",
    opt=contract("This seat's view, now or as it was", "seat", query=StateQuery, answer=dict[str, Any]),
)
async def state(request: AnyRequest, campaign: str) -> Response[bytes]:
    seated = await require_seat(request, campaign)
    ledger, at = seated.table.ledger, read_query(request, StateQuery).at
    if at is not None and at > ledger.seq:
        raise Malformed("invalid_query", f"`at` is {at}, and the log has not come that far.")
    if at is not None and at < ledger.seq:
        database = services_of(request).database
        moment = await moment_for(database, campaign, seated.seat, at)
        ledger = await ledger_at(database, campaign, ledger.projection, moment)
    return json_response(view(campaign, ledger, seated.seat))


@get(
    "/v1/campaigns/{campaign:str}/events",
    opt=contract("A page of the events that this seat may see", "seat", query=EventsQuery, answer=Page),
)
async def events(request: AnyRequest, campaign: str) -> Response[bytes]:
    seated = await require_seat(request, campaign)
    query, seat = read_query(request, EventsQuery), seated.seat
    head, limit, backwards = seated.table.ledger.seq, min(query.limit, PAGE_EVENTS), query.before is not None
    found = await read_page(
        services_of(request).database,
        campaign,
        after=query.after,
        until=head if query.before is None else min(head, query.before - 1),
        limit=limit + 1,
        seat=None if seat.is_gm else seat.id,
        only=EventFilter(query.type, query.character, query.seat, query.label, query.q),
        backwards=backwards,
    )
    page = found[-limit:] if backwards else found[:limit]
    onward = b"null" if len(found) <= limit else b"%d" % page[0 if backwards else -1].seq
    lines = b",".join(event.wire() for event in seen_by(seat, page))
    return json_response(b'{"events":[%b],"next":%b}' % (lines, onward))


routes = [state, events]

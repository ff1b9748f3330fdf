"""Reading a stretch of the log into a recap."""

from functools import partial

from tablelog.events.archive.format import decode_envelope
from tablelog.events.store.database import Database
from tablelog.events.store.reader import command_ends_around
from tablelog.events.store.sessions import PastSession, session_span, undone_steps
from tablelog.projections.ledger import Ledger
from tablelog.projections.recap.telling import Recap, Teller
from tablelog.projections.room import Seat
from tablelog.server.history.pace import Pace, whole_pages
from tablelog.server.live.replay import ledger_at
from tablelog.server.rules.games import GAMES


async def recap_of(database: Database, campaign: str, ledger: Ledger, seat: Seat, session: PastSession | None) -> Recap:
    """Without a `session`, of everything since the campaign was opened."""
    game, pace = GAMES[ledger.room.game], Pace()
    if session is None:
        (_, after), until = await command_ends_around(database, campaign, 1), ledger.seq
    else:
        after, until = await session_span(database, campaign, session, ledger.seq)
    start = await ledger_at(database, campaign, game.projection, after)
    teller = Teller(game.recap, start, seat, await undone_steps(database, campaign, after=after, head=ledger.seq))
    async for page in whole_pages(database, campaign, after, until):
        for event in page:
            teller.take(game.projection.catalogue.decode(event.foldable()), partial(_text, event.foldable()))
            if pace.due():
                await pace.give_way()
    return teller.recap(
        ledger.room,
        game.currency.show,
        session=session and session.number,
        title=session.title if session else "",
        started_at=session and session.started_at,
        ended_at=session and session.ended_at,
        closing_hash=session and session.closing_hash,
    )


def _text(body: bytes) -> str:
    return decode_envelope(body).text

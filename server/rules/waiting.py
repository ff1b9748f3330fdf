"""Telling players that their actions wait for someone else's answer."""

from tablelog.events.prompts import CommandWaiting, Wait
from tablelog.projections.views import waits_for
from tablelog.projections.world import World
from tablelog.server.rules.play import AnyPlay, Origin


def tell_waiters(play: AnyPlay, before: World) -> None:
    """Once, at a command's end: one question that follows another to the same person is no news."""
    after = play.world
    if before.prompts is after.prompts and before.hidden is after.hidden:
        return
    # Whatever the command was, its labels are none of a waiter's business.
    play.origin = Origin(play.seat.id)
    for seat in sorted({held.waiter for world in (before, after) for held in world.prompts.values() if held.waiter}):
        waits = waits_for(after, seat)
        if waits != waits_for(before, seat):
            whom = " and ".join(_in_words(play, wait) for wait in waits)
            name = play.ledger.room.seats[seat].name
            text = f"{name} waits for {whom}." if waits else f"{name} is no longer waiting."
            play.emit(CommandWaiting(waits), text, (seat,))


def _in_words(play: AnyPlay, wait: Wait) -> str:
    if wait.character is not None:
        return play.character(wait.character).name
    return "the GM" if wait.on == "gm" else "the other players"

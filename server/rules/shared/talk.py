"""Chat, whispers and notes."""

from typing import Annotated

from msgspec import Meta

from tablelog.events.envelope import TABLE, Audience
from tablelog.events.room import ChatSaid, NoteRemoved, NoteWritten
from tablelog.projections.room import Note
from tablelog.server.rules.commands import Command, Id, Line, Prose, SeatId, refers
from tablelog.server.rules.play import AnyPlay
from tablelog.server.rules.refusals import Forbidden, NotFound, Refusal, quoted
from tablelog.server.rules.rulebook import By, Rulebook
from tablelog.server.rules.shared.campaign import MOST_SEATS, seat_named

MOST_NOTES_A_SEAT = 50

NoteId = Annotated[Id, refers("note")]

rules = Rulebook()


class Say(Command, tag="chat.say"):
    """Say something to the table, or whisper it `to` some seats. The GM reads whispers too."""

    text: Annotated[str, Meta(min_length=1, max_length=10_000)]
    to: Annotated[tuple[SeatId, ...], Meta(max_length=MOST_SEATS)] | None = None


class WriteNote(Command, tag="note.write"):
    """Write a new note, or rewrite the `note` with this id. Any player may edit a shared one."""

    title: Line
    text: Prose
    note: NoteId | None = None
    shared: bool = False


class RemoveNote(Command, tag="note.remove"):
    """Remove one of your notes."""

    note: NoteId


@rules.command(Say, By.PLAYER)
def say(play: AnyPlay, command: Say) -> None:
    speaker = play.seat
    if command.to is None:
        play.emit_outside_undo(ChatSaid(command.text), f"{speaker.name}: {command.text}", TABLE)
        return
    to = tuple(dict.fromkeys(command.to))
    names = ", ".join(seat_named(play, seat).name for seat in to) or "the GM"
    text = f"{speaker.name} whispers to {names}: {command.text}"
    play.emit_outside_undo(ChatSaid(command.text, to), text, tuple(dict.fromkeys((speaker.id, *to))))


def _readers(note: Note) -> Audience:
    return TABLE if note.shared else (note.author,)


def _known_note(play: AnyPlay, id: str) -> Note:
    note = play.ledger.room.notes.get(id)
    if note is None or not (note.shared or play.seat.is_gm or note.author == play.seat.id):
        raise NotFound("unknown_note", f"There is no note {quoted(id)}.")
    return note


def _withdraw(play: AnyPlay, id: str, note: Note) -> None:
    if not play.seat.is_gm and note.author != play.seat.id:
        raise Forbidden("not_your_note", "Only its author or the GM can take a note away from the table.")
    play.emit_outside_undo(NoteRemoved(id), f"{play.seat.name} puts a note away.", _readers(note))


@rules.command(WriteNote, By.PLAYER)
def write_note(play: AnyPlay, command: WriteNote) -> None:
    if command.note is None:
        if sum(note.author == play.seat.id for note in play.ledger.room.notes.values()) >= MOST_NOTES_A_SEAT:
            raise Refusal("too_many_notes", f"A seat keeps at most {MOST_NOTES_A_SEAT} notes. Remove one first.")
        id, author = f"n{play.ledger.seq + 1}", play.seat.id
    else:
        old = _known_note(play, command.note)
        id, author = command.note, old.author
        if old.shared and not command.shared:
            _withdraw(play, id, old)
    written = NoteWritten(id, author, command.title, command.text, command.shared)
    readers = _readers(Note(author, command.title, command.text, command.shared))
    play.emit_outside_undo(written, f"{play.seat.name} writes a note: {command.title}", readers)


@rules.command(RemoveNote, By.PLAYER)
def remove_note(play: AnyPlay, command: RemoveNote) -> None:
    _withdraw(play, command.note, _known_note(play, command.note))

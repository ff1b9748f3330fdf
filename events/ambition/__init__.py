"""The events of Age of Ambition, and the sheets, entries and settings that they store."""

from tablelog.events.ambition import body, cards, combat, life
from tablelog.events.ambition.sheet import Sheet
from tablelog.events.catalogue import event_types

EVENTS = event_types(cards, body, combat, life)

__all__ = ["EVENTS", "Sheet"]

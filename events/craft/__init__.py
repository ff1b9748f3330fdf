"""The events of Fantasy Craft, and the sheet that they store."""

from msgspec import Struct


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    pass

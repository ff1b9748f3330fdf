"""The events of Age of Ambition, and the sheet that they store."""

from msgspec import Struct


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    pass

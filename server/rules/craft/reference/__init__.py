"""The screen's tables for the on-screen reference, made from the data that the rules use."""

from functools import cache

from tablelog.server.rules.craft.reference import combat, skills
from tablelog.server.rules.game import ReferenceTable


@cache
def tables() -> tuple[ReferenceTable, ...]:
    return (*skills.tables(), *combat.tables())

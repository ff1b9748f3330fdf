"""The state of a game of Fantasy Craft, and what each seat sees of it."""

from collections.abc import Mapping

from msgspec import Struct, field

from tablelog.events.craft import Sheet
from tablelog.projections.folds import Folds
from tablelog.projections.projection import Projection, Section
from tablelog.projections.world import Character, World


class CraftCharacter(Character, frozen=True, kw_only=True):
    sheet: Sheet


class CraftWorld(World, frozen=True, kw_only=True):
    characters: Mapping[str, CraftCharacter] = field(default_factory=dict)


class CraftCharacterView(Struct):
    pass


projection = Projection(
    world=CraftWorld,
    character=CraftCharacter,
    sheet=Sheet,
    events=[],
    folds=Folds[CraftWorld](),
    character_view=Section(CraftCharacterView, lambda character, sight: CraftCharacterView()),
    sections={},
)

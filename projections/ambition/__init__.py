"""The state of a game of Age of Ambition, and what each seat sees of it."""

from collections.abc import Mapping

from msgspec import Struct, field

from tablelog.events.ambition import Sheet
from tablelog.projections.folds import Folds
from tablelog.projections.projection import Projection, Section
from tablelog.projections.world import Character, World


class AmbitionCharacter(Character, frozen=True, kw_only=True):
    sheet: Sheet


class AmbitionWorld(World, frozen=True, kw_only=True):
    characters: Mapping[str, AmbitionCharacter] = field(default_factory=dict)


class AmbitionCharacterView(Struct):
    pass


projection = Projection(
    world=AmbitionWorld,
    character=AmbitionCharacter,
    sheet=Sheet,
    events=[],
    folds=Folds[AmbitionWorld](),
    character_view=Section(AmbitionCharacterView, lambda character, sight: AmbitionCharacterView()),
    sections={},
)

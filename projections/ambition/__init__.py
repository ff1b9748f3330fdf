"""The state of a game of Age of Ambition, and what each seat sees of it."""

from tablelog.events.ambition import EVENTS, Sheet
from tablelog.projections.ambition.folds import folds
from tablelog.projections.ambition.sections import SECTIONS
from tablelog.projections.ambition.state import AmbitionCharacter, AmbitionWorld
from tablelog.projections.ambition.views import AmbitionCharacterView, character_view
from tablelog.projections.projection import Projection, Section

projection = Projection(
    world=AmbitionWorld,
    character=AmbitionCharacter,
    sheet=Sheet,
    events=EVENTS,
    folds=folds,
    character_view=Section(AmbitionCharacterView, character_view),
    sections=SECTIONS,
)

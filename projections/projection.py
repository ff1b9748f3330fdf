"""One game's way from events to state, and from state to what a seat sees."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tablelog.events import characters, play, prompts, room
from tablelog.events.catalogue import Catalogue, event_types
from tablelog.events.envelope import Draw, EventData, Recorded
from tablelog.projections import shared_folds
from tablelog.projections.folds import Folds
from tablelog.projections.piles import WHOLE, after_drawing
from tablelog.projections.world import Character, OpenPrompt, World


class Sight(Struct, frozen=True):
    """All that a view may depend on besides the thing shown, so that a view is made again only when one changes.

    `unknown` holds the ids of the characters that must not be named. For a character's view, `sheet` says that its
    sheet and HP may be shown, and `private` that its hand may.
    """

    gm: bool
    unknown: frozenset[str]
    settings: Any
    sheet: bool = False
    private: bool = False


@dataclass(frozen=True)
class Section:
    """Shows one field of the world, under that field's name. `shape` is the type that `render` returns."""

    shape: Any
    render: Callable[[Any, Sight], Any]


class Projection:
    def __init__(
        self,
        *,
        world: type[World],
        character: type[Character],
        sheet: type[Struct],
        events: Iterable[type[EventData]],
        folds: Folds[Any],
        character_view: Section,
        sections: Mapping[str, Section],
    ) -> None:
        self.world = world
        self.character = character
        self.sheet = sheet
        self.catalogue = Catalogue([*event_types(room, characters, prompts, play), *events])
        self.character_view = character_view
        self.sections = sections
        creation = Folds[World]()
        creation.on(characters.CharacterCreated)(self._created)
        self._folds = Folds[World](creation, shared_folds.folds, folds).by_type
        # An event of any other type changes the world by its draws alone.
        self.folded_types: frozenset[type[EventData]] = frozenset({prompts.PromptOpened, *self._folds})

    @cached_property
    def skim(self) -> Callable[[bytes | memoryview], list[Recorded]]:
        """Decodes as much of these JSON lines as a fold reads. Follow the fold with `Ledger.read_steps`."""
        return self.catalogue.skimmer({*self.folded_types, *event_types(room)})

    def evolve(self, world: World, event: EventData, draws: tuple[Draw, ...], step: int | None) -> World:
        piles = None
        for draw in draws:
            if draw.card and not draw.typed:
                piles = piles or {**world.piles}
                piles[draw.deck] = after_drawing(piles.get(draw.deck, WHOLE), draw.card)
        if piles:
            world = replace(world, piles=piles)
        if type(event) is prompts.PromptOpened:
            world = replace(world, prompts={**world.prompts, event.prompt.id: OpenPrompt(event.prompt, step)})
        fold = self._folds.get(type(event))
        return world if fold is None else fold(world, event)

    def _created(self, world: World, event: characters.CharacterCreated) -> World:
        character = self.character(
            id=event.character,
            name=event.name,
            sheet=self.sheet(),
            owner=event.owner,
            npc=event.npc,
            hidden=event.hidden,
            group=event.group,
        )
        hidden = world.hidden | {character.id} if character.hidden else world.hidden
        return replace(world, characters={**world.characters, character.id: character}, hidden=hidden)

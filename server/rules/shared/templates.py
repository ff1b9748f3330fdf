"""NPC templates, the mobs made from them, and saved encounters."""

import itertools
from typing import Annotated

from msgspec import Meta, Struct, field

from tablelog.projections.world import Fighter
from tablelog.server.rules.commands import AnyCharacters, GameCommand, Id, Name, Prose, SeatId, refers
from tablelog.server.rules.money import Sum
from tablelog.server.rules.play import AnyPlay
from tablelog.server.rules.refusals import Refusal
from tablelog.server.rules.rulebook import By, Rulebook
from tablelog.server.rules.shared.characters import MOST_CHARACTERS, Create, Gear, SheetFields
from tablelog.server.rules.shared.combat import FOES, PARTY, Enter
from tablelog.server.rules.shared.prompts import Standing

Count = Annotated[int, Meta(ge=1, le=50)]
TemplateId = Annotated[Id, refers("entry:template")]

rules = Rulebook()


class Template(Struct, forbid_unknown_fields=True):
    """An NPC that can be made many times over."""

    name: Name
    sheet: SheetFields = field(default_factory=dict)
    gear: Gear = ()
    coin: Sum = 0


class Band(Struct, forbid_unknown_fields=True):
    template: TemplateId
    count: Count = 1
    hidden: bool = False
    side: Id = FOES


class Encounter(Struct, forbid_unknown_fields=True):
    """A fight prepared ahead."""

    name: Name
    bands: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=10)]
    notes: Prose = ""


class Spawn(GameCommand, tag="character.spawn"):
    """Make NPCs from a template. Several form a group, and are numbered. With an `owner` they are followers."""

    template: TemplateId
    count: Count = 1
    name: Name | None = None
    hidden: bool = False
    owner: SeatId | None = None
    standing: Standing = field(default_factory=dict)


class StartEncounter(GameCommand, tag="encounter.start"):
    """Make a saved encounter's NPCs and fight them, with these `characters` or by default the party that is present."""

    encounter: Annotated[Id, refers("entry:encounter")]
    characters: AnyCharacters | None = None
    surprised: Annotated[Id | None, Meta(description="The side that is surprised.")] = None
    standing: Standing = field(default_factory=dict)


def _spawn(play: AnyPlay, spawn: Spawn, taken: set[str]) -> list[str]:
    template = play.entry("template", spawn.template, Template)
    if len(taken) + spawn.count > MOST_CHARACTERS:
        raise Refusal("too_many_characters", f"A campaign has at most {MOST_CHARACTERS} characters.")
    stem, name = spawn.template[:56], (spawn.name or template.name)[:190]
    numbers = list(itertools.islice((n for n in itertools.count(1) if f"{stem}-{n}" not in taken), spawn.count))
    ids = [f"{stem}-{number}" for number in numbers]
    taken.update(ids)
    for id, number in zip(ids, numbers, strict=True):
        alone = spawn.count == 1 and (number == 1 or spawn.name is not None)
        play.then(
            Create(
                id,
                name if alone else f"{name} {number}",
                owner=spawn.owner,
                follower=True,
                hidden=spawn.hidden,
                group=ids[0] if spawn.count > 1 else None,
                sheet=template.sheet,
                gear=template.gear,
                coin=template.coin,
                standing=spawn.standing,
                id=spawn.id,
            )
        )
    return ids


@rules.command(Spawn, By.GM)
def spawn(play: AnyPlay, command: Spawn) -> None:
    _spawn(play, command, set(play.world.characters))


@rules.command(StartEncounter, By.GM)
def start_encounter(play: AnyPlay, command: StartEncounter) -> None:
    encounter = play.entry("encounter", command.encounter, Encounter)
    if command.characters is None:
        present = [character for character in play.characters() if character.owner and not character.away]
    else:
        present = [play.known(id) for id in command.characters]
    fighting = play.world.combat.fighters if play.world.combat else {}
    sides = {character.id: PARTY for character in present if character.id not in fighting and not character.retired}
    taken = set(play.world.characters)
    for band in encounter.bands:
        made = Spawn(band.template, band.count, hidden=band.hidden, standing=command.standing, id=command.id)
        sides |= dict.fromkeys(_spawn(play, made, taken), band.side)
    play.then(Enter({id: Fighter(side, side == command.surprised) for id, side in sides.items()}))

"""A character sheet: what is written down about someone, as against what has happened to them."""

from typing import Annotated, Literal

from msgspec import Meta, field

from tablelog.events.ambition.entries import ArmorValues, Weapon
from tablelog.events.ambition.terms import Boons, Kinds, Name, Offset, Rank, Score, Stored, Text, Word

MOST_NAMED = 100

Ranks = Annotated[dict[Word, Rank], Meta(max_length=MOST_NAMED)]
Names = Annotated[tuple[Name, ...], Meta(max_length=MOST_NAMED)]
SpellId = Annotated[Word, Meta(extra_json_schema={"refers": "entry:spell"})]
ManeuverId = Annotated[Word, Meta(extra_json_schema={"refers": "entry:maneuver"})]


class Stats(Stored, frozen=True):
    str: Annotated[Score, Meta(title="Strength")] = 5
    dex: Annotated[Score, Meta(title="Dexterity")] = 5
    spd: Annotated[Score, Meta(title="Speed")] = 5
    end: Annotated[Score, Meta(title="Endurance")] = 5
    int: Annotated[Score, Meta(title="Intelligence")] = 5
    per: Annotated[Score, Meta(title="Perception")] = 5
    chr: Annotated[Score, Meta(title="Charisma")] = 5
    det: Annotated[Score, Meta(title="Determination")] = 5


class FlatModifiers(Stored, frozen=True):
    """Added to the numbers that are worked out from stats."""

    attack: Offset = 0
    defense: Offset = 0
    willpower: Offset = 0
    move: Offset = 0
    encumbrance: Offset = 0
    hp: Offset = 0


class Status(Stored, frozen=True):
    stratum: Literal["common", "gentle", "noble"] = "common"
    standing: Annotated[Score, Meta(description="Usually 1 to 5.")] = 1


class Bond(Stored, frozen=True):
    name: Name = "Bond"
    character: Annotated[
        Word | None, Meta(description="Who it is with, if they are in play.", extra_json_schema={"refers": "character"})
    ] = None
    known: Annotated[bool, Meta(description="An NPC's Bond that the players know of, and so can exploit.")] = False


class Trait(Stored, frozen=True):
    """A trait or a weakness. One that `needs` Influence or a Bond counts only for the flip after it is activated."""

    name: Name = "Trait"
    text: Text = ""
    boons: Boons = 0
    banes: Boons = 0
    on: Kinds = ()
    needs: Literal["influence", "bond"] | None = None


Traits = Annotated[tuple[Trait, ...], Meta(max_length=MOST_NAMED)]


class Sheet(Stored, frozen=True):
    stats: Stats = Stats()
    luck: Annotated[Score, Meta(description="What a face card is worth, and the size of a hand.")] = 5
    size: Offset = 0
    skills: Ranks = field(default_factory=dict)
    lores: Annotated[Ranks, Meta(title="Arcane Lores")] = field(default_factory=dict)
    styles: Annotated[Ranks, Meta(title="Fighting Styles")] = field(default_factory=dict)
    armor: ArmorValues = (0, 0)
    modifiers: FlatModifiers = FlatModifiers()
    unarmed: Weapon = Weapon(name="Unarmed", damage=(1, 1, 2, 2, 3), close=True, negligible=True)
    status: Status = Status()
    bonds: Annotated[tuple[Bond, ...], Meta(max_length=MOST_NAMED)] = ()
    influence: Annotated[Names, Meta(description="Sources of Influence, a point each.")] = ()
    experiences: Names = ()
    traits: Traits = ()
    weaknesses: Traits = ()
    ambitions: Names = ()
    affinity: Annotated[Word | None, Meta(title="Mystic Affinity")] = None
    wild_affinity: Annotated[Word | None, Meta(description="An affinity gained from a spell gone wrong.")] = None
    spells: Annotated[tuple[SpellId, ...], Meta(max_length=MOST_NAMED)] = ()
    maneuvers: Annotated[tuple[ManeuverId, ...], Meta(max_length=MOST_NAMED)] = ()
    notes: Annotated[str, Meta(max_length=10_000)] = ""

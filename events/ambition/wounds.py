"""A row of a Grave Wound table, and the rows that are house rules."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog.events.ambition.entries import Trial
from tablelog.events.ambition.terms import Consequences, Kinds, Name, Stored, Text, Word


class Impairment(Stored, frozen=True, omit_defaults=True):
    """What a wound does for as long as it lasts."""

    weaknesses: Annotated[tuple[Word, ...], Meta(max_length=10)] = ()
    useless: Literal["arm", "leg", "fingers", "eyes"] | None = None
    bane_on: Kinds = ()
    in_armor: Annotated[bool, Meta(description="The bane counts only while armor is worn.")] = False


class Treatment(Stored, frozen=True):
    """What changes a wound before it heals, and what is left `after` it. A `procedure` may call for a `flip`."""

    by: Literal["first_aid", "bandage", "procedure"] = "procedure"
    name: Name = "Treat the wound"
    flip: Trial | None = None
    after: Impairment = Impairment()


class WoundRow(Stored, frozen=True, omit_defaults=True):
    name: Name = "Grave Wound"
    text: Text = ""
    consequences: Consequences = ()
    drops: Annotated[bool, Meta(description="What the struck arm holds is dropped.")] = False
    lasting: Impairment = Impairment()
    onset: Literal["now", "next_round", "after_combat", "hour"] = "now"
    treatment: Treatment | None = None
    fatal: Annotated[bool, Meta(description="It kills in a day unless it is treated.")] = False


_NUMB_ARM = Impairment(bane_on=("arm",))


class HouseRows(Stored, frozen=True):
    """The rows that are missing from the screen, named for their table and first card."""

    burn_q: WoundRow = WoundRow("Scorched face", "A bane on Charisma flips.", lasting=Impairment(bane_on=("chr",)))
    cut_7: WoundRow = WoundRow(
        "Slashed side", "Bleeding, and Frail.", ("bleeding",), lasting=Impairment(weaknesses=("frail",))
    )
    fr_9: WoundRow = WoundRow("Frozen arm", "Drops what it holds; a bane on using it.", drops=True, lasting=_NUMB_ARM)
    pi_5: WoundRow = WoundRow("Deep puncture", "Two Bleeding.", ("bleeding", "bleeding"))
    sm_2: WoundRow = WoundRow(
        "Battered chest", "Stun, and Frail.", ("stun",), lasting=Impairment(weaknesses=("frail",))
    )
    sm_6: WoundRow = WoundRow("Ringing head", "A bane on Perception flips.", lasting=Impairment(bane_on=("per",)))
    sm_k: WoundRow = WoundRow("Knock on the head", "Dazed.", ("dazed",))
    tox_9: WoundRow = WoundRow(
        "Poisoned arm", "Drops what it holds; a bane on using it.", drops=True, lasting=_NUMB_ARM
    )

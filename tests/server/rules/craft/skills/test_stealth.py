import pytest

from tests.server.rules.craft.craft_table import MINUTE, TRAINED, checked, modifiers
from tests.support.table import of_type, only


def test_hiding(ada):
    assert modifiers(ada, "hide", "light", ["none", "faint", "dim", "bright", "intense"]) == [4, 2, 0, -2, -4]
    assert modifiers(ada, "hide", "noise", ["extreme", "heavy", "moderate", "faint", "none"]) == [4, 2, 0, -2, -4]
    scenery = ["dense_and_obscuring", "dense_or_obscuring", "ordinary", "sparse_or_revealing", "sparse_and_revealing"]
    assert modifiers(ada, "hide", "scenery", scenery) == [4, 2, 0, -2, -4]
    assert modifiers(ada, "hide", "species", ["close", "similar", "unlike"], skill="blend") == [-2, -4, -10]
    assert ada.denied("hide", species="alien") == "impossible"
    doings = [
        "whispering",
        "talking",
        "screaming",
        "creeping",
        "hurrying",
        "running",
        "quiet_attack",
        "noisy_attack",
        "loud_attack",
    ]
    assert modifiers(ada, "hide", "doing", [[doing] for doing in doings]) == [0, -2, -4, 0, -4, -10, -2, -4, -10]
    ada.do("craft.surroundings", light="none", noise="heavy")
    assert modifiers(ada, "hide", "skill", ["sneak"]) == [6]


def test_size_and_senses_come_from_the_characters(ada):
    ada.npc("giant", size="huge")
    ada.npc("imp", size="small")
    assert modifiers(ada, "hide", "observers", [["giant"], ["imp"]]) == [8, -4]
    ada.give("deafened", character="imp")
    found = []
    for condition in ("blinded", "deafened"):
        found += modifiers(ada, "hide", "observers", [["imp"]])
        ada.give(condition)
    assert found + modifiers(ada, "hide", "observers", [["imp"]]) == [0, -2, -4]


def test_nobody_rolls_against_an_observer_who_is_blind_and_deaf(ada):
    ada.npc()
    ada.give("blinded", "deafened", character="orc")
    assert of_type(ada.craft("hide", observers=["orc"]), "craft.checked") == []
    assert ada.conditions() == {"hidden": 1}


def test_one_hides_from_the_keenest_observer_until_a_search_succeeds(ada):
    ada.npc(skills=TRAINED)
    ada.npc("hawk", skills={"notice": 5})
    events = ada.craft("hide", observers=["orc", "hawk"], dice=[15, 10])
    assert (checked(events)["target"], ada.conditions()) == ("hawk", {"hidden": 1})
    ada.craft("search", "orc", target="ada", dice=[9, 10])
    assert ada.conditions() == {"hidden": 1}
    ada.craft("search", "orc", target="ada", dice=[11, 10])
    assert ada.conditions() == {}


@pytest.mark.parametrize(
    ("fields", "modifier", "minutes"),
    [
        ({"details": "small"}, 0, 10),
        ({"details": "moderate"}, -2, 15),
        ({"details": "large"}, -4, 20),
        ({"details": "moderate", "props": True}, -2, 7),
        *(({"changes": [change], "props": True}, -4, 10) for change in ("height", "weight", "gender")),
        ({"species": "close", "props": True}, -2, 7),
        ({"species": "similar", "props": True}, -4, 10),
        ({"species": "unlike", "props": True}, -10, 15),
        ({"age_steps": 2, "props": True}, -4, 10),
    ],
)
def test_each_change_of_a_disguise_adds_its_penalty_and_its_dice(ada, fields, modifier, minutes):
    dice = (minutes * 2 + 1 if fields.get("props") else minutes) // 5
    events = ada.craft("disguise", **fields, dice=[10] + [5] * dice)
    assert (checked(events)["total"] - 11, only(events, "craft.time_taken")["seconds"]) == (modifier, minutes * MINUTE)


def test_some_disguises_need_props_and_some_cannot_be_done(ada):
    assert ada.denied("disguise", changes=["height"]) == "needs_props"
    assert ada.denied("disguise", species="alien", props=True) == "impossible"

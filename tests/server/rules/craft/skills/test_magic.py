from tests.server.rules.craft.craft_table import dcs
from tests.support.table import of_type

CASTER = {"skills": {"spellcasting": 10}, "spell_points": 50, "attributes": {"cha": 16}}


def test_each_spell_level_has_its_dc_and_costs_its_points_even_in_failure(quick):
    quick.hero(**CASTER)
    assert dcs(quick, "cast", "level", range(10), dice=[2]) == [13, 16, 19, 22, 25, 28, 31, 34, 37, 40]
    assert (quick.numbers("spell_points"), quick.denied("cast", level=6)) == (5, "no_spell_points")
    quick.do("scene.end")
    assert quick.numbers("spell_points") == 50


def test_a_save_halves_a_spells_damage_and_wards_off_its_condition(quick):
    quick.hero(**CASTER)
    quick.npc(vitality=30)
    quick.npc("imp", vitality=30)
    events = quick.craft(
        "cast", spell="cinder-burst", targets=["orc", "imp"], cover="half", dice=[12, 3, 3, 3, 4, 11, 10]
    )
    assert [hit["amount"] for hit in of_type(events, "craft.damaged")] == [6, 13]
    quick.craft("cast", spell="briar-snare", targets=["orc", "imp"], dice=[12, 13, 12])
    assert (quick.conditions("orc"), quick.conditions("imp")) == ({}, {"entangled": 1})


def test_a_spell_heals_or_leaves_a_modifier_and_gives_the_caster_away(quick):
    quick.hero(**CASTER)
    quick.craft("set", vitality=1)
    quick.give("hidden")
    quick.craft("cast", spell="second-wind", targets=["ada"], dice=[6, 2, 3])
    for _ in range(2):
        quick.craft("cast", spell="stone-coat", targets=["ada"], dice=[9])
    assert (quick.numbers("vitality", "damage_reduction"), quick.conditions()) == ((6, 2), {})


def test_a_known_spell_outlasts_its_entry(quick):
    quick.hero(**CASTER)
    quick.craft("spell.learn", spell="spark")
    quick.do("entry.remove", kind="spell", entry="spark")
    assert dcs(quick, "cast", "spell", ["spark"]) == [13]
    quick.craft("spell.forget", spell="spark")
    assert quick.denied("cast", spell="spark") == "unknown_entry"


def test_concentrating(ada):
    assert dcs(ada, "concentrate", "distraction", [None, "mild", "moderate", "extreme", "incredible"]) == [
        10,
        14,
        20,
        25,
        30,
    ]
    assert dcs(ada, "concentrate", "damage", [1, 10, 11, 25, 26]) == [20, 20, 25, 25, 30]
    assert dcs(ada, "concentrate", "explosion", [61, 60, 31, 30, 11, 10]) == [10, 20, 20, 25, 25, 30]
    assert dcs(ada, "concentrate", "fury", [1, 2, 3, 4], distraction="mild") == [14, 20, 25, 30]
    ada.give("bleeding", "flanked", "fatigued", "fatigued", "shaken", "shaken", "shaken")
    assert dcs(ada, "concentrate", "damage", [0]) == [10 + 4 + 4 + 8 + 12]

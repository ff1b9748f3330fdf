from tests.server.rules.craft.craft_table import dcs, modifiers
from tests.support.table import of_type


def test_balancing(ada):
    assert dcs(ada, "balance", "angle", [0, 30, 31, 60, 61, 90]) == [10, 10, 15, 15, 20, 20]
    assert dcs(ada, "balance", "width", [12, 9, 8, 5, 4, 0]) == [10, 10, 15, 15, 25, 25]
    footing = [["shifting"], ["slippery"], ["attacked"], ["shifting", "slippery", "shifting"]]
    assert dcs(ada, "balance", "circumstances", footing, surface="wide_ledge") == [14, 20, 20, 24]
    assert ada.denied("balance", angle=3, width=3) == ada.denied("balance") == "invalid_field"


def test_climbing(ada):
    assert dcs(ada, "climb", "holds", ["common", "infrequent", "rare"]) == [10, 15, 20]
    faces = [["rests"], ["unstable"], ["slippery"], ["attacked"]]
    assert dcs(ada, "climb", "circumstances", faces, holds="common") == [6, 14, 20, 20]
    assert dcs(ada, "climb", "dragging", [1, 2], holds="rare", circumstances=["slippery"]) == [34, 38]
    assert ada.denied("climb", holds="rare", dragging=3) == "invalid_field"


def test_swimming(ada):
    assert dcs(ada, "swim", "water", ["calm", "rough", "stormy"]) == [10, 15, 25]
    assert dcs(ada, "swim", "circumstances", [["rests"], ["attacked"]], water="calm", dragging=2) == [14, 28]


def test_an_attack_counts_by_itself_in_its_round_and_the_next(ada):
    ada.npc()
    ada.fight("orc", "ada")
    ada.craft("attack", "orc", target="ada", dice=[2])
    found = dcs(ada, "climb", "circumstances", [["attacked"]], holds="common")
    for _ in range(2):
        ada.play("combat.round")
        found += dcs(ada, "climb", "holds", ["common"])
    assert found == [20, 20, 10]


def test_riding(ada):
    assert modifiers(ada, "ride", "maneuver", ["balance", "break_fall", "jump", "push_limit", "swim"]) == [
        -4,
        -10,
        0,
        0,
        -4,
    ]
    assert modifiers(ada, "ride", "maneuver", ["swim"], aquatic=True) == [0]
    assert modifiers(ada, "ride", "room", ["open", "close", "crowded", "tight"]) == [4, 0, -4, -10]
    riding = [["near_flame"], ["through_flame"], ["near_flame", "through_flame"], ["fast"], ["wild"]]
    assert modifiers(ada, "ride", "circumstances", riding) == [-10, -20, -20, -4, -10]


def test_foraging(ada):
    assert dcs(ada, "forage", "land", ["fertile", "harsh", "barren"]) == [10, 15, 20]
    assert dcs(ada, "forage", "push_limit", [1, 3], land="fertile") == [14, 22]


def test_tracking(ada):
    assert modifiers(ada, "track", "pace", ["slow", "brisk", "fast"]) == [0, -2, -4]
    assert modifiers(ada, "track", "prey_pace", ["slow", "brisk", "fast"]) == [0, 2, 4]
    assert modifiers(ada, "track", "prey_size", ["tiny", "small", "large", "huge"]) == [-4, -2, 2, 4]
    assert modifiers(ada, "track", "ground", ["soft", "yielding", "firm", "hard"]) == [4, 2, 0, -2]
    assert modifiers(ada, "track", "days", [1, 5, 6]) == [-2, -10, -10]
    assert modifiers(ada, "track", "rain_hours", [1, 5, 6], days=9) == [-12, -20, -20]


def test_a_tracked_character_opposes_and_gives_its_own_size_and_bleeding(ada):
    ada.npc(size="large")
    ada.give("bleeding", character="orc")
    hunter, prey = of_type(ada.craft("track", prey="orc", prey_skill="blend", dice=[5, 11]), "craft.checked")
    assert (hunter["total"], hunter["success"], prey["skill"]) == (12, True, "blend")

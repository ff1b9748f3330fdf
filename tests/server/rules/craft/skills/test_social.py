import pytest

from tests.server.rules.craft.craft_table import modifiers
from tests.support.table import of_type

RISKS = ["none", "slight", "moderate", "extreme", "deadly"]
INCENTIVES = ["incredible", "extreme", "moderate", "slight", "none"]


def test_bluffing(ada):
    lies = ["believable", "plausible", "unremarkable", "questionable", "suspect"]
    assert modifiers(ada, "bluff", "lie", lies) == [10, 4, 0, -4, -10]


def test_persuading(ada):
    assert modifiers(ada, "persuade", "risk", RISKS) == [4, 0, -2, -4, -10]
    assert modifiers(ada, "persuade", "incentive", INCENTIVES) == [10, 4, 0, -2, -4]


def test_coercing(ada):
    assert modifiers(ada, "coerce", "risk", RISKS) == [2, 0, -4, -10, -15]
    assert modifiers(ada, "coerce", "incentive", INCENTIVES) == [4, 2, 0, -4, -10]


@pytest.mark.parametrize(
    ("action", "skills"),
    [("bluff", ["bluff", "sense_motive"]), ("persuade", ["impress", "resolve"]), ("coerce", ["intimidate", "resolve"])],
)
def test_the_target_resists_with_the_right_skill(ada, action, skills):
    ada.npc()
    assert [roll["skill"] for roll in of_type(ada.craft(action, target="orc"), "craft.checked")] == skills
    assert ada.denied(action, target="orc", dc=10) == "invalid_field"

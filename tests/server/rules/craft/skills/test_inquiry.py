import pytest

from tests.server.rules.craft.craft_table import DAY, HOUR, MINUTE, checked
from tests.support.table import only


def task(table, action, dice, **fields):
    """The DC, the modifier and the seconds taken, when every die of time shows its top face."""
    count, sides = map(int, dice.split("d"))
    events = table.craft(action, **fields, dice=[10] + [sides] * count)
    timed = next(event for event in events if event["type"] == "craft.time_taken")
    assert [draw["sides"] for draw in timed["draws"]] == [sides] * count
    return checked(events)["dc"], checked(events)["total"] - 11, timed["data"]["seconds"]


def test_research(ada):
    for area, dice, dc, seconds in [
        ("single", "1d6", 10, 6 * HOUR),
        ("several", "2d6", 15, 12 * HOUR),
        ("dozens", "4d6", 20, 24 * HOUR),
        ("hundreds", "1d6", 25, 6 * DAY),
        ("thousands", "4d6", 30, 24 * DAY),
    ]:
        assert task(ada, "research", dice, area=area) == (dc, 0, seconds)
    for fields, dc, hours in [
        ({"order": "organized"}, 6, 3),
        ({"order": "disorganized"}, 14, 12),
        ({"links": "all"}, 0, 1.5),
        ({"links": "most"}, 6, 3),
        ({"links": "few"}, 14, 12),
        ({"links": "none", "order": "organized"}, 16, 12),
    ]:
        assert task(ada, "research", "1d6", area="single", **fields) == (dc, 0, hours * HOUR)


def test_puzzles(ada):
    assert task(ada, "puzzle", "1d6", difficulty="trivia") == (10, 0, 36)
    assert task(ada, "puzzle", "1d6", difficulty="challenging") == (15, 0, 6 * MINUTE)
    assert task(ada, "puzzle", "4d6", difficulty="grueling") == (25, 0, 24 * MINUTE)
    assert task(ada, "puzzle", "1d6", difficulty="maddening") == (40, 0, 6 * HOUR)


def test_taking_10_or_20_takes_twice_or_twenty_times_as_long_and_tasks_queue(ada):
    for take in (10, 20):
        ada.craft("puzzle", difficulty="maddening", take=take, dice=[1])
    assert (ada.numbers("task")["until"], ada.view()["clock"]) == (22 * HOUR, 0)


@pytest.mark.parametrize("action", ["canvass", "availability"])
def test_each_size_of_settlement_at_both_edges(ada, action):
    for edges, dice, modifier, seconds in [
        ((0,), "1d6", -20, 6 * DAY),
        ((1, 50), "4d6", -10, 24 * HOUR),
        ((51, 200), "2d6", -5, 12 * HOUR),
        ((201, 1000), "1d6", 0, 6 * HOUR),
        ((1001, 5000), "1d4", 5, 4 * HOUR),
        ((5001, 25000), "1d4", 10, 4 * HOUR),
        ((25001, 10**6), "1d6", 20, 6 * HOUR),
    ]:
        for inhabitants in edges:
            assert task(ada, action, dice, inhabitants=inhabitants) == (None, modifier, seconds)
    assert task(ada, action, "1d4", population="dense", adversaries=True) == (None, -5, 8 * HOUR)


def test_what_canvassing_turns_up_goes_by_its_total(ada):
    heard = [
        ada.craft("canvass", population="average", modifier=total - 11, dice=[10]) for total in (15, 16, 30, 31, 45, 46)
    ]
    expected = ["dubious", "fruitful", "fruitful", "illuminating", "illuminating", "revelatory"]
    assert [only(events, "craft.concluded")["outcome"] for events in heard] == expected

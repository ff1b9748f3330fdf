"""Coin, fights, the clock, chat and notes."""

import pytest

from tests.support.table import only


def coins(table):
    view = table.view()
    return [view["characters"]["ada"]["coin"], view["characters"]["bo"]["coin"], view["purse"]]


@pytest.mark.parametrize(("amount", "worth"), [(7, 7), ("7", 7), ("2gp 5 cp", 205), ("1,000 Gold, 2 cp", 100_002)])
def test_coin_is_typed_in_coins(table, amount, worth):
    table.do("award.give", kind="coin", amount=amount)
    assert coins(table) == [worth, worth, 0]


@pytest.mark.parametrize("amount", ["1.5 gp", "2 zorkmids", "-3", "gp", "1 2", "99999999999999 gp"])
def test_a_sum_that_cannot_be_read_is_refused(table, amount):
    assert table.refused("award.give", kind="coin", amount=amount).code == "invalid_sum"


def test_coin_moves_between_characters_and_the_purse_and_is_never_made_or_owed(table):
    table.do("award.give", kind="coin", amount=11, split=True)
    table.do("coin.give", "ada", character="ada", to="bo", amount=2)
    table.do("coin.give", "bo", character="bo", amount=4)
    table.do("coin.take", "ada", character="ada", amount=1)
    assert coins(table) == [4, 3, 4]
    assert table.refused("coin.take", "ada", character="ada", amount=5).code == "cannot_afford"
    assert table.refused("coin.give", "ada", character="bo", amount=1).status == 403
    for command in ("coin.give", "coin.take", "coin.spend"):
        assert "`amount` is nothing" in table.refused(command, character="ada", amount=0).detail


def test_people_join_and_leave_a_fight_and_each_round_takes_its_time(table):
    assert table.refused("combat.round").code == "no_combat"
    table.do("combat.start", characters=["ada"])
    assert table.refused("combat.start", characters=["bo"]).code == "in_combat"
    table.do("combat.round")
    table.do("combat.join", "bo", characters=["bo"], side="turncoats")
    table.do("combat.leave", "ada", character="ada")
    assert table.view()["combat"] == {"round": 2, "fighters": {"bo": {"side": "turncoats", "surprised": False}}}
    table.do("combat.end")
    assert (table.view()["combat"], table.view()["clock"]) == (None, 12)


def test_only_the_gm_moves_the_clock(table):
    assert table.refused("clock.advance", "ada", days=1).status == 403
    (event,) = table.do("clock.advance", days=1, minutes=2)
    assert (event["data"]["now"], event["text"]) == (86_520, "Time passes: 1 day 2 minutes.")


def test_a_whisper_is_for_its_seats_and_the_gm(table):
    table.seat("cy")
    table.do("chat.say", "ada", text="psst\nover here", to=["bo"])
    heard = {seat: table.log(seat)[-1]["type"] == "chat.said" for seat in ("ada", "bo", "gm", "cy", "tv")}
    assert heard == {"ada": True, "bo": True, "gm": True, "cy": False, "tv": False}
    assert table.log()[-1]["text"] == "Ada whispers to Bo: psst over here"
    assert table.view("cy")["seq"] == table.view()["seq"] - 1
    assert table.refused("chat.say", text="hello", to=["nobody"]).status == 404


def test_notes_are_private_or_shared_and_lie_outside_undo(table):
    note = only(table.do("note.write", "ada", title="Clue", text="the butler"), "note.written")["note"]
    assert table.view("bo")["notes"] == {}
    assert table.refused("note.write", "bo", note=note, title="", text="").status == 404
    table.do("note.write", "ada", note=note, title="Clue", text="the butler", shared=True)
    table.do("note.write", "bo", note=note, title="Clue", text="the cook", shared=True)
    assert table.refused("note.remove", "bo", note=note).status == 403
    table.do("history.undo")
    table.do("note.write", "ada", note=note, title="Clue", text="the cook!")
    assert (table.view("bo")["notes"], table.view("ada")["notes"][note]["text"]) == ({}, "the cook!")


@pytest.mark.parametrize(
    ("expression", "dice", "total"),
    [
        ("2d6+3", [2, 5], 10),
        (" D20 - 1d4 - 1 ", [15, 2], 12),
        ("4d6kh3", [1, 4, 3, 6], 13),
        ("2d20kl1", [17, 4], 4),
        ("2d6!", [6, 2, 6, 1], 15),
        ("d%", [100], 100),
    ],
)
def test_dice_expressions(table, expression, dice, total):
    assert only(table.do("dice.roll", "ada", expression=expression, dice=dice), "dice.rolled")["total"] == total


@pytest.mark.parametrize(
    "expression", ["101d6", "60d6+60d6", "1d1001", "1d1!", "0d6", "2d6kh3", "7", "2d", "2d6 3", "d٦"]
)
def test_dice_beyond_the_limits_are_refused(table, expression):
    assert table.refused("dice.roll", expression=expression).code == "invalid_dice"

"""A whole adventure, in which nobody looks anything up or does a sum. Every figure is worked from the screen."""

from collections import Counter

from tests.server.rules.craft.craft_table import DAY, HOUR, attacked, checked
from tests.support.table import of_type, only

ADA = {
    "level": 3,
    "attributes": {"str": 16, "dex": 14, "con": 12, "wis": 12},
    "vitality": 30,
    "base_attack": 3,
    "base_defense": 2,
    "skills": {"athletics": 6, "sneak": 5, "survival": 6, "haggle": 4, "crafting": 5},
}
BO = {
    "level": 3,
    "attributes": {"int": 16, "wis": 14, "cha": 14},
    "vitality": 18,
    "spell_points": 4,
    "skills": {"investigate": 6, "medicine": 6, "spellcasting": 6, "impress": 5},
}


def test_the_bandits_of_the_gorge(table):
    table.hero("ada", **ADA)
    table.hero("bo", **BO)
    table.do("award.give", kind="coin", amount=60)
    table.do("session.start")

    def player(seat, action, **fields):
        return table.do(f"craft.{action}", by=seat, character=seat, **fields)

    # In town: Bo asks around while Ada shops.
    player("bo", "canvass", inhabitants=3000, dice=[16])
    assert only(table.answer("boost", by="bo", dice=[2, 3]), "craft.concluded")["outcome"] == "illuminating"
    player("ada", "availability", population="dense", dice=[4])
    table.answer("keep", by="ada", dice=[2])
    assert table.refused("craft.buy", by="ada", character="ada", entry="mail").code == "unavailable"
    table.do("character.spawn", template="trader", standing={"*": "default"})
    player("ada", "bargain", opponent="trader-1", goods="sword", dice=[14, 8])
    table.answer("keep", by="ada")
    table.answer("accept", by="ada")
    assert table.numbers("silver") == 60 - 44
    table.do("clock.advance", hours=3)
    table.do("scene.end")

    # The trail, the cliff and the camp.
    table.do("character.spawn", template="captain", hidden=True, standing={"*": "default"})
    table.do("character.spawn", template="bandit", count=4, hidden=True, standing={"*": "default"})
    bandits = [f"bandit-{number}" for number in range(1, 5)]
    assert checked(player("ada", "track", dc=15, ground="soft", days=2, prey_pace="brisk", dice=[7]))["total"] == 16
    player("ada", "climb", holds="rare", circumstances=["slippery"], dragging=1, dice=[19])
    climb = checked(table.answer("boost", by="ada", dice=[4, 2]))
    assert (climb["total"], climb["dc"], climb["success"]) == (34, 34, True)
    assert "bandit" not in str(table.view("ada")["characters"]).lower()
    for id in ("captain-1", *bandits):
        table.do("character.reveal", character=id)
    table.do("craft.surroundings", light="dim", noise="heavy")
    player("ada", "hide", observers=["captain-1", *bandits], scenery="dense_or_obscuring", dice=[9, 12])
    assert table.conditions() == {"hidden": 1}

    # Round 1: Ada strikes from hiding, and maims the captain. Bo burns half the mob, and the rest run.
    table.do("combat.start", characters=["ada", "bo", "captain-1", *bandits], dice=[18, 12, 3, 15])
    player("ada", "attack", target="captain-1", dice=[19])
    table.answer("activate_1", by="ada", dice=[8])
    assert table.numbers("vitality", "wounds", character="captain-1") == (32, 13 - (8 + 3 - 3))
    asked = len(table.sealed)
    assert not attacked(table.do("craft.attack", by="ada", character="ada", target="captain-1", auto=True, dice=[9]))[
        "success"
    ]
    mob = table.do("craft.mob_attack", character="bandit-1", targets=["ada", "bo"], dice=[5, 12, 4, 6, 3])
    assert [each["success"] for each in of_type(mob, "craft.attacked")] == [False, True, False, False]
    assert Counter(event["type"] for event in table.log()[asked:])["prompt.opened"] == 0
    table.do("craft.turn.end")
    assert (table.acting(), table.numbers("vitality", character="bo")) == (["bo"], 14)
    player("bo", "cast", spell="cinder-burst", targets=bandits[:2], dice=[13, 4, 4, 4, 4, 5, 6, 5, 6])
    assert [prompt["kind"] for prompt in table.prompts()] == ["morale"]
    assert checked(table.answer("check", dice=[2]))["dc"] == 20
    assert table.character("bandit-4", by="ada")["morale"]["name"] == "rout"
    player("bo", "turn.end")

    # The captain brings the roof down on Ada, who fails her save: a battered leg.
    table.do("craft.damage", character="ada", amount=27, dice=[6, 11, 5, 1])
    assert (table.injuries(), table.numbers("vitality", "speed")) == (["battered_leg"], (3, 20))
    table.do("craft.turn.end")
    player("ada", "attack", target="captain-1", dice=[15, 8])
    table.do("craft.morale", character="captain-1", trigger="three_quarters_down", modifier=-4, dice=[2])
    assert table.character("captain-1", by="bo")["morale"]["name"] == "surrender"
    table.do("combat.end")

    # Healing, and a month at home.
    player("bo", "mend", target="ada", dice=[10, 5, 4])
    player("ada", "heal", dice=[4])
    table.do("craft.rest", hours=4)
    assert table.numbers("vitality") == 3 + 3 + 4 + 12
    table.do("craft.adventure.end")
    table.do("craft.downtime.start", unit="months", count=1)
    player("ada", "downtime", skill="crafting", earn="income", dice=[12])
    player("bo", "downtime", skill="impress", earn="reputation", dice=[19])
    table.do("craft.downtime.end")
    assert table.numbers("silver", "vitality", "speed") == (16 + 150, 30, 30)
    assert table.numbers("reputation", character="bo") == 2
    assert table.view()["clock"] == 30 * DAY + 7 * HOUR + 12
    table.do("session.end")
    assert table.prompts() == []
    table.check_replay()

"""The rules of Age of Ambition."""

from tablelog.events.ambition import entries
from tablelog.projections.ambition import projection
from tablelog.server.rules import shared
from tablelog.server.rules.game import Game, Hooks
from tablelog.server.rules.money import Currency
from tablelog.server.rules.rulebook import Rulebook

GAME = Game(
    name="ambition",
    title="Age of Ambition",
    projection=projection,
    rulebook=Rulebook(shared.rules),
    hooks=Hooks(),
    currency=Currency({"gp": 1600, "sp": 80, "bp": 8, "bits": 1}, {"bit": "bits"}),
    awards={},
    entry_kinds={
        "weapon": entries.Weapon,
        "armor": entries.Armor,
        "item": entries.Item,
        "spell": entries.Spell,
        "maneuver": entries.Maneuver,
        "downtime_action": entries.DowntimeAction,
    },
    samples={},
    prompt_kinds={},
    tables=list,
    demo=(),
)

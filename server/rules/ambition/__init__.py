"""The rules of Age of Ambition."""

from tablelog.events.ambition import entries
from tablelog.projections.ambition import projection
from tablelog.projections.ambition.recap import RECAP
from tablelog.server.rules import shared
from tablelog.server.rules.ambition import (
    consequences,
    damage,
    defense,
    downtime,
    effects,
    flip_commands,
    flips,
    healing,
    rounds,
)
from tablelog.server.rules.ambition.hooks import AWARDS, AmbitionHooks
from tablelog.server.rules.ambition.samples import DEMO, SAMPLES
from tablelog.server.rules.game import Game, PromptKind
from tablelog.server.rules.money import Currency
from tablelog.server.rules.rulebook import Rulebook

_TOPICS = (shared, consequences, damage, defense, downtime, effects, flip_commands, flips, healing, rounds)

_PROMPT_KINDS = {
    flips.FLIP: PromptKind(
        "Keeping a card, or pushing your luck",
        {flips.BEST: "Keep the best card; ask only when pushing could help"},
        flips.BEST,
    ),
    flip_commands.CALL: PromptKind("Spending something on a flip that the GM calls for", {}),
    rounds.TURN: PromptKind(
        "A fast or a slow turn", {"fast": "Fast", "slow": "Slow", rounds.SAME: "As in the last round"}, rounds.SAME
    ),
    rounds.AFTERMATH: PromptKind(
        "What becomes of an NPC left Bleeding or Dying", {"tended": "It is patched up", "dies": "It dies"}
    ),
}

GAME = Game(
    name="ambition",
    title="Age of Ambition",
    projection=projection,
    recap=RECAP,
    rulebook=Rulebook(*(topic.rules for topic in _TOPICS)),
    hooks=AmbitionHooks(),
    currency=Currency({"gp": 1600, "sp": 80, "bp": 8, "bits": 1}, {"bit": "bits"}),
    awards=AWARDS,
    entry_kinds={
        "weapon": entries.Weapon,
        "armor": entries.Armor,
        "item": entries.Item,
        "spell": entries.Spell,
        "maneuver": entries.Maneuver,
        "downtime_action": entries.DowntimeAction,
    },
    samples=SAMPLES,
    prompt_kinds=_PROMPT_KINDS,
    tables=list,
    demo=DEMO,
)

"""The rules of Fantasy Craft."""

from tablelog.events.craft.entries import Modifier, Quality, Spell
from tablelog.projections.craft import projection
from tablelog.projections.craft.recap import RECAP
from tablelog.server.rules import shared
from tablelog.server.rules.craft import (
    actions,
    amounts,
    attacks,
    checks,
    conditions,
    damage,
    downtime,
    drama,
    effects,
    gear,
    initiative,
    injuries,
    maneuvers,
    morale,
    overrides,
    picks,
    recovery,
    rolling,
    scenes,
    skills,
    turns,
)
from tablelog.server.rules.craft.hooks import AWARDS, CraftHooks
from tablelog.server.rules.craft.importing import CraftImporting
from tablelog.server.rules.craft.reference import tables
from tablelog.server.rules.craft.samples import DEMO, SAMPLES
from tablelog.server.rules.game import Game, PromptKind
from tablelog.server.rules.money import Currency
from tablelog.server.rules.rulebook import Rulebook

_CURRENCY = Currency({"s": 1}, {"silver": "s"})

GAME = Game(
    name="craft",
    title="Fantasy Craft",
    projection=projection,
    recap=RECAP,
    rulebook=Rulebook(
        shared.rules,
        actions.rules,
        amounts.rules,
        attacks.rules,
        checks.rules,
        conditions.rules,
        damage.rules,
        downtime.rules,
        drama.rules,
        effects.rules,
        gear.rules,
        initiative.rules,
        injuries.rules,
        maneuvers.rules,
        morale.rules,
        overrides.rules,
        picks.rules,
        recovery.rules,
        rolling.rules,
        scenes.rules,
        skills.rules,
        turns.rules,
    ),
    hooks=CraftHooks(),
    currency=_CURRENCY,
    importing=CraftImporting(_CURRENCY),
    awards=AWARDS,
    entry_kinds={**gear.WARES, "spell": Spell, "modifier": Modifier, "quality": Quality},
    samples=SAMPLES,
    prompt_kinds={
        "boost": PromptKind("Boosting a roll with an action die", {"boost": "Always boost"}),
        "threat": PromptKind("Activating a threat", {"activate_1": "Always spend one action die"}),
        "error": PromptKind("Activating an opponent's error", {}),
        "critical_injury": PromptKind("A critical injury in place of wounds", {"injury": "Always injure"}),
        "mend": PromptKind("Placing what is left over from a Mend", {}, "default"),
        "deal": PromptKind("Closing a deal after haggling", {"accept": "Always accept"}),
        "morale": PromptKind("A mob's morale check", {"skip": "Never check"}),
    },
    tables=tables,
    demo=DEMO,
)

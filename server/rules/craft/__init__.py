"""The rules of Fantasy Craft."""

from tablelog.projections.craft import projection
from tablelog.projections.craft.recap import RECAP
from tablelog.server.rules import shared
from tablelog.server.rules.game import Game, Hooks
from tablelog.server.rules.money import Currency
from tablelog.server.rules.rulebook import Rulebook

GAME = Game(
    name="craft",
    title="Fantasy Craft",
    projection=projection,
    recap=RECAP,
    rulebook=Rulebook(shared.rules),
    hooks=Hooks(),
    currency=Currency({"s": 1}, {"silver": "s"}),
    awards={},
    entry_kinds={},
    samples={},
    prompt_kinds={},
    tables=list,
    demo=(),
)

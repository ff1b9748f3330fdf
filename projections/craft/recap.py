"""What a recap of Fantasy Craft tells, and how it weighs luck."""

from tablelog.events.craft import body, combat, drama, rolls
from tablelog.events.envelope import Draw, EventData
from tablelog.projections.craft.numbers import Numbers
from tablelog.projections.craft.state import CraftCharacter
from tablelog.projections.recap.style import Fortune, RecapStyle

_D20 = tuple(range(1, 21))
_CHECKS = (rolls.Rolled, rolls.Settled)


def _health(who: CraftCharacter) -> tuple[int, int] | None:
    if not who.special:
        return None
    numbers = Numbers(who)
    return numbers.vitality + numbers.wounds, who.sheet.vitality + numbers.max_wounds


def _fortune(event: EventData, draw: Draw, _: CraftCharacter | None) -> Fortune | None:
    return Fortune(draw.face, _D20) if draw.sides == len(_D20) and isinstance(event, _CHECKS) else None


def _is_wound(event: EventData) -> bool:
    if isinstance(event, body.ConditionAdded):
        return event.condition in ("bleeding", "unconscious", "dying")
    return isinstance(event, body.Died | body.Injured)


def _points_spent(changed: body.PointsChanged) -> tuple[str, int]:
    return changed.points.replace("_", " "), 0 if changed.points == "xp" else -changed.amount


RECAP = RecapStyle(
    health_label="Vitality and wounds",
    draws_label="d20s",
    told=frozenset(
        (
            *(rolls.Checked, rolls.Attacked, rolls.Saved, rolls.ErrorActivated, rolls.Concluded, rolls.Bargained),
            *(rolls.DowntimeTaken, combat.Pushed, body.Damaged, body.Revived, body.MoraleSet, body.PointsChanged),
            *(drama.DeathCheated, drama.DramaSet, drama.AdventureEnded),
        )
    ),
    health=_health,
    harm={body.Damaged: lambda damaged: damaged.amount},
    is_wound=_is_wound,
    spent={
        drama.ActionDiceChanged: lambda changed: ("action dice", -changed.amount * changed.spent),
        body.PointsChanged: _points_spent,
    },
    fortune=_fortune,
)

"""The numbers that follow from a sheet, its gear and its consequences. Halves round down."""

from collections import Counter
from collections.abc import Iterator

from tablelog.events.ambition.life import Gear
from tablelog.events.ambition.terms import Asset, FlipStat, Hand
from tablelog.events.ambition.wounds import Impairment
from tablelog.projections.ambition.state import AmbitionCharacter

FULL_AP = 3
PARALYZED_AT = 3
MOST_UNSPENT_EXPERIENCES = 10
UNHURT = Impairment()


def max_hp(who: AmbitionCharacter) -> int:
    return max(1, who.sheet.stats.str + who.sheet.stats.end + who.sheet.modifiers.hp)


def hp(who: AmbitionCharacter) -> int:
    return max_hp(who) - who.lost


def score(who: AmbitionCharacter, stat: FlipStat | None) -> int:
    """What a flip of this stat adds to its card."""
    stats, flat = who.sheet.stats, who.sheet.modifiers
    match stat:
        case None:
            return 0
        case "attack":
            return (stats.dex + stats.int) // 2 + flat.attack
        case "defense":
            return (stats.spd + stats.per) // 2 + flat.defense
        case "willpower":
            return (stats.chr + stats.det) // 2 + flat.willpower
    value: int = getattr(stats, stat)
    return value


def worn_armor(who: AmbitionCharacter) -> Gear | None:
    return next((gear for gear in who.gear.values() if gear.armor and gear.place == "worn"), None)


def bulk(who: AmbitionCharacter) -> int:
    suit = worn_armor(who)
    return suit.armor.bulky if suit and suit.armor else 0


def armor(who: AmbitionCharacter) -> tuple[int, int]:
    first, second = (max(0, value - who.corrosion) for value in who.sheet.armor)
    if (suit := worn_armor(who)) and suit.armor and not suit.broken:
        first += max(0, suit.armor.armor[0] - suit.corrosion)
        second += max(0, suit.armor.armor[1] - suit.corrosion)
    return first, second


def wears_armor(who: AmbitionCharacter) -> bool:
    return any(who.sheet.armor) or worn_armor(who) is not None


def move(who: AmbitionCharacter) -> int:
    yards = max(0, (who.sheet.stats.spd + who.sheet.stats.end) // 2 + who.sheet.modifiers.move)
    if bulky := bulk(who):
        yards = max(min(1, yards), yards - bulky)
    return yards >> (who.stacks("exhausted") + who.stacks("prone"))


def fresh_ap(who: AmbitionCharacter) -> int:
    """What a round begins with."""
    return _capped(who, max(0, FULL_AP - who.stacks("disabled")))


def ap(who: AmbitionCharacter) -> int:
    """What is left of this round's; outside a fight, what a round would begin with."""
    return fresh_ap(who) if who.tactics.ap is None else _capped(who, who.tactics.ap)


def _capped(who: AmbitionCharacter, points: int) -> int:
    if who.dead or paralyzed(who):
        return 0
    return min(points, 1) if who.stacks("dying") else points


def paralyzed(who: AmbitionCharacter) -> bool:
    return who.stacks("disabled") >= PARALYZED_AT


def impairment(who: AmbitionCharacter) -> Impairment:
    """What a Grave Wound does to them at present."""
    wound = who.wound
    if wound is None:
        return UNHURT
    if wound.treated and wound.row.treatment:
        return wound.row.treatment.after
    return wound.row.lasting if wound.felt else UNHURT


def useless_arm(who: AmbitionCharacter) -> Hand | None:
    return who.wound.arm if who.wound and impairment(who).useless == "arm" else None


def weaknesses(who: AmbitionCharacter) -> list[str]:
    names = (*(weakness.name for weakness in who.sheet.weaknesses), *impairment(who).weaknesses)
    return list(dict.fromkeys(name.lower() for name in names))


def points(gear: Gear) -> int:
    """The encumbrance of a stack, wherever it is."""
    if gear.points is not None:
        return gear.points
    return 0 if gear.goods.negligible else gear.goods.big * gear.quantity


def burden(gear: Gear) -> int:
    """The encumbrance of a stack where it is now. One of a stack is worn, and the rest are carried."""
    if gear.inside is not None or gear.place == "dropped":
        return 0
    return points(gear) * (gear.quantity - 1) // gear.quantity if gear.place == "worn" else points(gear)


def load(who: AmbitionCharacter) -> int:
    return sum(map(burden, who.gear.values()))


def load_limit(who: AmbitionCharacter) -> int:
    return max(0, (who.sheet.stats.str + who.sheet.stats.dex) // 2 + who.sheet.modifiers.encumbrance)


def must_train(who: AmbitionCharacter) -> int:
    """The Experiences that have to be spent before a downtime ends."""
    return max(0, len(who.sheet.experiences) - MOST_UNSPENT_EXPERIENCES)


def assets(who: AmbitionCharacter) -> Iterator[tuple[Asset, str, bool]]:
    """Each Experience, Bond and point of Influence, and whether it is spent. Two may share a name."""
    sheet, spent = who.sheet, Counter(who.spent)
    named: tuple[tuple[Asset, tuple[str, ...]], ...] = (
        ("experience", sheet.experiences),
        ("bond", tuple(bond.name for bond in sheet.bonds)),
        ("influence", sheet.influence),
    )
    for kind, names in named:
        for name in names:
            spent[kind, name] -= 1
            yield kind, name, spent[kind, name] >= 0

"""What the campaign clock ends or brings on. The end of a round is six seconds like any others."""

from tablelog.server.rules.ambition import wounds
from tablelog.server.rules.ambition.consequences import lose_where
from tablelog.server.rules.ambition.ongoing import change_aura, die, end_spells
from tablelog.server.rules.ambition.play import AmbitionPlay, Who
from tablelog.server.rules.ambition.rounds import DEADLY_STACKS
from tablelog.server.rules.shared.sessions import DAY, MINUTE

LASTS = {"bolstered": MINUTE, "disabled": DAY}
_AURA_TIMERS = {
    "sight_safe_at": "can safely use Second Sight again",
    "aura_blind_until": "is no longer aura blind",
    "dazzled_until": "can see again",
}


def time_passed(play: AmbitionPlay) -> None:
    for who in play.characters():
        if not who.dead:
            _age(play, who)


def _age(play: AmbitionPlay, who: Who) -> None:
    now = play.world.clock
    if who.stacks("dying") >= DEADLY_STACKS or wounds.has_killed(play, who):
        die(play, who.id)
        return
    lose_where(play, who.id, lambda each: each.name in LASTS and now - each.since >= LASTS[each.name])
    wounds.set_in(play, who.id)
    end_spells(play, who.id, [spell for spell in who.aura.ongoing if spell.until is not None and spell.until <= now])
    for timer, words in _AURA_TIMERS.items():
        if (until := getattr(who.aura, timer)) is not None and until <= now:
            change_aura(play, who.id, words, **{timer: None})

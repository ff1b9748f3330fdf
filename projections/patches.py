"""RFC 6902 patches from one view to the next, worked out only where the state changed."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias

from msgspec import to_builtins

from tablelog.projections import views
from tablelog.projections.gate import visible, witnesses_of
from tablelog.projections.ledger import Ledger
from tablelog.projections.projection import Projection, Section, Sight
from tablelog.projections.room import Seat
from tablelog.projections.world import Character, World

Patch: TypeAlias = list[dict[str, Any]]


def diff(before: Any, after: Any, path: str = "") -> Patch:
    """Objects are compared key by key; anything else is replaced whole."""
    if before == after:
        return []
    if type(before) is not dict or type(after) is not dict:
        return [{"op": "replace", "path": path, "value": after}]
    patch: Patch = [{"op": "remove", "path": _below(path, key)} for key in before if key not in after]
    for key, value in after.items():
        if key not in before:
            patch.append({"op": "add", "path": _below(path, key), "value": value})
        elif before[key] != value:
            patch += diff(before[key], value, _below(path, key))
    return patch


def _below(path: str, key: object) -> str:
    return f"{path}/{str(key).replace('~', '~0').replace('/', '~1')}"


class Change:
    """The difference between two ledgers. Seats that see a part in the same way share the work on it."""

    def __init__(self, campaign: str, before: Ledger, after: Ledger) -> None:
        self._campaign, self._before, self._after = campaign, before, after
        old, new = before.world, after.world
        # Any part of a view may depend on these two.
        self._everything = old.settings is not new.settings or old.hidden != new.hidden
        self._characters: list[str] = []
        self._sections: list[tuple[str, Section]] = []
        if old is not new:
            self._characters = _replaced_characters(old, new)
            shown = _fields_shown(after.projection)
            if shown(old) != shown(new):
                sections = views.sections_of(after.projection).items()
                self._sections = [item for item in sections if getattr(old, item[0]) is not getattr(new, item[0])]
        self._shared: dict[tuple[object, ...], Patch] = {}

    def singled_out(self) -> set[str]:
        """Seats of one role that are not among these get the same patch, if they saw the same events."""
        before, after = self._before, self._after
        if self._everything or before.room is not after.room or before.world.prompts is not after.world.prompts:
            return {*before.room.seats, *after.room.seats}
        owners = set()
        for id in self._characters:
            for character in (before.world.characters.get(id), after.world.characters.get(id)):
                if character is not None and character.owner is not None:
                    owners.add(character.owner)
        return owners

    def patch(self, seat: Seat) -> Patch:
        before, after = self._before, self._after
        if self._everything:
            return diff(views.view(self._campaign, before, seat), views.view(self._campaign, after, seat))
        patch: Patch = [{"op": "replace", "path": "/seq", "value": after.seq_for(seat)}]
        if before.room is not after.room:
            old, new = (views.room_view(self._campaign, ledger.room, seat) for ledger in (before, after))
            patch += diff(old, new)
        if before.world.prompts is not after.world.prompts:
            prompts = [views.prompts_for(ledger.world, seat) for ledger in (before, after)]
            if prompts[0] != prompts[1]:
                patch.append({"op": "replace", "path": "/prompts", "value": to_builtins(prompts[1])})
            waits = [views.waits_for(ledger.world, seat.id) for ledger in (before, after)]
            if waits[0] != waits[1]:
                patch.append({"op": "replace", "path": "/waits", "value": to_builtins(waits[1])})
        for character in self._characters:
            patch += self._character_patch(character, seat)
        if self._sections:
            patch += self._sections_patch(seat)
        return patch

    def _character_patch(self, id: str, seat: Seat) -> Patch:
        old, new = self._before.world.characters.get(id), self._after.world.characters.get(id)
        key = (id, seat.is_gm, old is not None and old.owner == seat.id, new is not None and new.owner == seat.id)
        if key not in self._shared:
            self._shared[key] = diff(self._shown(old, seat), self._shown(new, seat), "/characters")
        return self._shared[key]

    def _shown(self, character: Character | None, seat: Seat) -> dict[str, Any]:
        if character is None or not visible(witnesses_of(character), seat):
            return {}
        sight = views.sight_of(self._after.world, seat, character)
        return {character.id: views.character_view(self._after.projection, character, sight)}

    def _sections_patch(self, seat: Seat) -> Patch:
        key = (seat.is_gm,)
        if key not in self._shared:
            sight = views.sight_of(self._after.world, seat)
            self._shared[key] = diff(self._rendered(self._before, sight), self._rendered(self._after, sight))
        return self._shared[key]

    def _rendered(self, ledger: Ledger, sight: Sight) -> dict[str, Any]:
        return {name: to_builtins(part.render(getattr(ledger.world, name), sight)) for name, part in self._sections}


@cache
def _fields_shown(projection: Projection) -> Callable[[World], tuple[Any, ...]]:
    return attrgetter(*views.sections_of(projection))


def _replaced_characters(old: World, new: World) -> list[str]:
    before, after = old.characters, new.characters
    if before is after:
        return []
    replaced = [id for id, character in after.items() if before.get(id) is not character]
    return replaced + [id for id in before if id not in after]

"""What one seat sees of a campaign, as plain JSON values."""

from collections.abc import Mapping
from typing import Any

from msgspec import UNSET, Struct, UnsetType, to_builtins

from tablelog.events.play import Entry
from tablelog.events.prompts import Prompt, Wait
from tablelog.events.room import Role
from tablelog.projections.gate import readers_of, runners_of, visible, witnesses_of
from tablelog.projections.ledger import Ledger
from tablelog.projections.projection import Projection, Section, Sight
from tablelog.projections.room import Note, Room, Seat
from tablelog.projections.world import Character, Combat, Session, Task, World


class CampaignView(Struct):
    id: str
    name: str
    game: str


class SeatView(Struct):
    id: str
    name: str
    role: Role
    revoked: bool


class SeedView(Struct):
    """A retired seed. The seed itself is in the event that revealed or shared it."""

    session: int | None
    shared: bool


class CharacterView(Struct):
    """What both games show of a character. Each game adds its own fields."""

    name: str
    owner: str | None
    npc: bool
    hidden: bool
    away: bool
    retired: bool
    group: str | None
    sheet: Any | UnsetType = UNSET
    coin: int | UnsetType = UNSET
    task: Task | UnsetType | None = UNSET
    standing: dict[str, str] | UnsetType = UNSET


class RoomView(Struct):
    campaign: CampaignView
    seat: SeatView
    seats: dict[str, SeatView]
    commitment: str
    seeds: dict[str, SeedView]
    notes: dict[str, Note]


def _as_it_is(value: Any, _: Sight) -> Any:
    return value


def _combat(combat: Combat | None, sight: Sight) -> Combat | None:
    if combat is None:
        return None
    return Combat(combat.round, {id: fighter for id, fighter in combat.fighters.items() if id not in sight.unknown})


def _entries(entries: Mapping[str, Mapping[str, Entry]], sight: Sight) -> dict[str, dict[str, Entry]]:
    shown = {
        kind: {id: entry for id, entry in of_kind.items() if entry.shared or sight.gm}
        for kind, of_kind in entries.items()
    }
    return {kind: of_kind for kind, of_kind in shown.items() if of_kind}


SHARED_SECTIONS: Mapping[str, Section] = {
    "settings": Section(dict[str, Any], _as_it_is),
    "session": Section(Session, _as_it_is),
    "scene": Section(int, _as_it_is),
    "clock": Section(int, _as_it_is),
    "purse": Section(int, _as_it_is),
    "combat": Section(Combat | None, _combat),
    "entries": Section(dict[str, dict[str, Entry]], _entries),
}


def sections_of(projection: Projection) -> Mapping[str, Section]:
    return {**SHARED_SECTIONS, **projection.sections}


def sight_of(world: World, seat: Seat, character: Character | None = None) -> Sight:
    unknown = frozenset[str]() if seat.is_gm else world.hidden
    if character is None:
        return Sight(seat.is_gm, unknown, world.settings)
    sheet, private = visible(readers_of(character), seat), visible(runners_of(character), seat)
    return Sight(seat.is_gm, unknown, world.settings, sheet, private)


def character_view(projection: Projection, character: Character, sight: Sight) -> dict[str, Any]:
    shared = CharacterView(
        character.name,
        character.owner,
        character.npc,
        character.hidden,
        character.away,
        character.retired,
        character.group,
    )
    if sight.sheet:
        shared.sheet, shared.coin, shared.task = character.sheet, character.coin, character.task
    if sight.private:
        shared.standing = dict(character.standing)
    shown: dict[str, Any] = to_builtins(shared) | to_builtins(projection.character_view.render(character, sight))
    return shown


def prompts_for(world: World, seat: Seat) -> list[Prompt]:
    return [held.prompt for held in world.prompts.values() if visible(held.prompt.seats, seat)]


def waits_for(world: World, seat: str) -> tuple[Wait, ...]:
    """Who holds up a player's actions. Each is given once and in a fixed order, so that no questions can be counted."""
    waits = set()
    for held in world.prompts.values():
        prompt = held.prompt
        if held.waiter != seat or seat in prompt.seats or prompt.character in world.hidden:
            continue
        if not prompt.seats:
            waits.add(Wait("gm"))
        else:
            waits.add(Wait("players") if prompt.character is None else Wait("character", prompt.character))
    return tuple(sorted(waits, key=lambda wait: (wait.on, wait.character or "")))


def room_view(campaign: str, room: Room, seat: Seat) -> dict[str, Any]:
    def shown(seat: Seat) -> SeatView:
        return SeatView(seat.id, seat.name, seat.role, seat.revoked)

    seeds = room.retired_seeds.items()
    rendered = RoomView(
        CampaignView(campaign, room.name, room.game),
        shown(room.seats.get(seat.id, seat)),
        {id: shown(other) for id, other in room.seats.items()},
        room.commitment,
        {commitment: SeedView(seed.session, seed.shared) for commitment, seed in seeds if seed.shared or seat.is_gm},
        {id: note for id, note in room.notes.items() if note.shared or visible((note.author,), seat)},
    )
    plain: dict[str, Any] = to_builtins(rendered)
    return plain


def view(campaign: str, ledger: Ledger, seat: Seat) -> dict[str, Any]:
    world, projection = ledger.world, ledger.projection
    sight = sight_of(world, seat)
    return {
        "seq": ledger.seq_for(seat),
        **room_view(campaign, ledger.room, seat),
        "characters": {
            id: character_view(projection, character, sight_of(world, seat, character))
            for id, character in world.characters.items()
            if visible(witnesses_of(character), seat)
        },
        "prompts": to_builtins(prompts_for(world, seat)),
        "waits": to_builtins(waits_for(world, seat.id)),
        **{
            name: to_builtins(section.render(getattr(world, name), sight))
            for name, section in sections_of(projection).items()
        },
    }

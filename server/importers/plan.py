"""Setting what a file holds against a campaign, as one seat: who owns whom, what is new, and what the rules refuse."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Final

import msgspec

from tablelog.projections.gate import runners_of, visible
from tablelog.projections.ledger import Ledger
from tablelog.projections.room import Seat
from tablelog.projections.world import Character
from tablelog.server import strict_json
from tablelog.server.importers.names import folded, free_id, slug
from tablelog.server.importers.report import (
    ImportOptions,
    ImportReport,
    ReportedCharacter,
    ReportedGear,
    shortened,
    shown,
)
from tablelog.server.problems import TooLarge
from tablelog.server.rules.commands import merged
from tablelog.server.rules.game import Game
from tablelog.server.rules.importing.columns import as_json
from tablelog.server.rules.importing.found import Newcomer, Piece, Place, Reading, Remark, Role
from tablelog.server.rules.play import Play
from tablelog.server.rules.refusals import Malformed, NotFound, Refusal, quoted, suggestion
from tablelog.server.rules.shared import party
from tablelog.server.rules.shared.party import ImportParty, PartyEdit, PartyEntry, PartyGear, PartyMember

TEMPLATE: Final = "template"
# What every seat is sent about an import has to fit in a frame that clients accept.
MOST_COMMAND_BYTES = 400 * 1024

_GM_NAMES = ("gm", "dm", "game master", "npc")


class Plan:
    """`command` does what `report` says. Without `seats_known`, any name is taken for a player's."""

    def __init__(
        self,
        game: Game,
        ledger: Ledger,
        seat: Seat,
        reading: Reading,
        options: ImportOptions,
        *,
        seats_known: bool = True,
    ) -> None:
        self._game, self._ledger, self._seat, self._options = game, ledger, seat, options
        self._reading, self._seats_known = reading, seats_known
        self.report = ImportReport(reading.format, [], [], [*reading.problems], [*reading.assumed], [*reading.left_out])
        self.report.guessed_encoding = reading.guessed_encoding
        self._runs = [each for each in ledger.world.characters.values() if visible(runners_of(each), seat)]
        self._parts: list[tuple[party.Part, Newcomer | Piece]] = []
        self._ids = set(ledger.world.characters)
        # The entries that this seat may name, and those that the file adds.
        self._entries = {
            kind: {id: entry.value for id, entry in entries.items() if entry.shared or seat.is_gm}
            for kind, entries in ledger.world.entries.items()
        }
        self._holders: dict[Newcomer, Character | PartyMember | PartyEntry] = {}
        self._fallback = self._chosen_seat(options.player)

        pieces = [piece for piece in reading.gear if piece.name]
        for piece in pieces:
            if not piece.holder:
                self._stock(piece)
        for newcomer in reading.characters:
            if newcomer.name:
                self._admit(newcomer)
        for piece in (*pieces, *self._listed_gear(pieces)):
            if piece.holder:
                self._hand_out(piece)
        self._rehearse()
        report = self.report
        report.problems.sort(key=lambda remark: (remark.place.sheet or "", remark.place.row or 0))
        report.problems, report.assumed = shortened(report.problems), shortened(report.assumed)
        report.left_out = shortened(report.left_out)

    def command(self, id: str) -> ImportParty:
        def of(shape: type[Any]) -> tuple[Any, ...]:
            return tuple(part for part, _ in self._parts if isinstance(part, shape))

        return ImportParty(of(PartyEntry), of(PartyMember), of(PartyEdit), of(PartyGear), id=id)

    def checked_command(self, id: str) -> ImportParty:
        if problems := self.report.problems:
            more = f" There are {len(problems) - 3} more; a preview lists them." if len(problems) > 3 else ""
            raise Malformed("invalid_import", f"Nothing was imported. {' '.join(map(str, problems[:3]))}{more}")
        return self.command(id)

    def _note(self, remarks: list[Remark], about: Newcomer | Piece, text: str, cell: str = "") -> None:
        remarks.append(Remark(about.cells.get(cell, about.place), text))

    # Characters

    def _seats_called(self, name: str) -> list[Seat]:
        seats = [seat for seat in self._ledger.room.seats.values() if not seat.revoked and seat.role != "spectator"]
        return [seat for seat in seats if seat.id == name or folded(seat.name) == folded(name)]

    def _chosen_seat(self, name: str | None) -> Seat | None:
        if not self._seat.is_gm:
            return self._seat
        if name and len(seats := self._seats_called(name)) != 1:
            raise NotFound("unknown_seat", f"`player` is {quoted(name)}, which names {len(seats)} players' seats.")
        return seats[0] if name else None

    def _cast(self, newcomer: Newcomer) -> tuple[Role, Seat | None]:
        """What it comes in as, and whose."""
        role, player, report = newcomer.role, newcomer.player, self.report
        seats = self._seats_called(player)
        gms = seats[0].is_gm if seats else folded(player) in _GM_NAMES
        if role == TEMPLATE or (role == "npc" and not player) or (gms and role in (None, "npc")):
            return (TEMPLATE if role == TEMPLATE or self._options.npcs == "templates" else "npc"), None
        owned: Role = "follower" if role in ("npc", "follower") else "pc"
        if len(seats) > 1:
            ids = " or ".join(seat.id for seat in seats)
            self._note(report.problems, newcomer, f"Several seats have this name. Write an id: {ids}.", "player")
        if owner := seats[0] if seats else None if player and self._seat.is_gm else self._fallback:
            return owned, owner
        if not self._seats_known and (player or role):
            return owned, None
        if role is None and not player:
            text = "Characters with no Type and no Player come in as NPCs."
            report.assumed.append(Remark(Place(), text))
            return (TEMPLATE if self._options.npcs == "templates" else "npc"), None
        hint = suggestion(player, (seat.name.lower() for seat in self._ledger.room.seats.values()))
        why = f"No seat is called {quoted(player)}.{hint}" if player else "No player is named."
        text = f"{why} {newcomer.name} comes in as an NPC, whom the GM can hand over later."
        self._note(report.assumed, newcomer, text, "player")
        if player and folded(player) not in map(folded, report.unseated):
            report.unseated.append(player[:200])
        return "npc", None

    def _namesakes(self, name: str, id: str = "") -> list[Character]:
        named = [each for each in self._runs if folded(each.name) == folded(name) and not each.retired]
        return [each for each in named if each.id == (id or slug(name))] if id and len(named) > 1 else named

    def _admit(self, newcomer: Newcomer) -> None:
        report, existing, name = self.report, self._options.existing, newcomer.name
        remarks = len(report.assumed), len(report.unseated)
        role, owner = self._cast(newcomer)
        if not self._seat.is_gm and (owner is None or owner.id != self._seat.id or newcomer.hidden):
            self._note(report.left_out, newcomer, f"{name} is not yours. A player brings in only their own characters.")
            return
        hidden = role != TEMPLATE and (newcomer.hidden or (role == "npc" and self._options.npcs == "hidden"))
        sheet, namesakes = newcomer.sheet, self._namesakes(name, newcomer.id) if existing != "add" else []
        updates = bool(namesakes)
        if role == TEMPLATE:
            value = {"name": name, "sheet": sheet, "gear": [], "coin": newcomer.coin}
            if (entry := self._save(TEMPLATE, value, newcomer)) is None:
                return
            self._holders[newcomer], updates = entry, entry.entry in self._ledger.world.entries.get(TEMPLATE, {})
        elif namesakes:
            del report.assumed[remarks[0] :], report.unseated[remarks[1] :]
            if not (sheet := self._update(newcomer, namesakes)):
                return
            there = namesakes[0]
            owner, hidden = self._ledger.room.seats.get(there.owner or ""), there.hidden
            role = "pc" if not there.npc else "follower" if owner else "npc"
        else:
            self._create(newcomer, role, owner, hidden=hidden)
        fields = shown(self._game.importing.sheet, sheet, defaults=updates)
        if newcomer.coin and not namesakes:
            fields["Coin"] = self._game.currency.show(newcomer.coin)
        player = owner.name if owner else newcomer.player if role in ("pc", "follower") else None
        report.characters.append(ReportedCharacter(name, role, player or None, hidden, updates, fields, newcomer.place))

    def _create(self, newcomer: Newcomer, role: Role, owner: Seat | None, *, hidden: bool) -> None:
        if any(folded(other.name) == folded(newcomer.name) for other in self._holders):
            self._note(self.report.assumed, newcomer, f"{newcomer.name} is in the file twice, and comes in twice.")
        wanted = newcomer.id or slug(newcomer.name)
        # A player's ids are kept apart, or one that is numbered would give a hidden namesake away.
        id = free_id(wanted if self._seat.is_gm else f"{wanted[:48]}-{self._seat.id[-6:]}", self._ids)
        self._ids.add(id)
        suggested = {name: kind.suggested for name, kind in self._game.prompt_kinds.items() if kind.suggested}
        standing = suggested if role == "pc" else {}
        member = PartyMember(
            id, newcomer.name, owner.id if owner else None, role == "follower", hidden, newcomer.sheet, newcomer.coin, standing
        )
        self._holders[newcomer] = member
        self._parts.append((member, newcomer))

    def _update(self, newcomer: Newcomer, namesakes: list[Character]) -> dict[str, Any]:
        """The changes to its sheet."""
        report, name, there = self.report, newcomer.name, namesakes[0]
        if self._options.existing == "skip":
            report.existing += 1
            self._note(report.left_out, newcomer, f"{name} is in the campaign already.")
            return {}
        if len(namesakes) > 1 or there in self._holders.values():
            ids = " or ".join(each.id for each in namesakes)
            self._note(report.problems, newcomer, f"There are several called {name}. Give each an Id, such as {ids}.")
            return {}
        self._holders[newcomer] = there
        if newcomer.coin not in (0, there.coin):
            self._note(report.left_out, newcomer, f"An update leaves the coin of {name} as it is.", "coin")
        if changes := _changes(as_json(there.sheet), self._filled_in(as_json(there.sheet), newcomer.sheet)):
            self._parts.append((PartyEdit(there.id, changes), newcomer))
        else:
            self._note(report.left_out, newcomer, f"The sheet of {name} has not changed.")
        return changes

    def _filled_in(self, sheet: dict[str, Any], fields: dict[str, Any]) -> Any:
        """With defaults written out, as a stored sheet has them."""
        try:
            return as_json(msgspec.convert(merged(sheet, fields), self._game.projection.sheet))
        except msgspec.ValidationError:
            return merged(sheet, fields)

    # Entries and gear

    def _save(self, kind: str, value: dict[str, Any], source: Newcomer | Piece) -> PartyEntry | None:
        entries, existing = self._entries.setdefault(kind, {}), self._options.existing
        named = [id for id, entry in entries.items() if folded(entry.get("name", "")) == folded(source.name)]
        named = [id for id in named if id == source.id or not source.id]
        fresh = [part.entry for part, _ in self._parts if isinstance(part, PartyEntry) and part.kind == kind]
        old = [id for id in named if id not in fresh] if existing != "add" else []
        same = [id for id in named if id in fresh or id in old if self._same(kind, entries[id], value)]
        if same or (old and existing == "skip"):
            where = "the file" if same and same[0] in fresh else "the campaign"
            self.report.existing += bool(old)
            self._note(self.report.left_out, source, f"The {kind} {source.name} is in {where} already.")
            return None
        id = old[0] if old else free_id(source.id or slug(source.name), entries)
        entries[id] = value
        entry = PartyEntry(kind, id, value, source.shared if isinstance(source, Piece) else None)
        self._parts.append((entry, source))
        return entry

    def _same(self, kind: str, one: dict[str, Any], other: dict[str, Any]) -> bool:
        try:
            shape = self._game.entry_kinds[kind]
            return msgspec.convert(one, shape) == msgspec.convert(other, shape)
        except (KeyError, msgspec.ValidationError):
            return False

    def _looked_up(self, piece: Piece) -> Piece:
        """Gear of which only the name is known is the entry of that name, or else a plain item."""
        kinds = self._game.importing.gear
        if piece.kind:
            return piece
        entries = [(kind, id, value) for kind in kinds for id, value in self._entries.get(kind, {}).items()]
        for name in (folded(piece.name), folded(piece.name).removesuffix("s")):
            if found := [each for each in entries if name in (folded(each[2].get("name", "")), each[1])]:
                found = [each for each in found if each[1] == piece.name] or found
                if len(found) > 1:
                    ids = " or ".join(id for _, id, _ in found)
                    self._note(self.report.problems, piece, f"Several entries are called {piece.name}. Write {ids}.")
                return replace(piece, kind=found[0][0], id=found[0][1], value=found[0][2])
        kind = next(iter(kinds))
        self._note(self.report.assumed, piece, f"No entry is called {quoted(piece.name)}, so it is a plain {kind}.")
        return replace(piece, kind=kind)

    def _stock(self, piece: Piece) -> None:
        if not self._seat.is_gm:
            self._note(self.report.left_out, piece, f"Nobody carries {piece.name}, and only the GM adds entries.")
            return
        piece = self._looked_up(piece)
        if entry := self._save(piece.kind, piece.value, piece):
            self._report_gear(piece, None, entry.entry in self._ledger.world.entries.get(piece.kind, {}))
            if piece.quantity != 1:
                self._note(self.report.left_out, piece, "An entry has no quantity. Say who carries it.", "quantity")

    def _listed_gear(self, pieces: list[Piece]) -> list[Piece]:
        """That of each character's own row, unless it has a row in the gear table too."""
        listed = []
        for newcomer in self._holders:
            place = newcomer.cells.get("gear", newcomer.place)
            own = {folded(each.name) for each in pieces if folded(str(each.holder)) == folded(newcomer.name)}
            wanted = ((name, count) for name, count in newcomer.gear if folded(name) not in own)
            listed += [Piece("", {"name": name}, newcomer, count, place=place) for name, count in wanted]
        if len(listed) + len(pieces) > party.MOST_GEAR:
            raise TooLarge("too_large", f"One import takes {party.MOST_GEAR:,} pieces of gear. Split the file.")
        return listed

    def _holder_of(self, piece: Piece) -> Character | PartyMember | PartyEntry | None:
        if isinstance(piece.holder, Newcomer):
            return self._holders.get(piece.holder)
        name, characters = piece.holder, self._reading.characters
        in_file = [each for each in characters if each.id == name]
        in_file = in_file or [each for each in characters if folded(each.name) == folded(name)]
        in_campaign = [each for each in self._runs if each.id == name] or self._namesakes(name)
        if len(in_file or in_campaign) == 1:
            return self._holders.get(in_file[0]) if in_file else in_campaign[0]
        if in_file or in_campaign:
            text = f"There are several called {name}. Give each an Id, and write that here."
        elif not self._seats_known:
            self._note(self.report.assumed, piece, f"{name} must be in the campaign already.", "holder")
            self._report_gear(self._looked_up(piece), name)
            return None
        else:
            names = [*(each.name for each in characters), *(each.name for each in self._runs)]
            hint = suggestion(name, map(str.lower, names))
            text = f"{quoted(name)} is neither in the file nor a character of yours.{hint}"
        self._note(self.report.problems, piece, text, "holder")
        return None

    def _hand_out(self, piece: Piece) -> None:
        """The gear of a character who is left out goes with them."""
        if (holder := self._holder_of(piece)) is None:
            return
        if not piece.quantity:
            self._note(self.report.left_out, piece, f"There is none of {piece.name}.", "quantity")
            return
        piece = self._looked_up(piece)
        if isinstance(holder, PartyEntry):
            holder.value["gear"] += [self._entry_for(piece)] * piece.quantity
            self._report_gear(piece, holder.value["name"])
            return
        had = self._game.importing.carried(holder) if isinstance(holder, Character) else ()
        if self._options.existing != "add" and any(folded(each.name) == folded(piece.name) for each in had):
            self.report.existing += 1
            self._note(self.report.left_out, piece, f"{holder.name} has {piece.name} already.")
            return
        id = holder.id if isinstance(holder, Character) else holder.character
        entry = piece.id or slug(piece.name)
        gear = PartyGear(id, piece.kind, entry, piece.value, piece.quantity, piece.equipped, piece.carrying)
        self._parts.append((gear, piece))
        self._report_gear(piece, holder.name)

    def _entry_for(self, piece: Piece) -> str:
        """A template's gear is a list of entries, whose ids may not be shared between kinds."""
        entries = self._entries.setdefault(piece.kind, {})
        id = next((id for id, value in entries.items() if self._same(piece.kind, value, piece.value)), None)
        if id is None:
            taken = {id for kind in self._game.importing.gear for id in self._entries.get(kind, {})}
            entries[id := free_id(piece.id or slug(piece.name), taken)] = piece.value
            self._parts.insert(0, (PartyEntry(piece.kind, id, piece.value), piece))
        return id

    def _report_gear(self, piece: Piece, holder: str | None, update: bool = False) -> None:
        fields = shown(self._game.importing.gear[piece.kind], piece.value)
        if holder:
            fields |= shown(self._game.importing.carrying, piece.carrying) | (
                {"Equipped": "yes"} if piece.equipped else {}
            )
        quantity = piece.quantity if holder else 1
        self.report.gear.append(ReportedGear(piece.name, piece.kind, holder, quantity, update, fields, piece.place))

    # The rules

    def _rehearse(self) -> None:
        sound = []
        for part, source in self._parts:
            try:
                strict_json.check(msgspec.to_builtins(part))
            except Refusal as unstorable:
                self._refused(source, unstorable)
            else:
                sound.append((part, source))
        self._parts = sound
        command = self.command("preview")
        if len(msgspec.json.encode(command)) > MOST_COMMAND_BYTES:
            raise TooLarge("too_large", "The file has too much text for one import. Split it in two.")
        sources = {id(part): source for part, source in sound}
        for part, refusal in party.refusals(Play(self._game, self._ledger, self._seat, command.id, None), command):
            # Gear for a character that was refused has no fault of its own.
            if refusal.code != "unknown_character":
                self._refused(sources[id(part)], refusal)

    def _refused(self, source: Newcomer | Piece, refusal: Refusal) -> None:
        at = re.search(r"`(?:\$\.)?(?:value\.)?(?:sheet\.)?([\w.]+)[^`]*`[^`]*$", refusal.detail)
        cell = next((path for path in source.cells if at and at[1].startswith(path)), "")
        self._note(self.report.problems, source, refusal.detail, cell)


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(old[key], value) if isinstance(value, dict) and isinstance(old.get(key), dict) else value
        for key, value in new.items()
        if old.get(key) != value
    }

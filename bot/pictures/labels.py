"""What is written under a zone: its name, its score, and who is there."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.pictures.lettering import clipped, legible, width_of, words, wrapped, written
from bot.pictures.palette import INK, PARCHMENT, RED, SEPIA, SLIP, STAIN
from bot.pictures.pieces import Box, Piece, path
from bot.pictures.symbols import SWORDS, counter, pips, ribbon
from bot.words.style import count, right_to_left
from bot.words.systems import words_of
from engine.model import PARTY_NAME, SIDES, Battle, Column, Group, Side, Unit, Zone
from engine.routes import arrival_round

NOTE = 11
_GAP = 2.5
_MOST_PARTIES = 3  # of those marching from a zone, waiting in it or due there
Row = list[Piece]


class Label(NamedTuple):
    """Its origin is the middle of its top edge."""

    pieces: list[Piece]
    width: float
    height: float


@dataclass
class Shown:
    """What the labels turned out to hold, so that the key explains that and no more."""

    sides: set[Side] = field(default_factory=set)
    number: str = ""
    to_win: int = 0
    swords: bool = False


def zone_name(battle: Battle, zone: Zone) -> str:
    return legible(zone.name, f"Zone {list(battle.zones).index(zone.id) + 1}")


def finished(battle: Battle) -> bool:
    return battle.over or battle.ended


def destination_of(battle: Battle, marcher: Column | Group) -> int | None:
    """Nobody is on the way anywhere once the battle is over."""
    return None if finished(battle) or marcher.destination == marcher.zone else marcher.destination


def groups_at(battle: Battle, zone: Zone) -> list[Group]:
    return [group for group in battle.groups.values() if group.zone == zone.id and not destination_of(battle, group)]


class Labeller:
    """`room` is the widest that a label may be. A `brief` one counts units instead of naming them."""

    def __init__(self, battle: Battle, room: float, *, brief: bool) -> None:
        self.battle, self.room, self.brief = battle, room, brief
        self.shown = Shown()

    def label(self, zone: Zone) -> Label:
        name = ribbon(zone_name(self.battle, zone), self.room)
        rows = [[name], *self._state(zone), *self._present(zone), *self._on_the_move(zone)]
        pieces, y = [], 0.0
        for row in rows:
            x = -_width(row) / 2
            for piece in row:
                pieces.append(piece.moved(x - piece.extent.left, y - piece.extent.top))
                x += piece.extent.width + _GAP
            y += max(piece.extent.height for piece in row) + 1
        return Label(pieces, max(map(_width, rows)), y - 1)

    def _note(self, text: str, colour: str = SEPIA) -> list[Row]:
        return [[_slip(line, colour)] for line in wrapped(text, NOTE, self.room)]

    def _state(self, zone: Zone) -> list[Row]:
        battle, rows = self.battle, []
        if zone.status == "fight":
            if score := words_of(battle).map_score(battle, zone):
                self.shown.to_win = score.to_win
                rows.append([pips(score, self.room)])
        elif zone.status == "decided":
            rows += self._note(f"{zone.winner.capitalize()} won" if zone.winner else "Nobody left", INK)
        if zone.id in battle.goal.hold + battle.goal.take:
            rows = self._note(f"Goal: {'hold' if zone.id in battle.goal.hold else 'take'} this", RED) + rows
        return rows

    def _present(self, zone: Zone) -> list[Row]:
        battle = self.battle
        resting = [column for column in self._columns(zone) if not destination_of(battle, column)]
        sides = []
        for side in SIDES:
            ids = [*zone.stationed(side), *(key for column in resting if column.side == side for key in column.units)]
            sides.append(self._counters(side, [battle.units[key] for key in ids if not battle.units[key].beaten], 2))
        groups = groups_at(battle, zone)
        # The star says it all, unless the party has a name of its own or is the whole of its side.
        if groups and (groups[0].name != PARTY_NAME or len(groups) > 1 or (sides[1] and not sides[0])):
            party = self._party(groups)
            sides[0] = [[party], *sides[0]]
        allies, enemies = sides
        if zone.status == "fight" and not words_of(battle).map_score(battle, zone):
            self.shown.swords = True
            swords = SWORDS._replace(extent=Box(-5, -6.5, 5, 6.5))
            if allies and _width([*allies[-1], swords]) <= self.room:
                allies[-1].append(swords)
            elif enemies and _width([swords, *enemies[0]]) <= self.room:
                enemies[0].insert(0, swords)
            else:
                allies.append([swords])
        if len(allies) == len(enemies) == 1 and _width(allies[0] + enemies[0]) <= self.room:
            return [allies[0] + enemies[0]]
        return allies + enemies

    def _on_the_move(self, zone: Zone) -> list[Row]:
        """Those that share a side, a destination and an arrival are told together."""
        battle = self.battle
        parties: list[list[Row]] = []
        for group in battle.groups.values():
            if group.zone == zone.id and destination_of(battle, group):
                parties.append([[self._party([group])], *self._journey(group)])
        marching: dict[tuple[Side, int, int | None], list[Column]] = defaultdict(list)
        for column in self._columns(zone):
            if destination := destination_of(battle, column):
                marching[column.side, destination, arrival_round(battle, column)].append(column)
        for columns in marching.values():
            units = [battle.units[key] for column in columns for key in column.units]
            parties.append(self._counters(columns[0].side, units, 1) + self._journey(columns[0]))
        due: dict[tuple[int, Side], list[Unit]] = defaultdict(list)
        for unit in battle.units.values():
            if unit.arrives and unit.zone == zone.id and not finished(battle):
                due[unit.arrives, unit.side].append(unit)
        for (arrives, side), units in sorted(due.items()):
            parties.append(self._counters(side, units, 1) + self._note(f"due in round {arrives}"))
        most = _MOST_PARTIES - self.brief
        if len(parties) > most:
            parties[most - 1 :] = [self._note(f"+{len(parties) - most + 1} more on the way")]
        return [row for party in parties for row in party]

    def _journey(self, marcher: Column | Group) -> list[Row]:
        name = zone_name(self.battle, self.battle.zones[marcher.destination or marcher.zone])
        when = f"end of round {arrival_round(self.battle, marcher)}"
        if not right_to_left(name) and width_of(line := f"to {name}, {when}", NOTE) <= self.room:
            return [[_slip(line)]]
        if right_to_left(name):
            return [[_slip("to"), _slip(clipped(name, NOTE, self.room - 14))], [_slip(when)]]
        return [[_slip(clipped(f"to {name}", NOTE, self.room))], [_slip(when)]]

    def _columns(self, zone: Zone) -> list[Column]:
        return [column for _, column in sorted(self.battle.columns.items()) if column.zone == zone.id]

    def _party(self, groups: Sequence[Group]) -> Piece:
        name = legible(groups[0].name, "Group") if len(groups) == 1 else f"{len(groups)} groups"
        return counter(None, name, self.room)

    def _counters(self, side: Side, units: Sequence[Unit], most_rows: int) -> list[Row]:
        if not units:
            return []
        self.shown.sides.add(side)
        if self.brief and len(units) > 1:
            return [[counter(side, count(len(units), "unit"), self.room, due=bool(units[0].arrives))]]
        rows: list[Row] = [[]]
        for index, unit in enumerate(units):
            piece = self._counter(unit, self.room)
            if rows[-1] and _width([*rows[-1], piece]) > self.room:
                if len(rows) == most_rows:
                    return self._with_the_rest(rows, units, index)
                rows.append([])
            rows[-1].append(piece)
        return rows

    def _with_the_rest(self, rows: list[Row], units: Sequence[Unit], named: int) -> list[Row]:
        """Make room on the last row to say how many are not named."""
        while True:
            more = counter(units[0].side, f"+{len(units) - named} more", self.room, due=bool(units[0].arrives))
            if _width([*rows[-1], more]) <= self.room:
                return [*rows[:-1], [*rows[-1], more]]
            if len(rows[-1]) == 1:
                # A name is worth more than a row saved.
                return [*rows, [more]] if len(rows) == 1 else self._with_the_rest([*rows[:-1], []], units, named - 1)
            rows[-1].pop()
            named -= 1

    def _counter(self, unit: Unit, room: float) -> Piece:
        number = words_of(self.battle).map_number(self.battle, unit)
        if number.isdigit():
            self.shown.number = self.shown.number or number
        name = legible(unit.name, "Allied unit" if unit.side == "allies" else "Enemy unit")
        return counter(unit.side, name, room, number, due=bool(unit.arrives))


def _width(row: Row) -> float:
    return sum(piece.extent.width + _GAP for piece in row) - _GAP


def _slip(text: str, colour: str = INK) -> Piece:
    """A note on a patch of clean paper, so that it reads over a road or a photograph."""
    line = words(text, NOTE, colour)
    patch = f'<rect x="-2" y="-1" width="{line.extent.width + 4:.1f}" height="{NOTE + 1.5}" rx="3" fill="{PARCHMENT}"/>'
    return Piece(patch + line.svg, line.extent._replace(bottom=NOTE - 0.5))

"""Playing one battle out again and again, unrecorded and without the party: what forecasts and tuning are made of."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from hashlib import shake_128
from typing import Any

from engine.dice import OUTCOMES, Faces
from engine.model import Battle, DiceKind, Unit, Zone
from engine.outline import without_party
from engine.play import Play
from engine.rounds import play_out
from engine.systems import system_of

_3D6 = OUTCOMES["zones"]
# A byte below 216 is three fair dice. A unit takes the first for its clash, and the second for its morale.
_FACES: dict[DiceKind, list[Faces]] = {
    "zones": [(sum(faces),) for faces in _3D6],
    "clash": [faces[:1] for faces in _3D6],
    "morale": [faces[1:2] for faces in _3D6],
}
_UNFAIR_BYTES = bytes(range(len(_3D6), 256))


class _RunDice:
    """The dice of one run, by zone or unit and round, so that two versions of a battle can meet the same luck."""

    __slots__ = ("_first_round", "_size", "_source", "_table", "_width")

    def __init__(self, battle: Battle) -> None:
        self._first_round, self._size = battle.round, 0
        self._width = 1 + max([*battle.zones, *(unit.id for unit in battle.all_units())])

    def deal(self, luck: str) -> None:
        self._source = shake_128(luck.encode())
        self._draw()

    def _draw(self) -> None:
        """A longer digest starts with the shorter one, so drawing more changes no die."""
        self._table = self._source.digest(self._size).translate(None, _UNFAIR_BYTES)

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        try:
            return _FACES[kind][self._table[(round_number - self._first_round) * self._width + subject.id]]
        except IndexError:
            self._size += self._width
            self._draw()
            return self.roll(kind, subject, round_number)


class Playouts:
    """One private battle, put back for each run, which costs a fifth of what a copy does. A run outdates the last."""

    def __init__(self, battle: Battle) -> None:
        away = without_party(battle)
        away.checkpoints.clear()
        self._dice = _RunDice(away)
        self._play = Play(away, system_of(away), self._dice, None)
        self._units, self._columns = dict(away.units), dict(away.columns)
        parts: list[list[Any]] = [[away], [*away.zones.values()], [*away.units.values()], [*away.columns.values()]]
        self._saved = [(_restorer(type(things[0])), list(map(_with_values, things))) for things in parts if things]

    def begin(self, luck: str) -> Play:
        """The battle as it stood. The same `luck` gives the same dice."""
        self._dice.deal(luck)
        for restore, rows in self._saved:
            restore(rows)
        battle = self._play.battle
        battle.units, battle.columns, battle.groups = self._units.copy(), self._columns.copy(), {}
        return self._play

    def run(self, luck: str) -> Battle:
        play = self.begin(luck)
        play_out(play)
        return play.battle


def _with_values(thing: Any) -> tuple[Any, ...]:
    return thing, *(getattr(thing, item.name) for item in fields(thing))


@cache
def _restorer(kind: Any) -> Callable[[list[tuple[Any, ...]]], None]:
    """A loop that puts rows from `_with_values` back. Like a dataclass's `__init__`, it is written from the fields."""
    targets = ", ".join(f"thing.{item.name}" for item in fields(kind))
    made: dict[str, Callable[[list[tuple[Any, ...]]], None]] = {}
    exec(f"def restore(rows):\n    for thing, {targets} in rows: pass", {}, made)
    return made["restore"]

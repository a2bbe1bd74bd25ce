"""Dice for playouts, drawn in bulk from a hash of a few words: the same words give the same dice."""

from collections.abc import Iterator
from hashlib import shake_128
from itertools import chain, count

from engine.dice import OUTCOMES, Faces
from engine.model import Battle, DiceKind, Unit, Zone

_3D6 = OUTCOMES["zones"]
# A byte below 216 is three fair dice. A zone takes their total, a clash the first, and morale the second.
_FACES: dict[DiceKind, list[Faces]] = {
    "zones": [(sum(faces),) for faces in _3D6],
    "clash": [faces[:1] for faces in _3D6],
    "morale": [faces[1:2] for faces in _3D6],
}
_UNFAIR_BYTES = bytes(range(len(_3D6), 256))
_BYTES_AT_A_TIME = 4096


def _draw(luck: str, size: int) -> bytes:
    """Somewhat fewer than `size` throws. A longer draw starts with the shorter one."""
    return shake_128(luck.encode()).digest(size).translate(None, _UNFAIR_BYTES)


class EndlessDice:
    """Each roll takes the next throw, which is quickest."""

    __slots__ = ("_throws",)

    def __init__(self, luck: str) -> None:
        draws = (_draw(f"{luck}:{number}", _BYTES_AT_A_TIME) for number in count())
        self._throws: Iterator[int] = chain.from_iterable(draws)

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        return _FACES[kind][next(self._throws)]


class PairedDice:
    """A throw for each zone or unit and round, so that two versions of a battle can meet the same luck."""

    __slots__ = ("_first_round", "_luck", "_size", "_throws", "_width")

    def __init__(self, battle: Battle) -> None:
        self._first_round, self._size = battle.round, 0
        self._width = 1 + max([*battle.zones, *(unit.id for unit in battle.all_units())])
        self.deal("")

    def deal(self, luck: str) -> None:
        self._luck, self._throws = luck, _draw(luck, self._size)

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        try:
            return _FACES[kind][self._throws[(round_number - self._first_round) * self._width + subject.id]]
        except IndexError:
            self._size = self._width + max(self._size, self._width * (round_number - self._first_round))
            self.deal(self._luck)
            return self.roll(kind, subject, round_number)

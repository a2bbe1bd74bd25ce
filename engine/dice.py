"""Sources of dice. Every roll names what it is for, so a source can replay or prepare it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import product
from random import Random
from typing import Protocol

from engine.errors import RuleError
from engine.model import DiceKind, Throw, Unit, Zone
from engine.text import fold, quote

Faces = tuple[int, ...]
_D6: list[Faces] = [(face,) for face in range(1, 7)]
OUTCOMES: dict[DiceKind, list[Faces]] = {
    "zones": list(product(range(1, 7), repeat=3)),
    "clash": _D6,
    "morale": _D6,
    "rally": [(face,) for face in range(1, 21)],
}


class Dice(Protocol):
    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces: ...


class RandomDice:
    def __init__(self, generator: Random) -> None:
        self._generator = generator
        self._random = generator.random

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        outcomes = OUTCOMES[kind]
        return outcomes[int(self._random() * len(outcomes))]

    def die(self, sides: int) -> int:
        return self._generator.randint(1, sides)


class PreparedDice:
    """Dice fixed in advance for every zone or unit and round.

    Stored outlines keep only the seed, so this derivation must never change.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        return _derived(kind, f"{self._seed}:{kind}:{subject.id}:{round_number}")


class NamedDice:
    """Prepared dice that a zone or unit keeps for as long as it keeps its name, whatever is added around it.

    Stored outlines keep only the seed, so this derivation must never change either.
    """

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        return _derived(kind, f"{self._seed}:{kind}:{round_number}:named:{fold(subject.name)}")


def _derived(kind: DiceKind, key: str) -> Faces:
    outcomes = OUTCOMES[kind]
    return outcomes[int.from_bytes(blake2b(key.encode(), digest_size=16).digest()) % len(outcomes)]


class RememberedDice:
    """Gives the same dice whenever the same roll is asked for again."""

    def __init__(self, source: Dice, known: Iterable[Throw] = ()) -> None:
        self._source = source
        self._faces = {(throw.kind, throw.subject, throw.round): throw.faces for throw in known}

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        key = (kind, subject.id, round_number)
        faces = self._faces.get(key)
        if faces is None:
            faces = self._faces[key] = self._source.roll(kind, subject, round_number)
        return faces

    @property
    def throws(self) -> tuple[Throw, ...]:
        return tuple(Throw(*key, faces) for key, faces in self._faces.items())


class ListedDice:
    """Natural rolls by name and round, as in a dice file."""

    def __init__(self, rolls: Mapping[str, Mapping[str, Sequence[int | None]]]) -> None:
        self._rolls = {(kind, fold(name)): faces for kind, names in rolls.items() for name, faces in names.items()}

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        rolls = self._rolls.get((kind, fold(subject.name)), ())
        roll = rolls[round_number - 1] if round_number <= len(rolls) else None
        where = f"{quote(subject.name)} in round {round_number}, under “{kind}”"
        if roll is None:
            raise RuleError(f"The dice file has no roll for {where}. Add one.")
        lowest, highest = sum(OUTCOMES[kind][0]), sum(OUTCOMES[kind][-1])
        if not lowest <= roll <= highest:
            raise RuleError(f"The dice file gives {roll} for {where}. It must be from {lowest} to {highest}.")
        return (roll,)


def read_3d6(typed: str) -> Faces:
    """`4 5 2`, `452`, or the total before modifiers, `11`."""
    expected = "Type three dice (4 5 2) or their total before modifiers (11)."
    numbers = _numbers(typed, expected)
    if len(numbers) == 1 and len(numbers[0]) < 3:
        if not 3 <= int(numbers[0]) <= 18:
            raise RuleError(f"3d6 cannot total {numbers[0]}: it runs from 3 to 18. {expected}")
        return (int(numbers[0]),)
    return _faces(numbers, 3, expected)


def read_d6s(typed: str, names: Sequence[str]) -> Faces:
    """One d6 for each named unit, in order."""
    expected = f"Type one d6 for each allied unit, in this order: {', '.join(names)}."
    return _faces(_numbers(typed, expected), len(names), expected)


def _numbers(typed: str, expected: str) -> list[str]:
    if not re.fullmatch(r"[0-9][0-9 ,;+/]{0,900}", fold(typed)):
        raise RuleError(f"{quote(typed)} cannot be read as dice. {expected}")
    return re.findall(r"[0-9]+", fold(typed))


def _faces(numbers: list[str], count: int, expected: str) -> Faces:
    faces = tuple(int(number) for number in (numbers[0] if len(numbers) == 1 and count > 1 else numbers))
    for face in faces:
        if not 1 <= face <= 6:
            raise RuleError(f"A d6 cannot show {face}. {expected}")
    if len(faces) != count:
        raise RuleError(f"That is {len(faces)} {'die' if len(faces) == 1 else 'dice'}, not {count}. {expected}")
    return faces

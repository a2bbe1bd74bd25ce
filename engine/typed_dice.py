"""Real dice, as people type them."""

import re
from collections.abc import Sequence
from itertools import accumulate

from engine.errors import RuleError
from engine.text import fold, quote

Faces = tuple[int, ...]
LONGEST = 1000
_FILLER = re.compile(r"^(?:(?:i|we) )?(?:rolled|rolls?|got|total)\b:?|\ban?\b|[\[\](){}]|[.!]$")
_AND = re.compile(r"\band\b|&")
_DICE = re.compile(r"(?P<dice>[0-9]{1,300}(?:[ ,;+/-]+[0-9]{1,300})*)[ ,;+/]*(?:= *(?P<sum>[0-9]{1,4}))?")


def read_3d6(typed: str) -> Faces:
    """`4 5 2`, `452`, `4+5+2=11`, or the total before modifiers, `11`."""
    expected = "Type three dice (4 5 2) or their total before modifiers (11)."
    numbers, stated = _numbers(typed, expected)
    if len(numbers) == 1 and len(numbers[0]) < 3:
        if not 3 <= int(numbers[0]) <= 18:
            raise RuleError(f"3d6 cannot total {numbers[0]}: it runs from 3 to 18. {expected}")
        return _summing_to(stated, (int(numbers[0]),))
    return _summing_to(stated, _faces(numbers, 3, expected))


def read_d6s(typed: str, names: Sequence[str]) -> Faces:
    """One d6 for each named unit, in order."""
    expected = f"Type one d6 for each allied unit, in this order: {', '.join(names)}."
    numbers, stated = _numbers(typed, expected)
    if len(numbers) == 1 and len(names) > 1 and len(names) <= int(numbers[0]) <= 6 * len(names) and len(numbers[0]) > 1:
        raise RuleError(f"{numbers[0]} could be a total or separate dice. Put a space between the dice. {expected}")
    return _summing_to(stated, _faces(numbers, len(names), expected))


def split_by_fight(typed: str, counts: Sequence[int]) -> list[str]:
    """Share out what was typed for several fights, which take `counts` dice each, in that order."""
    if len(counts) == 1:
        return [typed]
    advice = f"Type the dice of all {len(counts)} fights in order, with a semicolon between fights."
    pieces = _pieces(typed, r"[;|\n]")
    if len(pieces) == len(counts):
        return pieces
    if len(pieces) == 1:
        plain = _plain(typed, advice)
        for separator in ("/", ",", "[ ,]"):
            pieces = _pieces(plain, separator)
            if len(pieces) == len(counts):
                single_faces = all(re.fullmatch("[1-6]", piece) for piece in pieces)
                if single_faces and len(pieces) in accumulate(counts[:-1]):
                    raise RuleError(f"{quote(typed)} could be totals, or the dice of only some fights. {advice}")
                return pieces
        numbers, stated = _numbers(typed, advice)
        if len(numbers) == sum(counts) and stated is None:
            return [" ".join(numbers[end - count : end]) for count, end in zip(counts, accumulate(counts), strict=True)]
    raise RuleError(f"{quote(typed)} does not divide among {len(counts)} fights. {advice}")


def _pieces(typed: str, separator: str) -> list[str]:
    return [piece.strip() for piece in re.split(separator, typed) if piece.strip()]


def _plain(typed: str, expected: str) -> str:
    """Without the words and brackets that people put around dice."""
    if len(typed) > LONGEST:
        raise RuleError(f"That is too long to be dice. {expected}")
    return _AND.sub(",", _FILLER.sub(" ", fold(typed))).strip()


def _numbers(typed: str, expected: str) -> tuple[list[str], int | None]:
    """The numbers, and their sum if it was typed after them."""
    match = _DICE.fullmatch(_plain(typed, expected))
    if not match:
        raise RuleError(f"{quote(typed)} cannot be read as dice. {expected}")
    return re.findall(r"[0-9]+", match["dice"]), int(match["sum"]) if match["sum"] else None


def _summing_to(stated: int | None, faces: Faces) -> Faces:
    if stated not in (None, sum(faces)):
        raise RuleError(f"Those dice add up to {sum(faces)}, not {stated}. Type them again, without modifiers.")
    return faces


def _faces(numbers: list[str], count: int, expected: str) -> Faces:
    faces = tuple(int(number) for number in (numbers[0] if len(numbers) == 1 and count > 1 else numbers))
    for face in faces:
        if not 1 <= face <= 6:
            raise RuleError(f"A d6 cannot show {face}. {expected}")
    if len(faces) != count:
        raise RuleError(f"That is {len(faces)} {'die' if len(faces) == 1 else 'dice'}, not {count}. {expected}")
    return faces

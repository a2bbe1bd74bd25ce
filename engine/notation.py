"""Ordinary dice, such as `2d6+1` and `4d6kh3`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Lark, Token, UnexpectedInput

from engine.errors import RuleError
from engine.text import fold, quote

MOST_DICE, MOST_SIDES, LONGEST = 100, 1000, 200
_EXAMPLES = "Try 2d6+1, d20 - 2, 4d6kh3 or 2d20kl1."
_GRAMMAR = """
start: first (term)*
first: [SIGN] _part
term: SIGN _part
_part: dice | number
dice: [COUNT] "d" (COUNT | PERCENT) [KEEP [COUNT]]
number: COUNT
SIGN: "+" | "-"
KEEP: "kh" | "kl"
PERCENT: "%"
COUNT: /[0-9]+/
%ignore " "
"""


@dataclass(frozen=True)
class Part:
    """A number, or some dice."""

    sign: int
    notation: str
    value: int
    faces: tuple[int, ...] = ()
    dropped: frozenset[int] = frozenset()  # places in `faces`


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def roll_notation(typed: str, die: Callable[[int], int]) -> list[Part]:
    """`die(sides)` throws one die. Nothing is thrown unless all of the text is good."""
    if len(typed) > LONGEST:
        raise RuleError(f"That is {len(typed):,} characters, and the limit is {LONGEST}. Shorten it.")
    try:
        tree: Any = _parser().parse(fold(typed))
    except UnexpectedInput:
        raise RuleError(f"{quote(typed)} cannot be read as dice. {_EXAMPLES}") from None
    terms: list[tuple[int, list[Token | None]]] = [
        (-1 if term.children[0] == "-" else 1, term.children[1].children) for term in tree.children
    ]
    dice = sum(_checked_count(*tokens) for _, tokens in terms if len(tokens) > 1)
    if not dice:
        raise RuleError(f"{quote(typed)} has no dice in it. {_EXAMPLES}")
    if dice > MOST_DICE:
        raise RuleError(f"That is over {MOST_DICE} dice, the most that I roll at once. Roll fewer.")
    return [
        _throw(sign, die, *tokens) if len(tokens) > 1 else Part(sign, str(tokens[0]), int(tokens[0] or 0))
        for sign, tokens in terms
    ]


def _sides(token: Token | None) -> int:
    return 100 if token == "%" else int(token or 0)


def _checked_count(count: Token | None, sides: Token | None, keep: Token | None, kept: Token | None) -> int:
    dice = int(count or 1)
    if not 1 <= _sides(sides) <= MOST_SIDES:
        raise RuleError(f"A die has from 1 to {MOST_SIDES:,} sides. Choose another.")
    if not dice:
        raise RuleError(f"0d{sides} rolls nothing. Roll at least one die.")
    if keep and not 1 <= int(kept or 1) <= dice:
        raise RuleError(f"Of {dice} dice you can keep from 1 to {dice}. Change the number after {keep}.")
    return dice


def _throw(
    sign: int,
    die: Callable[[int], int],
    count: Token | None,
    sides: Token | None,
    keep: Token | None,
    kept: Token | None,
) -> Part:
    faces = tuple(die(_sides(sides)) for _ in range(int(count or 1)))
    best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=keep == "kh")
    dropped = frozenset(best_first[int(kept or 1) :] if keep else ())
    value = sum(face for place, face in enumerate(faces) if place not in dropped)
    return Part(sign, f"{count or ''}d{sides}{keep or ''}{kept or ''}", value, faces, dropped)

import pytest

from engine import RuleError
from engine.notation import roll_notation


def total(typed, *faces):
    thrown = iter(faces)
    return sum(part.sign * part.value for part in roll_notation(typed, lambda sides: next(thrown)))


@pytest.mark.parametrize(
    ("typed", "faces", "expected"),
    [
        ("2d6+1", (3, 4), 8),
        ("d20 - 2", (1,), -1),
        ("D20 − 2", (10,), 8),
        ("4d6kh3", (2, 6, 1, 5), 13),
        ("2d20kl1", (17, 4), 4),
        ("2d20kh", (17, 4), 17),
        ("-1 + d% - 1d4", (50, 3), 46),
        ("100d1000", (1000,) * 100, 100_000),
    ],
)
def test_dice_notation(typed, faces, expected):
    assert total(typed, *faces) == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("101d6", "over 100 dice"),
        ("60d6+41d6", "over 100 dice"),
        ("9" * 150 + "d6", "over 100 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "1,000 sides"),
        ("d6" + "+1" * 100, "limit is 200"),
        ("2d6kh3", "keep from 1 to 2"),
        ("0d6", "at least one"),
        ("7", "no dice"),
        ("2d6 3", "cannot be read"),
        ("", "cannot be read"),
    ],
)
def test_bad_notation_is_refused_before_any_die_is_thrown(typed, cause):
    with pytest.raises(RuleError, match=cause):
        total(typed)

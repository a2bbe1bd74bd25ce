import pytest

from engine import RuleError
from engine.actions import Roll
from engine.dice import NamedDice
from tests.engine.support import Game

GATE = "{name: Gate, allies: Guard, enemies: Orcs}"


def test_named_dice_stay_with_a_name_whatever_is_added_above_it_and_never_change():
    for zones, name in ((GATE, "Gate"), (f"{{name: Camp, allies: Cook}}, {GATE.replace('Gate', 'GATE')}", "GATE")):
        gate = Game(f"zones: [{zones}]").find(name)
        assert [NamedDice(7).roll("zones", gate, number) for number in (1, 2, 3)] == [(6, 1, 3), (3, 3, 6), (6, 6, 6)]


def test_the_bots_die_for_a_secret_ally_is_not_marked_as_typed():
    game = Game("rules: quick\nzones: [{name: Ford, allies: [{name: Spies, secret: true}, Guard], enemies: Orcs}]")
    (event,) = game.do(Roll((game["Ford"],), "Mira", "6"))
    assert [(roll.unit.name, roll.face, roll.by_bot) for roll in event.rolls] == [
        ("Spies", 3, True),
        ("Guard", 6, False),
    ]


def typed_faces(typed, rules="tide", allies=("A",)):
    """One fight for each entry of `allies`, whose letters are its units."""
    zones = ", ".join(f"{{name: At {units}, allies: [{', '.join(units)}], enemies: Foe}}" for units in allies)
    game = Game(f"rules: {rules}\nzones: [{zones}]")
    events = game.do(Roll(tuple(game[f"At {units}"] for units in allies), "Mira", typed))
    return [event.faces if rules == "tide" else tuple(roll.face for roll in event.rolls) for event in events]


@pytest.mark.parametrize(
    "typed",
    ["4-5-2", "4 – 5 – 2", "4+5+2=11", "4 + 5 + 2 = 11", "[4, 5, 2]", "(4,5,2)", "4, 5 and 2", "I rolled 4, 5 & 2."],
)
def test_three_dice_however_they_are_written(typed):
    assert typed_faces(typed) == [(4, 5, 2)]


@pytest.mark.parametrize("typed", ["rolled 11", "Rolled an 11!", "total: 11", "[11]"])
def test_a_total_with_words_around_it(typed):
    assert typed_faces(typed) == [(11,)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4+5+2=12", "add up to 11, not 12"),
        ("4+5+2+1=12", "4 dice, not 3"),
        ("11-2", "cannot show 11"),
        ("-11", "cannot be read"),
        ("3d6", "cannot be read"),
        ("1.1", "cannot be read"),
        ("4 " * 600, "too long"),
    ],
)
def test_what_is_not_three_dice_is_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        typed_faces(typed)


def test_two_digits_for_two_units_are_refused_only_if_they_could_be_a_total():
    assert typed_faces("45", "quick", ["AB"]) == [(4, 5)]
    assert typed_faces("1 1", "quick", ["AB"]) == [(1, 1)]
    for typed in ("11", "12"):
        with pytest.raises(RuleError, match="could be a total"):
            typed_faces(typed, "quick", ["AB"])


@pytest.mark.parametrize(
    ("typed", "faces"),
    [
        ("11 9 14", [(11,), (9,), (14,)]),
        ("rolled 11, 9 and 14", [(11,), (9,), (14,)]),
        ("4; 5; 6", [(4,), (5,), (6,)]),
        ("452 9 3-3-1", [(4, 5, 2), (9,), (3, 3, 1)]),
        ("4 + 5 + 2 = 11, 9, 14", [(4, 5, 2), (9,), (14,)]),
        ("4 5 2\n9\n14", [(4, 5, 2), (9,), (14,)]),
        ("[4, 5, 2] [1, 1, 6] [3, 3, 1]", [(4, 5, 2), (1, 1, 6), (3, 3, 1)]),
    ],
)
def test_dice_for_several_fights_go_in_the_order_given(typed, faces):
    assert typed_faces(typed, allies="ABC") == faces


def test_d6s_for_several_fights_are_shared_out_by_their_units():
    for typed in ("4 5 2", "4 5, 2", "45 2"):
        assert typed_faces(typed, "quick", ["AB", "C"]) == [(4, 5), (2,)]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4 5 6", "could be totals"),
        ("11 9", "does not divide"),
        ("11+2 9", "does not divide"),
        ("11; 9 14", "does not divide"),
        ("11 19 14", "At B: 3d6 cannot total 19"),
    ],
)
def test_unclear_dice_for_several_fights_are_refused(typed, cause):
    with pytest.raises(RuleError, match=cause):
        typed_faces(typed, allies="ABC")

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

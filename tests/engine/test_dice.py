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

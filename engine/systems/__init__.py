"""The rule systems, by the name that a battle's `rules` gives. Nothing outside this package tells them apart."""

from engine.model import Battle
from engine.play import System
from engine.systems.quick import Quick
from engine.systems.strength import Strength
from engine.systems.tide import Tide

SYSTEMS: dict[str, System] = {"tide": Tide(), "strength": Strength(), "quick": Quick()}


def system_of(battle: Battle) -> System:
    return SYSTEMS[battle.rules]

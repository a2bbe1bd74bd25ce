"""The three rule systems."""

from engine.model import Rules
from engine.play import System
from engine.systems.quick import Quick
from engine.systems.strength import Strength
from engine.systems.tide import Tide

SYSTEMS: dict[Rules, System] = {"tide": Tide(), "strength": Strength(), "quick": Quick()}

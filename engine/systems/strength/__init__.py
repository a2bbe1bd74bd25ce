"""`strength`: a d6 for each allied unit, damage, and morale."""

from engine.systems.strength.clash import (
    TOP_STRENGTH,
    Strike,
    allied_damage,
    enemy_damage,
    morale_needed,
    near_morale_line,
    scaled,
    strength_at,
    strikes,
    target_index,
    total_strength,
)
from engine.systems.strength.system import Strength, lose, verdict

__all__ = [
    "TOP_STRENGTH",
    "Strength",
    "Strike",
    "allied_damage",
    "enemy_damage",
    "lose",
    "morale_needed",
    "near_morale_line",
    "scaled",
    "strength_at",
    "strikes",
    "target_index",
    "total_strength",
    "verdict",
]

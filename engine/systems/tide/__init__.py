"""`tide`: 3d6 a fight, first to six points."""

from engine.systems.tide.system import Tide
from engine.systems.tide.tables import DEGREES, WINNING_POINTS, Degree, Swing, degree_of, loser_points, score, swing

__all__ = ["DEGREES", "WINNING_POINTS", "Degree", "Swing", "Tide", "degree_of", "loser_points", "score", "swing"]

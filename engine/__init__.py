"""The rules of Battletide. No Discord, database, clock, files or global randomness."""

from engine.errors import RuleError
from engine.model import Battle
from engine.reducer import apply

__all__ = ["Battle", "RuleError", "apply"]

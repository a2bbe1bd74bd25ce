"""How likely each ending of one fight is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import sqrt

from engine.model import Side

ROUGH = 0.1  # with a wider margin than this, a sampled chance is only a rough guess


def margin(runs: int) -> float:
    """Half the widest 95% Wilson interval of a sampled chance."""
    return 1.96 / (2 * sqrt(runs + 1.96**2))


@dataclass(frozen=True)
class Odds:
    """The chance of each ending by roll: entry 0 is the fight's next roll. `runs` is None when exact."""

    allied_wins: Sequence[float]
    enemy_wins: Sequence[float]
    both_fall: Sequence[float] = ()
    runs: int | None = None

    def chance(self, side: Side, rolls: int | None = None) -> float:
        """The chance that a side wins, or wins within so many rolls. It is 1 only if nothing else can happen."""
        own, other = (self.allied_wins, self.enemy_wins) if side == "allies" else (self.enemy_wins, self.allied_wins)
        won = own[:rolls]
        if self.runs is None and not (any(own[len(won) :]) or any(other) or any(self.both_fall)):
            return 1.0
        return min(sum(won), 1 - 1e-15)

    @property
    def rounds(self) -> float:
        endings = zip_longest(self.allied_wins, self.enemy_wins, self.both_fall, fillvalue=0.0)
        return sum(number * sum(chances) for number, chances in enumerate(endings, 1))

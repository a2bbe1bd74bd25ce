"""The exact odds of a `tide` fight."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.chances import Odds
from engine.dice import OUTCOMES
from engine.model import Side
from engine.systems.tide.tables import WINNING_POINTS, swing

_TOTALS_3D6 = Counter(sum(faces) for faces in OUTCOMES["zones"])


def tide_odds(
    modifiers: Sequence[int], allied_points: int = 0, enemy_points: int = 0, points_to_win: int = WINNING_POINTS
) -> Odds:
    """`modifiers` gives the net modifier of each roll in turn; the last one holds from then on."""
    goal = points_to_win
    swings = [_swing_chances(modifier) for modifier in modifiers]
    # Every roll scores for just one side, so a score is a cell of a flat table, and a swing a fixed step in it.
    scores = {allied_points * goal + enemy_points: 1.0}
    allied_wins: list[float] = []
    enemy_wins: list[float] = []
    while scores:
        allied_swings, enemy_swings = swings[min(len(allied_wins), len(swings) - 1)]
        following: defaultdict[int, float] = defaultdict(float)
        won = lost = 0.0
        for cell, reached in scores.items():
            allied_needs, enemy_needs = goal - cell // goal, goal - cell % goal
            for points, chance in allied_swings:
                if points < allied_needs:
                    following[cell + points * goal] += reached * chance
                else:
                    won += reached * chance
            for points, chance in enemy_swings:
                if points < enemy_needs:
                    following[cell + points] += reached * chance
                else:
                    lost += reached * chance
        allied_wins.append(won)
        enemy_wins.append(lost)
        scores = following
    return Odds(allied_wins, enemy_wins)


def _swing_chances(modifier: int) -> tuple[list[tuple[int, float]], list[tuple[int, float]]]:
    chances: dict[Side, dict[int, float]] = {"allies": {}, "enemies": {}}
    for total, ways in _TOTALS_3D6.items():
        _, side, points = swing(total + modifier)
        chances[side][points] = chances[side].get(points, 0.0) + ways / 216
    return list(chances["allies"].items()), list(chances["enemies"].items())

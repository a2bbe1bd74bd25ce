"""The exact odds of one unit against one, found by running the clash from every state that they can reach."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import count

from engine.chances import Odds
from engine.model import Band, Unit
from engine.systems.d6 import band
from engine.systems.strength.clash import clash, failing_faces

EXACT_STATES = 10_000
_Duel = tuple[int, int, bool]  # allied hit points, enemy hit points, and whether the ally is steadied
_WON, _LOST, _BOTH_FALL = (-1, 0, False), (-2, 0, False), (-3, 0, False)


def duel_odds(modifiers: Sequence[int], ally: Unit, enemy: Unit, hp_per_point: int) -> Odds:
    pair = ally.copy(), enemy.copy()

    @cache
    def following(state: _Duel, modifier: int) -> list[tuple[_Duel, float]]:
        results = Counter(band(face + modifier) for face in range(1, 7))
        return [
            (after, chance * faces / 6)
            for result, faces in results.items()
            for after, chance in _after_clash(state, result, *pair, hp_per_point)
            if chance
        ]

    states = {(ally.hp, enemy.hp, ally.steadied): 1.0}
    endings: dict[_Duel, list[float]] = {_WON: [], _LOST: [], _BOTH_FALL: []}
    for index in count():
        if not states:
            break
        modifier = modifiers[min(index, len(modifiers) - 1)] + (ally.spurred and index == 0)
        reached: defaultdict[_Duel, float] = defaultdict(float)
        for state, before in states.items():
            for after, chance in following(state, modifier):
                reached[after] += before * chance
        for ending, chances in endings.items():
            chances.append(reached.pop(ending, 0.0))
        states = reached
    return Odds(endings[_WON], endings[_LOST], endings[_BOTH_FALL])


def _after_clash(state: _Duel, result: Band, ally: Unit, enemy: Unit, hp_per_point: int) -> list[tuple[_Duel, float]]:
    """`ally` and `enemy` are scratch copies, which are put into each state in turn."""
    ally.hp, enemy.hp, steadied = state
    _, wavering, needs = clash([ally], [enemy], [result], hp_per_point)
    if not ally.hp or not enemy.hp:
        return [(_WON if ally.hp else _LOST if enemy.hp else _BOTH_FALL, 1.0)]
    if not wavering:
        return [((ally.hp, enemy.hp, steadied), 1.0)]
    if wavering[0] is ally:
        fails = failing_faces(needs, steadied) / 6
        return [(_LOST, fails), ((ally.hp, enemy.hp, False), 1 - fails)]
    fails = failing_faces(needs, 0) / 6
    return [(_WON, fails), ((ally.hp, enemy.hp, steadied), 1 - fails)]

"""The odds of one fight by itself: nobody joins, and the party stays out."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, zip_longest
from random import Random

from engine.dice import OUTCOMES, RandomDice
from engine.fights import roll_fight
from engine.model import Band, Battle, Side, Unit, Zone
from engine.play import Play, modifier_total
from engine.systems import SYSTEMS, strength, tide
from engine.systems.d6 import band

EXACT_STATES = 10_000
SAMPLE_RUNS = 2000
# Unit-rounds of sampling for one question: about a second.
SAMPLE_WORK = 400_000
_TOTALS_3D6 = Counter(sum(faces) for faces in OUTCOMES["zones"])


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
        if not (any(own[len(won) :]) or any(other) or any(self.both_fall)):
            return 1.0
        return min(sum(won), 1 - 1e-15)

    @property
    def rounds(self) -> float:
        endings = zip_longest(self.allied_wins, self.enemy_wins, self.both_fall, fillvalue=0.0)
        return sum(number * sum(chances) for number, chances in enumerate(endings, 1))


def fight_odds(battle: Battle, zone: Zone, work: int = SAMPLE_WORK) -> Odds:
    """Exact where that is possible, else sampled. Timed modifiers run out as they would."""
    return exact_odds(battle, zone) or sampled_odds(battle, zone, work)


def exact_odds(battle: Battle, zone: Zone, *, hold_modifiers: bool = False) -> Odds | None:
    if zone.status == "decided":
        return _certain(zone.winner)
    if not zone.allies or not zone.enemies:
        return _certain("allies" if zone.allies else "enemies" if zone.enemies else None)
    zone, first = _with_known_endings(battle, zone), battle.next_roll(zone)
    last = first if hold_modifiers else max([first, *((item.last_round or 0) + 1 for item in zone.modifiers)])
    modifiers = [modifier_total(zone, number) for number in range(first, last + 1)]
    if battle.rules == "tide":
        return tide_odds(modifiers, zone.allied_points, zone.enemy_points)
    if battle.rules == "strength" and len(zone.allies) == len(zone.enemies) == 1:
        ally, enemy = battle.units[zone.allies[0]], battle.units[zone.enemies[0]]
        if ally.hp * enemy.hp <= EXACT_STATES:
            return _duel_odds(modifiers, ally, enemy, battle.hp_per_point)
    return None


def _with_known_endings(battle: Battle, zone: Zone) -> Zone:
    """A modifier whose `until_won` has come true goes when this round ends."""
    modifiers = [replace(each, last_round=battle.round) if battle.has_lifted(each) else each for each in zone.modifiers]
    return replace(zone, modifiers=tuple(modifiers))


def _certain(winner: Side | None) -> Odds:
    return Odds([float(winner == "allies")], [float(winner == "enemies")], [float(winner is None)])


def tide_odds(modifiers: Sequence[int], allied_points: int = 0, enemy_points: int = 0) -> Odds:
    """`modifiers` gives the net modifier of each roll in turn; the last one holds from then on."""
    goal = tide.WINNING_POINTS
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
        _, side, points = tide.swing(total + modifier)
        chances[side][points] = chances[side].get(points, 0.0) + ways / 216
    return list(chances["allies"].items()), list(chances["enemies"].items())


_Duel = tuple[int, int, bool]  # allied hit points, enemy hit points, and whether the ally is steadied
_WON, _LOST, _BOTH_FALL = (-1, 0, False), (-2, 0, False), (-3, 0, False)


def _duel_odds(modifiers: Sequence[int], ally: Unit, enemy: Unit, hp_per_point: int) -> Odds:
    @cache
    def following(state: _Duel, modifier: int) -> list[tuple[_Duel, float]]:
        results = Counter(band(face + modifier) for face in range(1, 7))
        return [
            (after, chance * faces / 6)
            for result, faces in results.items()
            for after, chance in _after_clash(state, result, hp_per_point)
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


def _after_clash(state: _Duel, result: Band, hp_per_point: int) -> list[tuple[_Duel, float]]:
    own_hp, foe_hp, steadied = state
    dealt = strength.allied_damage(strength.strength_at(own_hp, hp_per_point), result)
    own_hp -= strength.enemy_damage(strength.strength_at(foe_hp, hp_per_point), result)
    foe_hp -= dealt
    if own_hp <= 0 or foe_hp <= 0:
        return [(_WON if own_hp > 0 else _LOST if foe_hp > 0 else _BOTH_FALL, 1.0)]
    own, foe = strength.strength_at(own_hp, hp_per_point), strength.strength_at(foe_hp, hp_per_point)
    if needs := strength.morale_needed(own, foe):
        fails = min(6, needs - 1 - steadied) / 6
        return [(_LOST, fails), ((own_hp, foe_hp, False), 1 - fails)]
    fails = min(6, (strength.morale_needed(foe, own) or 1) - 1) / 6
    return [(_WON, fails), ((own_hp, foe_hp, steadied), 1 - fails)]


def sampled_odds(battle: Battle, zone: Zone, work: int) -> Odds:
    alone = replace(
        battle,
        zones={zone.id: replace(_with_known_endings(battle, zone), links=())},
        units={unit_id: battle.units[unit_id] for unit_id in zone.allies + zone.enemies},
        columns={},
        groups={},
        round=battle.next_roll(zone),
    )
    # A fixed seed, so that asking twice gives one answer, and a deed's before and after share their luck.
    dice = RandomDice(Random(0))
    endings: Counter[tuple[Side | None, int]] = Counter()
    runs = 0
    while runs < SAMPLE_RUNS and (work > 0 or runs < 10):
        play = Play(alone.copy(), SYSTEMS[battle.rules], dice, None)
        fight = play.battle.zones[zone.id]
        while fight.status == "fight":
            work -= len(fight.allies) + len(fight.enemies)
            roll_fight(play, fight)
            play.battle.round += 1
        endings[fight.winner, play.battle.round - alone.round] += 1
        runs += 1
    longest = max(rolls for _, rolls in endings)

    def by_roll(winner: Side | None) -> list[float]:
        return [endings[winner, rolls] / runs for rolls in range(1, longest + 1)]

    return Odds(by_roll("allies"), by_roll("enemies"), by_roll(None), runs)

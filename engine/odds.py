"""The odds of one fight by itself: nobody joins, and the party stays out."""

from collections import Counter
from dataclasses import replace
from random import Random

from engine.chances import Odds
from engine.dice import RandomDice
from engine.fights import roll_fight
from engine.model import Battle, Side, Zone
from engine.play import Play, modifier_total
from engine.systems import system_of
from engine.systems.strength.odds import EXACT_STATES
from engine.systems.tide.odds import tide_odds

__all__ = [
    "EXACT_STATES",
    "SAMPLE_RUNS",
    "SAMPLE_WORK",
    "Odds",
    "exact_odds",
    "fight_odds",
    "sampled_odds",
    "tide_odds",
]

SAMPLE_RUNS = 2000
# Unit-rounds of sampling for one question: about a second.
SAMPLE_WORK = 400_000


def fight_odds(battle: Battle, zone: Zone, work: int = SAMPLE_WORK) -> Odds:
    """Exact where that is possible, else sampled. Timed modifiers run out as they would."""
    return exact_odds(battle, zone) or sampled_odds(battle, zone, work)


def exact_odds(battle: Battle, zone: Zone, *, hold_modifiers: bool = False) -> Odds | None:
    if zone.status == "decided":
        return _certain(zone.winner)
    if not zone.allies or not zone.enemies:
        return _certain("allies" if zone.allies else "enemies" if zone.enemies else None)
    zone, first = _with_known_endings(battle, zone), battle.next_roll(zone)
    last = (
        first
        if hold_modifiers
        else max([first, zone.rallied_in + 1, *((item.last_round or 0) + 1 for item in zone.modifiers)])
    )
    modifiers = [modifier_total(zone, number) for number in range(first, last + 1)]
    return system_of(battle).exact_odds(battle, zone, modifiers)


def _with_known_endings(battle: Battle, zone: Zone) -> Zone:
    """A modifier whose `until_won` has come true goes when this round ends."""
    modifiers = [replace(each, last_round=battle.round) if battle.has_lifted(each) else each for each in zone.modifiers]
    return replace(zone, modifiers=tuple(modifiers))


def _certain(winner: Side | None) -> Odds:
    return Odds([float(winner == "allies")], [float(winner == "enemies")], [float(winner is None)])


def sampled_odds(battle: Battle, zone: Zone, work: int) -> Odds:
    alone = replace(
        battle,
        zones={zone.id: replace(_with_known_endings(battle, zone), links=(), falls_back_to=None)},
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
        play = Play(alone.copy(), system_of(battle), dice, None)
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

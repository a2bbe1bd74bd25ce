"""Many battles played out, to tell who wins, when, and where the party would matter most.

Runs come in batches with a generator each, so a seed gives one answer however the batches are shared out.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import Any

from engine.dice import Dice, RandomDice, RememberedDice
from engine.fights import decide, mode
from engine.handlers.party import departure_round
from engine.model import Battle, Group, Side, Winner, Zone
from engine.odds import exact_odds
from engine.outline import without_party
from engine.play import Play
from engine.result import winner
from engine.rounds import next_round, play_out
from engine.routes import routes_of
from engine.systems import system_of

BATCH = 250
PARTY_ROUNDS = 3  # how long the party is assumed to need to win a fight


@dataclass
class Tally:
    runs: int = 0
    winners: Counter[Winner | None] = field(default_factory=Counter)
    last_rounds: Counter[int] = field(default_factory=Counter)
    fights: Counter[tuple[int, Side | None, int | None]] = field(default_factory=Counter)  # zone, side, round
    trials: int = 0  # paired runs, with and without the party
    gains: Counter[int] = field(default_factory=Counter)  # by zone: allied wins gained, less those lost

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.trials += other.trials
        self.winners.update(other.winners)
        self.last_rounds.update(other.last_rounds)
        self.fights.update(other.fights)
        self.gains.update(other.gains)


@dataclass(frozen=True)
class Batch:
    seed: int
    number: int
    runs: int
    with_party: bool = False


@dataclass(frozen=True)
class FightForecast:
    """`allies` and `enemies` are the chances that the zone counts for that side at the end."""

    zone: Zone
    allies: float
    enemies: float
    round: int  # the median round in which its last fight is decided, or cut short by the battle's end
    distance: int | None  # from the nearest group; None if none can reach it, or it is not a fight now
    gain: float | None


@dataclass(frozen=True)
class Forecast:
    battle: Battle
    tally: Tally
    fights: list[FightForecast]  # where the party gains most first

    def chance(self, outcome: Winner) -> float:
        return self.tally.winners[outcome] / self.tally.runs

    @property
    def rounds(self) -> float:
        return sum(last * runs for last, runs in self.tally.last_rounds.items()) / self.tally.runs


def margin(runs: int) -> float:
    """Half the widest 95% Wilson interval of a sampled chance."""
    return 1.96 / (2 * sqrt(runs + 1.96**2))


def quantile(counts: Counter[int], share: float) -> int:
    remaining = share * counts.total()
    for value in sorted(counts):
        remaining -= counts[value]
        if remaining <= 0:
            break
    return value


def plan(battle: Battle, runs: int, seed: int) -> list[Batch]:
    """The plain runs, then about as much work again on the party's choices."""
    batches = [Batch(seed, number, min(BATCH, runs - done)) for number, done in enumerate(range(0, runs, BATCH))]
    if choices := len(_choices(battle)):
        size = max(1, BATCH // (choices + 1))
        batches += [Batch(seed, -1 - batch.number, min(size, batch.runs), with_party=True) for batch in batches]
    return batches


def run_batch(battle: Battle, batch: Batch, keep_going: Callable[[], bool] = lambda: True) -> Tally:
    """Play a batch. It stops early, after at least one plain run, once `keep_going` says no."""
    away = without_party(battle)
    dice = RandomDice(Random(f"{batch.seed}:{batch.number}"))
    choices = _choices(battle) if batch.with_party else {}
    tally = Tally()
    for _ in range(batch.runs):
        if batch.with_party:
            _try_choices(away, choices, RememberedDice(dice), tally, keep_going)
        else:
            ended = _play(away, dice)
            tally.runs += 1
            tally.winners[winner(ended)] += 1
            tally.last_rounds[ended.round - 1] += 1
            tally.fights.update(
                [
                    (zone.id, zone.counts_for, ended.round - 1 if zone.status == "fight" else zone.decided_in)
                    for zone in ended.zones.values()
                ]
            )
        if not keep_going():
            break
    return tally


def _play(away: Battle, dice: Dice) -> Battle:
    play = Play(away.copy(), system_of(away), dice, None)
    play_out(play)
    return play.battle


def _choices(battle: Battle) -> dict[int, Group]:
    """For each fight that the party can reach, its nearest group, setting out for it."""
    distance = routes_of(battle).distance
    choices = {}
    for zone in battle.fights():
        if reaching := [group for group in battle.groups.values() if zone.id in distance[group.zone]]:
            group = min(reaching, key=lambda each: distance[each.zone][zone.id])
            destination = None if group.zone == zone.id else zone.id
            departs = departure_round(battle, group)
            choices[zone.id] = Group(group.id, group.name, group.zone, "table", destination, departs)
    return choices


def _try_choices(
    away: Battle, choices: dict[int, Group], dice: Dice, tally: Tally, keep_going: Callable[[], bool]
) -> None:
    """Play every choice on the same dice, which takes most of the luck out of their differences."""
    without = winner(_play(away, dice)) == "allies"
    gains = {}
    for zone_id, group in choices.items():
        if not keep_going():
            return
        play = Play(away.copy(), system_of(away), dice, None)
        battle, zone = play.battle, play.battle.zones[zone_id]
        battle.groups[group.id] = Group(group.id, group.name, group.zone, "table", group.destination, group.departs)
        rounds_there = 0
        while zone.status == "fight" and not battle.over:
            rounds_there += mode(battle, zone) == "table"
            if rounds_there == PARTY_ROUNDS:
                decide(play, zone, "allies", "declared")
            else:
                next_round(play)
        battle.groups.clear()
        play_out(play)
        gains[zone_id] = (winner(battle) == "allies") - without
    tally.trials += 1
    tally.gains.update(gains)


def summarise(battle: Battle, tally: Tally) -> Forecast:
    wins: Counter[tuple[int, Side | None]] = Counter()
    rounds: dict[int, Counter[int]] = {zone_id: Counter() for zone_id in battle.zones}
    for (zone_id, side, decided_in), runs in tally.fights.items():
        wins[zone_id, side] += runs
        if decided_in is not None:
            rounds[zone_id][decided_in] += runs
    choices, distance = _choices(battle), routes_of(battle).distance
    fights = [
        FightForecast(
            zone,
            wins[zone.id, "allies"] / tally.runs,
            wins[zone.id, "enemies"] / tally.runs,
            quantile(rounds[zone.id], 0.5),
            distance[choices[zone.id].zone][zone.id] if zone.id in choices else None,
            tally.gains[zone.id] / tally.trials if zone.id in choices and tally.trials else None,
        )
        for zone in battle.zones.values()
        if rounds[zone.id]
    ]
    fights.sort(key=lambda fight: (fight.gain is None, -(fight.gain or 0)))
    return Forecast(battle, tally, fights)


def forecast_json(forecast: Forecast, deployed: Battle) -> dict[str, Any]:
    """`deployed` is the field before anyone has joined a fight, from which `alone` is worked out."""
    zones: dict[str, Any] = {}
    for fight in sorted(forecast.fights, key=lambda each: each.zone.id):
        entry: dict[str, Any] = {"allies": fight.allies, "enemies": fight.enemies, "round": fight.round}
        placed = deployed.zones[fight.zone.id]
        if placed.status == "fight" and (odds := exact_odds(deployed, placed, hold_modifiers=True)):
            entry["alone"] = {"allies": odds.chance("allies"), "rounds": odds.rounds}
        if fight.gain is not None:
            entry["party"] = {"distance": fight.distance, "gain": fight.gain}
        zones[fight.zone.name] = entry
    return {
        "runs": forecast.tally.runs,
        "margin": margin(forecast.tally.runs),
        "winner": {
            "allies": forecast.chance("allies"),
            "enemies": forecast.chance("enemies"),
            "draw": forecast.chance("draw"),
        },
        "rounds": forecast.rounds,
        "zones": zones,
    }

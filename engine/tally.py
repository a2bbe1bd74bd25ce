"""The runs of a forecast, and what is counted of them.

Each run has dice of its own, so a seed gives one answer however the batches are shared out.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.goal import GoalOutcome, goal_outcome
from engine.model import Battle, Side, Winner
from engine.playouts import Playouts
from engine.result import winner
from engine.rounds import play_out
from engine.what_ifs import WhatIf, choices, deeds, own_fights

BATCH = 250
_TRIALS = 20  # paired runs for each plain batch, of the party's own fight
_RANKING_RUNS = 60  # for each plain batch, shared by the places that the party could go to or do a deed in


@dataclass
class Tally:
    runs: int = 0
    winners: Counter[Winner | None] = field(default_factory=Counter)
    last_rounds: Counter[int] = field(default_factory=Counter)
    fights: Counter[tuple[int, Side | None, int | None]] = field(default_factory=Counter)  # zone, side, round
    trials: int = 0  # paired runs, with and without the party
    gains: Counter[int] = field(default_factory=Counter)  # by zone: allied wins gained, less those lost
    endings: Counter[tuple[Winner | None, int]] = field(default_factory=Counter)  # winner, last round
    goals: Counter[GoalOutcome] = field(default_factory=Counter)
    tried: Counter[WhatIf] = field(default_factory=Counter)  # paired runs
    gained: Counter[WhatIf] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.trials += other.trials
        for name, counts in vars(self).items():
            if isinstance(counts, Counter):
                counts.update(getattr(other, name))

    def gain(self, what_if: WhatIf | None) -> float | None:
        """What it adds to the allies' chance of the battle, if it was tried."""
        return self.gained[what_if] / self.tried[what_if] if what_if and self.tried[what_if] else None


@dataclass(frozen=True)
class Batch:
    seed: int
    number: int
    runs: int
    with_party: bool = False


def plan(battle: Battle, runs: int, seed: int) -> list[Batch]:
    """The plain runs, then paired runs of what the party might do."""
    batches = [Batch(seed, number, min(BATCH, runs - done)) for number, done in enumerate(range(0, runs, BATCH))]
    if choices(battle) or deeds(battle):
        batches += [Batch(seed, -1 - batch.number, min(_TRIALS, batch.runs), with_party=True) for batch in batches]
    return batches


def run_batch(battle: Battle, batch: Batch, keep_going: Callable[[], bool] = lambda: True) -> Tally:
    """Play a batch. It stops early, after at least one plain run, once `keep_going` says no."""
    lucks = [f"{batch.seed}:{batch.number}:{run}" for run in range(batch.runs)]
    return (_paired_runs if batch.with_party else _plain_runs)(battle, lucks, keep_going)


def _plain_runs(battle: Battle, lucks: list[str], keep_going: Callable[[], bool]) -> Tally:
    playouts, has_goal = Playouts(battle), bool(battle.goal)
    endings, fights, goals = [], [], []
    for luck in lucks:
        ended = playouts.run(luck)
        last = ended.round - 1
        goal = goal_outcome(ended) if has_goal else None
        endings.append((goal.winner if goal else winner(ended), last))
        if goal:
            goals.append(goal)
        for zone in ended.zones.values():
            fights.append((zone.id, zone.counts_for, last if zone.status == "fight" else zone.decided_in))
        if not keep_going():
            break
    winners, last_rounds = zip(*endings, strict=True)
    tally = Tally(len(endings), Counter(winners), Counter(last_rounds), Counter(fights))
    tally.endings, tally.goals = Counter(endings), Counter(goals)
    return tally


def _paired_runs(battle: Battle, lucks: list[str], keep_going: Callable[[], bool]) -> Tally:
    """Play every what-if on the same dice, which takes most of the luck out of their differences."""
    playouts, tally, places = Playouts(battle), Tally(), choices(battle)
    own: list[WhatIf] = list(filter(None, [own_fights(battle, "allies"), own_fights(battle, "enemies")]))
    ranked = [each for each in [*places.values(), *deeds(battle)] if each not in own]
    ranking_trials = max(1, _RANKING_RUNS // max(1, len(ranked)))
    for number, luck in enumerate(lucks if own else lucks[:ranking_trials]):
        without = winner(playouts.run(luck)) == "allies"
        gains: dict[WhatIf, int] = {}
        for what_if in own + ranked if number < ranking_trials else own:
            if not keep_going():
                return tally
            play = playouts.begin(luck)
            what_if.begin(play)
            play_out(play)
            gains[what_if] = gain = (winner(play.battle) == "allies") - without
            tally.tried[what_if] += 1
            tally.gained[what_if] += gain
        if number < ranking_trials:
            tally.trials += 1
            tally.gains.update({key: gains[what_if] for key, what_if in places.items()})
    return tally

import pytest

from engine.errors import RuleError
from engine.odds import tide_odds
from engine.scenario.files import read_scenario, write_scenario
from engine.start import deploy
from engine.tuning.knobs import Panel
from engine.tuning.report import Change, Target
from engine.tuning.sampling import play_order
from engine.tuning.tune import tune

DUEL = "zones: [{name: Wall, allies: Militia, enemies: Orcs, matchup: 1}]"
SIEGE = """
goal: {hold: Keep}
ends_after: 6
points_to_win: 4
zones:
  - {name: Wall, allies: Militia, enemies: Orcs, matchup: 1, score: [0, 3], falls_back_to: Keep}
  - {name: Keep, allies: Guard}
reinforcements:
  - {name: Berserkers, side: enemies, zone: Wall, round: 5, matchup: -1}
  - {name: Dawn riders, side: allies, zone: Keep, round: 7}
twists: {when: {lost: Wall}, reinforcements: {name: Horde, side: enemies, zone: Keep, bonus: 2}}
"""
ARMIES = """
rules: strength
zones:
  - {name: Wall, allies: {name: Legion, strength: 730}, enemies: {name: Orcs, strength: 655}}
reinforcements: {name: Trolls, side: enemies, zone: Wall, round: 3, strength: 120}
"""


def panel(text, keep=()):
    scenario = read_scenario(text)
    return Panel(scenario, keep, {zone.name for zone in scenario.zones})


def single_turns(found):
    for index, knob in enumerate(found.knobs):
        for steps in range(-knob.start, len(knob.values) - knob.start):
            turns = tuple(steps * (each == index) for each in range(len(found.knobs)))
            if steps and (scenario := found.turn(turns)):
                yield found.changes(turns)[0], scenario


def test_one_step_of_a_matchup_is_found_and_the_figure_comes_from_fresh_runs():
    lucks = []

    def sampler(orders):
        for order in orders:
            lucks.append(order.luck)
            yield play_order(order)

    scenario = read_scenario(DUEL)
    tuning = tune(scenario, Target(0.5), 1, sampler=sampler)
    assert tuning.report.changes == [Change("matchup", "Wall", 1, 0)]
    assert tuning.report.reached
    assert lucks.count(lucks[-1]) * 250 == tuning.report.after.runs
    assert lucks[-1] != lucks[0]
    assert scenario == read_scenario(DUEL)


def test_the_length_is_met_with_the_chance():
    tuned = tune(read_scenario(DUEL), Target(0.75, 3), 1).scenario
    zone = tuned.zones[0]
    exact = tide_odds([zone.matchup], *zone.score, tuned.points_to_win)
    assert Target(0.75, 3).is_met(exact.chance("allies"), exact.rounds)


def test_a_scenario_on_target_is_left_as_it_is():
    tuning = tune(read_scenario(DUEL), Target(0.8), 1)
    assert (tuning.report.changes, tuning.scenario) == ([], read_scenario(DUEL))


def test_out_of_reach_gives_the_nearest():
    report = tune(read_scenario(DUEL), Target(0.8, 30), 1).report
    assert not report.reached
    assert Change("points_to_win", "", 6, 9) in report.changes


def test_a_fight_that_had_to_change_sides_is_named():
    assert tune(read_scenario(DUEL), Target(0.05), 1).report.turned == ["Wall"]


def test_a_search_that_is_stopped_says_so():
    report = tune(read_scenario(DUEL), Target(0.2), 1, keep_searching=lambda: False).report
    assert (report.reached, report.cut_short, report.changes) == (False, True, [])


@pytest.mark.parametrize("text", [SIEGE, ARMIES], ids=["tide", "strength"])
def test_every_turn_gives_a_valid_scenario_with_the_same_cast_goal_and_deadline(text):
    def fixed(scenario):
        waves = [late.round <= (scenario.ends_after or 100) for late in scenario.reinforcements]
        return [unit.name for _, unit in scenario.all_units()], scenario.goal, scenario.ends_after, waves

    for _, scenario in single_turns(panel(text)):
        assert read_scenario(write_scenario(scenario)) == scenario
        assert fixed(scenario) == fixed(read_scenario(text))


def test_a_new_head_count_moves_no_other_units_strength():
    def strengths(scenario):
        return {(unit.name, unit.full_strength) for unit in deploy(scenario).all_units()}

    moved = [
        (change.name, {name for name, _ in strengths(scenario) - strengths(read_scenario(ARMIES))})
        for change, scenario in single_turns(panel(ARMIES))
        if change.kind == "strength"
    ]
    assert moved
    assert all(names == {name} for name, names in moved)


@pytest.mark.parametrize(
    ("keep", "left"),
    [
        (["wall"], {"Keep", "Dawn riders", "Horde", ""}),
        (["Militia", "HORDE"], {"Keep", "Berserkers", "Dawn riders", ""}),
    ],
)
def test_what_is_kept_is_left_alone(keep, left):
    assert {change.name for change, _ in single_turns(panel(SIEGE, keep))} == left


def test_keeping_an_unknown_name_is_refused():
    with pytest.raises(RuleError, match="Did you mean “Wall”"):
        panel(SIEGE, ["Wal"])

import icepool
import pytest

from benchmarks.icepool_odds import icepool_tide
from engine.actions import AddModifier, Decide
from engine.dice import PreparedDice
from engine.forecast import Tally, forecast_json, margin, plan, run_batch, summarise
from engine.matchup import suggest_matchup
from engine.odds import exact_odds, fight_odds, sampled_odds, tide_odds
from engine.scenario.files import read_scenario
from engine.start import deploy, start
from tests.engine.support import Game
from tests.engine.test_strength import duel


@pytest.mark.parametrize(
    ("modifier", "chance", "rounds"),
    [
        (0, 0.5, 5.844),
        (1, 0.799210, 5.514),
        (2, 0.953206, 4.771),
        (3, 0.994099, 4.043),
        (4, 0.999642, 3.5),
        (5, 0.999994, 3.12),
    ],
)
def test_known_tide_figures(modifier, chance, rounds):
    odds = tide_odds([modifier])
    assert (round(odds.chance("allies"), 6), round(odds.rounds, 3)) == (chance, rounds)
    assert round(tide_odds([-modifier]).chance("enemies"), 6) == chance


@pytest.mark.parametrize(
    ("enemy", "pace", "chance", "rounds"),
    [
        (10, 10, 0.499062, 17.303),
        (9, 10, 0.918433, 13.584),
        (8, 10, 0.998370, 8.693),
        (9, 5, 0.833243, 7.259),
        (10, 3, 0.496597, 4.939),
    ],
)
def test_known_strength_figures(enemy, pace, chance, rounds):
    game = duel(10, enemy, more=f"hp_per_point: {pace}")
    odds = exact_odds(game.battle, game.find("Wall"))
    assert (round(odds.chance("allies"), 6), round(odds.rounds, 3)) == (chance, rounds)


@pytest.mark.parametrize("modifier", [-3, 0, 1, 7])
@pytest.mark.parametrize("score", [(0, 0), (2, 5), (5, 5), (4, 1), (1, 3)])
def test_tide_odds_agree_with_icepool(modifier, score):
    assert tide_odds([modifier], *score).chance("allies") == pytest.approx(icepool_tide(modifier, *score), abs=1e-12)


@pytest.mark.parametrize(("own", "foe", "modifier"), [(17, 23, 0), (30, 11, -1), (8, 19, 2)])
def test_strength_odds_agree_with_icepool_from_any_hit_points(own, foe, modifier):
    def clash(state, face, morale):
        if min(state) <= 0:
            return state
        ours, theirs = (-(-hp // 3) for hp in state)
        state = state[0] - (theirs // 2 if face >= 5 else theirs), state[1] - (ours // 2 if face <= 2 else ours)
        if min(state) <= 0:
            return tuple(int(hp > 0) for hp in state)
        ours, theirs = (-(-hp // 3) for hp in state)
        if 2 * ours <= theirs and morale <= 2 + theirs // 2 - ours:
            return (0, 1)
        return (1, 0) if 2 * theirs <= ours and morale <= 2 + ours // 2 - theirs else state

    ends = icepool.Die([(own, foe)]).map(clash, icepool.d6 + modifier, icepool.d6, star=False, repeat=40)
    game = duel(10, 10, more="hp_per_point: 3")
    if modifier:
        game.do(AddModifier(game["Wall"], "Ground", modifier))
    game.find("Legion").hp, game.find("Orcs").hp = own, foe
    assert exact_odds(game.battle, game.find("Wall")).chance("allies") == pytest.approx(float(ends.probability((1, 0))))


def test_sampled_odds_agree_with_exact_ones_as_a_modifier_runs_out():
    tide = Game("zones: [{name: Wall, allies: A, enemies: B, matchup: 1, modifiers: {name: M, value: -3, rounds: 2}}]")
    for game in (tide, duel(10, 9, more="hp_per_point: 3")):
        exact, sampled = exact_odds(game.battle, game.find("Wall")), sampled_odds(game.battle, game.find("Wall"), 10**6)
        assert sampled.chance("allies") == pytest.approx(exact.chance("allies"), abs=1.5 * margin(sampled.runs))
        assert sampled.rounds == pytest.approx(exact.rounds, abs=0.15)


def test_a_chance_is_one_only_when_nothing_else_can_happen():
    assert tide_odds([7]).chance("allies") < 1
    assert tide_odds([8]).chance("allies") == 1


def test_several_units_a_side_are_sampled():
    units = "[{name: A, strength: 5}, {name: B, strength: 5}]"
    game = Game(f"rules: strength\nzones: [{{name: Wall, allies: {units}, enemies: {{name: C, strength: 9}}}}]")
    assert fight_odds(game.battle, game.find("Wall")).runs == 2000


def forecast(battle, runs, seed, order=1):
    tally = Tally()
    for batch in plan(battle, runs, seed)[::order]:
        tally.add(run_batch(battle, batch))
    return summarise(battle, tally)


def test_a_seed_reproduces_a_forecast_in_any_order_and_it_agrees_with_exact_odds():
    scenario = read_scenario("zones: [{name: Gate, allies: A, enemies: B, matchup: -1}]")
    battle, _ = start(scenario, PreparedDice(0))
    found = forecast_json(forecast(battle, 3000, 5), deploy(scenario))
    assert found == forecast_json(forecast(battle, 3000, 5, order=-1), deploy(scenario))
    assert found != forecast_json(forecast(battle, 3000, 6), deploy(scenario))
    assert found["zones"]["Gate"]["alone"] == pytest.approx({"allies": 0.20079, "rounds": 5.514}, abs=1e-3)
    assert found["winner"]["allies"] == pytest.approx(0.20079, abs=1.5 * margin(3000))


def test_the_forecast_puts_the_partys_best_move_first():
    game = Game(
        "zones: [{name: Safe, allies: A, enemies: B, matchup: 4}, {name: Camp, party: true, enemies: E},"
        " {name: Key, allies: C, enemies: D, matchup: -2, worth: 5}]"
    )
    game.do(Decide(game["Camp"], "allies"))
    best, *others = forecast(game.battle, 1000, 1).fights
    assert (best.zone.name, best.distance) == ("Key", 1)
    assert best.gain > 0.5 > others[0].gain


@pytest.mark.parametrize(
    ("allies", "enemies", "edges", "matchup"),
    [
        (100, 100, {}, 0),
        (125, 100, {}, 1),
        (100, 300, {}, -4),
        (100, 200, {"troops": 1, "position": 1}, 0),
        (900, 100, {"troops": 2}, 4),
    ],
)
def test_suggested_matchups(allies, enemies, edges, matchup):
    assert suggest_matchup(allies, enemies, **edges)[0] == matchup


def test_odds_know_that_a_modifier_just_lifted_goes_when_the_round_ends():
    game = Game(
        "zones: [{name: Gate, allies: A, enemies: B, modifiers: {name: Stones, value: -2, until_won: Market}},"
        " {name: Market, party: true, enemies: C}]"
    )
    game.do(Decide(game["Market"], "allies"))
    assert exact_odds(game.battle, game.find("Gate")) == tide_odds([-2, 0])

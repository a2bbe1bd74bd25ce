"""What the cases cannot show: sieges with a GM, a party, odds and a forecast."""

import pytest

from engine import RuleError, actions
from engine.events import FellBack, ModifierChanged, TwistHappened
from engine.goal import GoalOutcome, goal_outcome, rounds_fought
from engine.odds import exact_odds, tide_odds
from engine.prospects import WithdrawalCost, fights_to_rally, will_open_fight, withdrawal_cost
from engine.result import result, winner
from tests.engine.support import Fixed, Game
from tests.engine.test_odds import forecast

NIGHT = """
ends_after: 5
points_to_win: 4
goal: {hold: Keep}
zones:
  - {name: Wall, allies: Militia, enemies: Ladders, held_by: allies, falls_back_to: Keep, adjacent: [Gate, Keep]}
  - {name: Gate, party: true, allies: Watch, enemies: Ram, adjacent: Keep}
  - {name: Keep, allies: Guard}
twists:
  - {when: {lost: Gate}, say: It bursts., reinforcements: {name: Horde, side: enemies, zone: Keep, matchup: -2}}
  - {when: {won: Gate}, say: It burns., modifiers: {name: Heart, value: 1, rounds: 2}}
"""


def told(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def test_the_goal_says_how_and_in_which_round_it_was_lost_or_held():
    game = Game(NIGHT, Fixed(Keep=3))
    game.do(actions.Decide(game["Gate"], "enemies"))
    game.rounds(2)
    assert goal_outcome(game.battle) is None
    game.rounds()
    assert (goal_outcome(game.battle), winner(game.battle)) == (GoalOutcome("lost", (game["Keep"],), 3), "enemies")
    game = Game(NIGHT)
    game.rounds(5)
    assert (goal_outcome(game.battle), rounds_fought(game.battle)) == (GoalOutcome("held", (game["Keep"],), 5), 5)


def test_nothing_is_rolled_past_the_deadline_until_it_is_moved_and_then_what_was_due_enters():
    game = Game(NIGHT.replace("ends_after: 5", "ends_after: 1"))
    game.do(actions.Decide(game["Gate"], "enemies"))
    game.rounds()
    assert [(event.say, event.closing) for event in told(game, TwistHappened)] == [("It bursts.", True)]
    assert result(game.battle)["units"]["Horde"]["arrived"] is False
    with pytest.raises(RuleError, match="over by the rules"):
        game.do(actions.Roll((game["Wall"],), "Mira"))
    game.do(actions.SetGoal(ends_after=3))
    assert (game.battle.over, game.find("Keep").enemies, game.find("Keep").matchup) == (False, (game["Horde"],), -2)
    assert [event.say for event in told(game, TwistHappened)] == ["It bursts.", ""]


def test_the_gm_may_name_the_winner():
    game = Game(NIGHT)
    game.do(actions.End(winner="draw"))
    assert winner(game.battle) == "draw"


def test_a_new_goal_makes_held_ground_of_a_zone_that_was_lost():
    game = Game(NIGHT)
    game.do(actions.DropTwist(game.battle.twists[0].id))
    game.do(actions.Decide(game["Gate"], "enemies"))
    with pytest.raises(RuleError, match="The enemies have Gate"):
        game.do(actions.SetGoal(hold=(game["Gate"],)))
    game.do(actions.SetGoal(take=(game["Gate"],)))
    game.do(actions.Decide(game["Gate"], "allies"))
    game.rounds()
    assert goal_outcome(game.battle) == GoalOutcome("taken", (game["Gate"],), 1)


def test_a_modifier_on_every_zone_is_told_once_and_removed_as_one():
    game = Game(NIGHT)
    game.do(actions.SetOffTwist(game.battle.twists[1].id))
    assert [len(zone.modifiers) for zone in game.battle.zones.values()] == [1, 1, 1]
    game.rounds(2)
    game.do(actions.AddModifier(None, "Fog", -1))
    game.do(actions.RemoveModifier(game["Fog"]))
    changes = [(event.modifier.name, event.how) for event in told(game, ModifierChanged) if event.everywhere]
    assert changes == [("Heart", "added"), ("Heart", "expired"), ("Fog", "added"), ("Fog", "removed")]
    assert not any(zone.modifiers for zone in game.battle.zones.values())


def test_a_twist_added_in_play_opens_its_round():
    game = Game(NIGHT)
    game.do(
        actions.AddTwist(round=2, say="Horns!", units=(actions.AddUnit("Riders", "allies", game["Wall"], bonus=2),))
    )
    assert game.find("Wall").support == ()
    game.rounds()
    assert (told(game, TwistHappened), game.find("Wall").support) == (
        [TwistHappened(2, "Horns!")],
        (((game["Riders"],), 2),),
    )


@pytest.mark.parametrize(("rounds", "casualties", "bonus"), [(1, 10, 3), (2, 30, 2)])
def test_withdrawing_costs_what_was_shown_and_more_once_the_foe_is_halfway(rounds, casualties, bonus):
    game = Game(NIGHT, Fixed(10))
    game.rounds(rounds)
    cost = withdrawal_cost(game.battle, game.find("Wall"), "allies")
    assert cost == WithdrawalCost((game["Militia"],), (), casualties, bonus)
    game.do(actions.Withdraw(game["Wall"], "allies", game["Gate"]))
    assert (game.score("Wall"), game.find("Militia").survivors) == ((0, 4), 1 - casualties / 100)
    game.rounds(2)
    assert ((game["Militia"],), bonus) in game.find("Gate").support


def test_in_quick_the_gms_decision_offers_the_refuge_and_those_waiting_there_join_a_fight_at_once():
    scenario = "rules: quick\nzones: [{name: Wall, allies: Militia, enemies: Orcs, falls_back_to: Keep}, {name: Keep}]"
    game, beaten = Game(scenario), Game(scenario)
    beaten.do(actions.Decide(game["Wall"], "enemies"))
    assert beaten.find("Militia").state == "defeated"
    game.do(actions.Decide(game["Wall"], "enemies", fall_back=True))
    game.do(actions.AddUnit("Wolves", "enemies", game["Wall"], in_rounds=9))
    game.do(actions.Order(game["Orcs"], hold=True))
    game.rounds(3)
    assert (len(told(game, FellBack)), game.battle.columns[game["Militia"]].zone) == (1, game["Keep"])
    game.do(actions.AddUnit("Bats", "enemies", game["Keep"]))
    assert game.find("Keep").allies == (game["Militia"],)


def test_a_party_opens_a_fight_on_empty_held_ground_by_coming_but_not_by_starting_there():
    game = Game("zones: [{name: Tower, party: true, held_by: enemies}, {name: Gate, allies: A, enemies: B}]")
    assert game.find("Tower").status == "quiet"
    for name in ("Gate", "Tower"):
        game.do(actions.MoveParty(game["The party"], game[name], at_once=True))
    assert game.find("Tower").status == "fight"


def test_a_rally_lifts_one_roll_once_a_round_for_each_player_whatever_their_name():
    game = Game(NIGHT, Fixed(10))
    wall = game["Wall"]
    game.do(actions.RallyFight(wall, 1, "Mira", total=14))
    assert (fights_to_rally(game.battle, 1), fights_to_rally(game.battle, 2)) == ([], [game.find("Wall")])
    with pytest.raises(RuleError, match="one rally check"):
        game.do(actions.RallyFight(wall, 1, "Renamed", total=20))
    game.do(actions.RallyFight(wall, 2, "Mira", bonus=5))
    with pytest.raises(RuleError, match="do not stack"):
        game.do(actions.RallyFight(wall, 3, "Tor", total=20))
    assert exact_odds(game.battle, game.find("Wall")) == tide_odds([1, 0], points_to_win=4)
    game.rounds(2)
    assert game.score("Wall") == (1, 1)
    game.do(actions.SetRally(False))
    with pytest.raises(RuleError, match="switched off"):
        game.do(actions.RallyFight(wall, 1, "Mira", total=20))


def test_odds_follow_the_pace_and_the_head_start():
    assert round(tide_odds([0], points_to_win=4).rounds, 1) == 3.7
    game = Game("points_to_win: 4\nzones: [{name: Gate, allies: A, enemies: B, score: [3, 0]}]")
    gate = game.find("Gate")
    assert exact_odds(game.battle, gate).chance("allies", 1) == pytest.approx(0.5)


def test_the_forecast_counts_ground_still_held_at_the_deadline():
    game = Game(
        "ends_after: 2\ngoal: {hold: Keep}\n"
        "zones: [{name: Keep, allies: A, enemies: B, score: [0, 3]}, {name: Camp, party: true}]"
    )
    lost = exact_odds(game.battle, game.find("Keep")).chance("enemies", 2)
    found = forecast(game.battle, 2000, 1)
    (keep,) = found.fights
    assert found.chance("allies") == keep.allies == pytest.approx(1 - lost, abs=0.03)
    assert (keep.round, found.rounds <= 2) == (2, True)


def test_only_the_first_to_enter_a_quiet_guarded_zone_opens_its_fight():
    waves = [("Late", "Keep", 3), ("First", "Keep", 2), ("Second", "Keep", 2), ("Joiner", "Wall", 2)]
    listed = ", ".join(f"{{name: {name}, side: enemies, zone: {zone}, round: {due}}}" for name, zone, due in waves)
    game = Game(f"{NIGHT}reinforcements: [{listed}]")
    assert [will_open_fight(game.battle, game.find(name)) for name, _, _ in waves] == [False, True, False, False]
    game = Game(NIGHT)
    assert will_open_fight(game.battle, game.find("Horde"))

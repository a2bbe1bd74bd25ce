import pytest

from engine import RuleError, actions
from engine.events import Decided
from engine.result import result, winner
from engine.routes import arrival_round
from tests.engine.support import Fixed, Game

ROAD = """
zones:
  - {name: Gate, allies: Guard, enemies: Orcs}
  - {name: Road}
  - {name: Market, party: true, enemies: Druids}
  - {name: Keep, allies: Duke, objective: true}
"""


def test_a_column_joins_after_one_round_for_each_zone():
    game = Game(ROAD)
    game.do(actions.Decide(game["Gate"], "allies"))
    game.rounds()
    assert arrival_round(game.battle, game.battle.columns[game["Guard"]]) == 3
    game.rounds()
    assert game.find("Market").allies == ()
    game.rounds()
    assert game.find("Market").allies == (game["Guard"],)


def test_a_fight_at_the_table_stands_still_until_the_party_leaves():
    game = Game("zones: [{name: Gate, allies: Guard, enemies: Orcs, party: true}, {name: Road}]")
    game.rounds(2)
    assert game.score("Gate") == (0, 0)
    with pytest.raises(RuleError, match="at the table"):
        game.do(actions.Roll((game["Gate"],), "Mira"))
    game.do(actions.MoveParty(game["The party"], game["Road"]))
    game.rounds()
    assert game.score("Gate") == (1, 0)


def test_alongside_the_dice_keep_rolling():
    game = Game("zones: [{name: Gate, allies: Guard, enemies: Orcs, party: true, stance: alongside}]")
    game.rounds(2)
    assert game.score("Gate") == (2, 0)
    game.do(actions.SetStance(game["The party"], "table"))
    game.rounds()
    assert game.score("Gate") == (2, 0)


def test_a_win_after_arriving_at_a_losing_fight_is_a_rescue_at_the_present_score():
    game = Game(ROAD, Fixed(8))
    game.rounds(2)
    game.do(actions.MoveParty(game["The party"], game["Gate"], at_once=True))
    (event,) = game.do(actions.Decide(game["Gate"], "allies"))
    assert (event.rescue, game.score("Gate")) == (True, (6, 4))


def test_with_no_fight_in_reach_a_column_attacks_an_objective_and_brings_no_bonus():
    game = Game(ROAD)
    game.do(actions.Decide(game["Market"], "enemies"))
    game.do(actions.Decide(game["Gate"], "allies", 5))
    game.rounds()
    assert not game.battle.over
    game.rounds()
    assert (game.find("Keep").status, game.find("Keep").support) == ("fight", ())


def test_a_garrison_stays_until_ordered_out_and_is_then_fresh():
    game = Game(ROAD)
    game.rounds(2)
    assert game.find("Keep").allies == (game["Duke"],)
    game.do(actions.Order(game["Duke"], game["Market"]))
    game.rounds()
    assert game.find("Market").support == (((game["Duke"],), 5),)


def test_a_column_sent_to_an_empty_zone_becomes_its_garrison_and_one_told_to_hold_stays():
    game = Game(ROAD)
    game.do(actions.Order(game["Duke"], game["Road"]))
    game.do(actions.Decide(game["Gate"], "enemies"))
    game.do(actions.Order(game["Orcs"], hold=True))
    game.rounds(3)
    assert game.find("Road").allies == (game["Duke"],)
    assert game.battle.columns[game["Orcs"]].zone == game["Gate"]


def test_the_party_can_engage_a_column_and_reopen_a_zone():
    game = Game(ROAD)
    game.do(actions.Decide(game["Gate"], "enemies"))
    game.do(actions.MoveParty(game["The party"], game["Gate"], at_once=True))
    game.do(actions.Engage(game["The party"], game["Orcs"]))
    assert (game.find("Gate").status, game.score("Gate"), game.battle.columns) == ("fight", (0, 0), {})


def test_a_timed_modifier_counts_from_the_first_roll_it_can_affect():
    game = Game(ROAD, Fixed(12))
    game.do(actions.Roll((game["Gate"],), "Mira"))
    game.do(actions.Deed(game["Gate"], "Horn", "modifier", 1))
    game.rounds(3)
    assert game.score("Gate") == (1 + 2 + 1, 0)


@pytest.mark.parametrize(("side", "left"), [("allies", 0), ("enemies", 1)])
def test_until_won_ends_only_when_the_side_it_hurts_wins(side, left):
    game = Game(ROAD)
    game.do(actions.AddModifier(game["Gate"], "Stones", -2, until_won=game["Market"]))
    game.do(actions.Decide(game["Market"], side))
    assert len(game.find("Gate").modifiers) == 1
    game.rounds()
    assert len(game.find("Gate").modifiers) == left


def test_worth_decides_the_battle_and_equal_worth_is_a_draw():
    for worth, expected in ((1, "draw"), (2, "enemies")):
        game = Game(
            f"zones: [{{name: A, party: true, enemies: X}}, {{name: B, allies: Y, enemies: Z, worth: {worth}}}]"
        )
        game.do(actions.Decide(game["A"], "allies"))
        game.do(actions.Decide(game["B"], "enemies"))
        assert winner(game.battle) is None
        game.rounds()
        assert winner(game.battle) == expected


def test_a_promised_reinforcement_takes_a_finished_battle_up_again():
    game = Game("zones: [{name: Gate, party: true, enemies: Orcs}]")
    game.do(actions.Decide(game["Gate"], "allies"))
    game.rounds()
    game.do(actions.AddUnit("Dragon", "enemies", game["Gate"], in_rounds=2))
    assert result(game.battle)["winner"] is None


def test_advance_stops_at_the_first_news():
    game = Game(ROAD, Fixed(13))
    events = game.do(actions.Advance())
    assert game.battle.round == 4
    assert [event.zone.name for event in events if isinstance(event, Decided)] == ["Gate"]


def test_reopening_brings_back_both_sides():
    game = Game(ROAD)
    game.do(actions.Decide(game["Gate"], "allies"))
    game.do(actions.Reopen(game["Gate"]))
    zone = game.find("Gate")
    assert (zone.allies, zone.enemies, zone.winner) == ((game["Guard"],), (game["Orcs"],), None)

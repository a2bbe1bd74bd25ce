"""The GM's tools play by the rules, and refuse what could have no effect."""

import pytest

from engine import RuleError, actions
from engine.result import worth_won
from tests.engine.support import Fixed, Game
from tests.engine.test_strength import duel

FIELD = """
ends_after: 9
goal: {hold: Keep}
zones:
  - {name: Gate, allies: Guard, enemies: Orcs, matchup: 1, modifiers: {name: Ward, value: 1}}
  - {name: Road}
  - {name: Market, party: true, allies: Watch, enemies: Druids}
  - {name: Keep, allies: [Duke, {name: Cooks, bonus: 0}]}
  - {name: Docks, enemies: Pirates, party: Scouts}
twists: {when: {round: 8}, reinforcements: {name: Horde, side: enemies, zone: Road}}
"""


def brought(game):
    return [bonus for _, bonus in game.find("Market").support]


def test_a_narrow_winner_keeps_its_bonus_after_resting_and_being_moved():
    game = Game(FIELD)
    game.do(actions.Decide(game["Gate"], "allies", 4))
    game.do(actions.EditUnit(game["Guard"], zone=game["Road"]))
    game.rounds()
    game.do(actions.Order(game["Guard"], game["Market"]))
    game.rounds()
    assert brought(game) == [1]


def test_units_that_set_out_together_bring_the_lowest_bonus_even_none():
    for cooks, expected in ((None, []), (3, [3])):
        game = Game(FIELD)
        game.do(actions.Order(game["Duke"], game["Market"]))
        if cooks:
            game.do(actions.EditUnit(game["Cooks"], bonus=cooks))
        game.rounds()
        assert (len(game.find("Market").allies), brought(game)) == (3, expected)


def test_a_group_split_off_to_stay_stays_and_merging_it_back_keeps_its_fight():
    game = Game(FIELD)
    game.do(actions.MoveParty(game["The party"], game["Gate"]))
    game.do(actions.SplitParty(game["The party"], "Tor"))
    assert game.battle.groups_in(game.find("Market")) == [game.find("Tor")]
    game.do(actions.MergeParty(game["Tor"], game["The party"]))
    game.rounds()
    assert (game.find("The party").zone, game.score("Market")) == (game["Market"], (0, 0))


def test_a_win_counts_until_the_fight_that_reopened_it_is_decided():
    game = Game(FIELD)
    game.do(actions.Decide(game["Market"], "allies"))
    game.do(actions.AddUnit("Wolves", "enemies", game["Market"]))
    game.do(actions.Engage(game["The party"], game["Wolves"]))
    assert worth_won(game.battle, "allies") == 2
    game.do(actions.Decide(game["Market"], "enemies"))
    assert (worth_won(game.battle, "allies"), worth_won(game.battle, "enemies")) == (1, 1)


def test_a_correction_uses_the_terms_of_its_roll_and_leaves_later_ones_for_the_next():
    game = Game(FIELD, Fixed(10))
    game.do(actions.Roll((game["Gate"],), "Mira"))
    game.do(actions.EditZone(game["Gate"], matchup=-4))
    game.do(actions.RemoveModifier(game["Ward"]))
    game.do(actions.AddModifier(game["Gate"], "Hex", -1))
    assert [game.do(actions.CorrectRoll(game["Gate"], typed))[0].total for typed in ("9", "12")] == [11, 14]
    game.rounds()
    assert game.do(actions.Roll((game["Gate"],), "Mira"))[0].total == 5


@pytest.mark.parametrize("commanders", ["morale", "both"])
@pytest.mark.parametrize("total", [1, 20])
def test_a_correction_still_works_after_a_rally_and_neither_uses_nor_loses_it(commanders, total):
    game = duel(10, 10, Fixed(1), f"commanders: {commanders}")
    game.do(actions.Roll((game["Wall"],), "Mira"))
    game.do(actions.Rally(game["Legion"], "Tor", total=total))
    for typed in ("6", "4"):
        game.do(actions.CorrectRoll(game["Wall"], typed))
    legion, rallied = game.find("Legion"), total == 20
    assert (legion.hp, legion.rallied_in, legion.steadied) == (90, 1, rallied)
    assert legion.spurred == (rallied and commanders == "both")


def test_editing_a_zone_leaves_alone_what_somebody_else_changed():
    game = Game(FIELD)
    game.do(actions.EditZone(game["Gate"], worth=4, link=(game["Keep"],)))
    game.do(actions.EditZone(game["Gate"], name="Postern", unlink=(game["Road"],)))
    gate = game.find("Postern")
    assert (gate.worth, gate.matchup, gate.links) == (4, 1, (game["Keep"],))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda game: actions.AddModifier(game["Docks"], "Fog", 1), "is decided"),
        (lambda game: actions.Deed(game["Docks"], "A speech", "modifier", 1), "is decided"),
        (lambda game: actions.Reopen(game["Docks"], recall_beaten=False), "No unit of the enemies"),
        (lambda game: actions.AddTwist(lost=game["Docks"], say="Woe"), "never happen"),
        (lambda game: actions.AddTwist(round=1, say="Woe"), "already opened"),
        (lambda game: actions.AddTwist(round=10, say="Woe"), "ends after round 9"),
        (lambda game: actions.AddTwist(round=2), "does nothing"),
        (lambda game: actions.AddUnit("Riders", "allies", game["Gate"], in_rounds=9), "ends after round 9"),
        (lambda game: actions.AddUnit("Riders", "allies", game["Gate"], matchup=1), "Only a reinforcement"),
        (lambda game: actions.AddUnit("Horde", "enemies", game["Gate"]), "already called Horde"),
        (lambda game: actions.RallyFight(game["Market"], 1, "Mira"), "not being rolled"),
        (lambda game: actions.Decide(game["Gate"], "enemies", fall_back=True), "no refuge"),
        (lambda game: actions.Withdraw(game["Gate"], "allies", game["Gate"]), "another zone"),
        (lambda game: actions.EditUnit(game["Guard"], name="Guard", zone=game["Gate"]), "already like that"),
        (lambda game: actions.EditZone(game["Gate"], matchup=1), "already like that"),
        (lambda game: actions.EditZone(game["Keep"], objective=False), "part of the goal"),
        (lambda game: actions.SetGoal(hold=(game["Keep"],), ends_after=9), "already like that"),
        (lambda game: actions.SetHolder(game["Keep"], None), "part of the goal"),
        (lambda game: actions.SetRefuge(game["Gate"], game["Docks"]), "is decided"),
        (lambda game: actions.RemoveZone(game["Keep"]), "part of the goal"),
        (lambda game: actions.RemoveZone(game["Road"]), "A twist"),
    ],
)
def test_an_action_that_could_have_no_effect_or_would_break_the_field_is_refused_with_the_reason(make, reason):
    game = Game(FIELD)
    game.do(actions.Decide(game["Docks"], "allies"))
    with pytest.raises(RuleError, match=reason):
        game.do(make(game))


def test_a_target_must_be_in_the_same_fight():
    game = duel(10, 10)
    game.do(actions.SetZone("Camp"))
    game.do(actions.AddUnit("Ogres", "enemies", game["Camp"], strength=5))
    for unit, target, reason in (("Legion", "Ogres", "not fighting in Wall"), ("Ogres", "Legion", "not in a fight")):
        with pytest.raises(RuleError, match=reason):
            game.do(actions.SetTarget(game[unit], game[target]))

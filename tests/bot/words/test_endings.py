"""The result and the report."""

import re

from engine import actions
from engine.result import result
from tests.bot.words.support import DUEL, SIEGE, Told

SHORT = SIEGE.replace("ends_after: 7", "ends_after: 2")


def headings(game):
    return re.findall("^### (.*)", game.report(), re.MULTILINE)


def test_the_result_and_the_report_lead_with_the_goal_and_count_rounds_as_the_record_does():
    game = Told(SHORT)
    game.rounds(2)
    game.do(actions.End())
    assert game.result().lead[0] == "The allies held the Keep through round 2."
    assert game.report().startswith("# Greywater\n\n**The allies held the Keep through round 2.** **The allies win.**")
    assert (headings(game), result(game.battle)["rounds"]) == (["Round 1", "Round 2"], 2)
    assert "It lasted 2 rounds." in game.report()


def test_a_round_that_was_cut_short_is_called_unfinished():
    game = Told(SIEGE)
    game.rounds()
    game.roll("Wall", "11")
    game.do(actions.End())
    assert (headings(game), result(game.battle)["rounds"]) == (["Round 1", "Round 2 (unfinished)"], 1)
    assert "It lasted 1 round, and round 2 was left unfinished." in game.result().lead


def test_a_round_that_only_opened_is_no_round():
    game = Told(SIEGE + "twists: [{when: {round: 2}, say: Rain falls.}]")
    game.rounds()
    game.do(actions.End())
    assert headings(game) == ["Round 1", "As the battle ended"]


def test_a_closing_twist_is_told_once_with_the_result():
    game = Told(SHORT + "twists: [{when: {won: Gate}, say: The ram burns.}]")
    game.rounds()
    game.decide("Gate", "allies")
    assert "burns" not in game.summary().as_text()
    game.do(actions.End())
    assert (game.result().lead[-1], game.report().count("The ram burns")) == ("📯 The ram burns.", 1)


def test_the_report_says_undecided_and_labels_strengths():
    game = Told(DUEL)
    game.rounds()
    game.do(actions.End())
    assert "| Ford | 1 | undecided, strength 8 against 3 |" in game.report()
    assert "strength of allies to enemies: Ford 8–3" in game.report()
    unseen = Told(DUEL.replace("size: 100", "secret: true"))
    unseen.do(actions.End())
    assert "| Ford | 1 | undecided |" in unseen.report()


def test_a_heralded_unit_never_arrived_once_the_battle_is_over():
    game = Told(SIEGE + "reinforcements: [{name: Riders, side: allies, zone: Keep, round: 5}]")
    game.do(actions.Reveal(game["Riders"]))
    assert "| Riders | allies | still to come |" in game.report()
    game.do(actions.AddUnit("Assassins", "enemies", game["Keep"]))
    game.decide("Keep", "enemies")
    game.rounds()
    assert "| Riders | allies | never arrived |" in game.report()


def test_the_report_leaves_out_the_gms_housekeeping():
    game = Told(SIEGE)
    game.do(actions.EditZone(game["Mill"], worth=3))
    game.do(actions.SetRally(False))
    game.rounds()
    game.do(actions.End())
    assert "The GM" not in game.report()


def test_a_fight_that_the_party_lost_is_not_among_its_deeds():
    game = Told(SIEGE)
    game.decide("Gate", "enemies")
    game.do(actions.End())
    assert "The party's deeds" not in game.result().as_text()


def test_the_report_keeps_each_victorys_degree_but_gives_a_walkover_none():
    game = Told(SIEGE)
    game.decide("Wall", "allies", 2)
    game.do(actions.RemoveUnit(game["Rats"]))
    game.rounds()
    assert re.findall("Decided at .*", game.report()) == ["Decided at the Wall: tough victory for the allies."]

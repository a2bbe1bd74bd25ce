from itertools import product

import pytest

from engine import RuleError, actions
from engine.result import result
from engine.systems.strength import near_morale_line
from tests.engine.support import Fixed, Game


def duel(ally, enemy, dice=None, more=""):
    sides = f"allies: {{name: Legion, strength: {ally}}}, enemies: {{name: Orcs, strength: {enemy}}}"
    return Game(f"rules: strength\n{more}\nzones: [{{name: Wall, {sides}}}]", dice)


@pytest.mark.parametrize(("face", "dealt", "taken"), [(1, 4, 7), (2, 4, 7), (3, 9, 7), (4, 9, 7), (5, 9, 3), (6, 9, 3)])
def test_the_clash_table(face, dealt, taken):
    game = duel(9, 7, Fixed(face))
    game.rounds()
    assert (70 - game.find("Orcs").hp, 90 - game.find("Legion").hp) == (dealt, taken)


@pytest.mark.parametrize(("ally", "enemy"), list(product(range(1, 11), repeat=2)))
def test_the_morale_range_for_every_pair_of_strengths(ally, enemy):
    # At 100 hit points a point, one clash leaves both strengths as they were.
    for face in range(1, 7):
        game = duel(ally, enemy, Fixed(morale=face), "hp_per_point: 100")
        game.rounds()
        for name, own, foe in (("Legion", ally, enemy), ("Orcs", enemy, ally)):
            routs = own <= foe / 2 and face <= 2 + foe // 2 - own
            assert game.find(name).state == ("routed" if routs else "standing")


def test_head_counts_scale_to_ten_rounding_half_up_and_never_below_one():
    assert [duel(1000, count).find("Orcs").hp for count in (250, 249, 1)] == [30, 20, 10]


def test_both_sides_can_fall_and_then_nobody_wins():
    game = duel(1, 1, more="hp_per_point: 1")
    game.rounds()
    assert result(game.battle)["zones"]["Wall"] == {"winner": None, "round": 1}


def test_a_named_target_overrides_the_usual_one():
    game = Game(
        "rules: strength\nzones: [{name: Wall, allies: {name: Legion, strength: 10},"
        " enemies: [{name: Orcs, strength: 5}, {name: Ogres, strength: 5}]}]"
    )
    game.do(actions.SetTarget(game["Legion"], game["Ogres"]))
    game.rounds()
    assert (game.find("Orcs").hp, game.find("Ogres").hp) == (50, 40)


def test_a_rally_saves_a_morale_roll_once_and_only_one_is_allowed_a_round():
    game = duel(5, 10, Fixed(morale=2), "hp_per_point: 100")
    game.do(actions.Rally(game["Legion"], "Mira", total=15))
    with pytest.raises(RuleError, match="one rally check this round"):
        game.do(actions.Rally(game["Legion"], "Tor", total=20))
    game.rounds()
    assert game.find("Legion").state == "standing"
    game.do(actions.Rally(game["Legion"], "Mira", total=14))
    game.rounds()
    assert game.find("Legion").state == "routed"


@pytest.mark.parametrize(("commanders", "hp"), [("morale", 90), ("both", 95)])
def test_commanders_both_also_lifts_the_clash(commanders, hp):
    game = duel(10, 10, Fixed(4), f"commanders: {commanders}")
    game.do(actions.Rally(game["Legion"], "Mira", bonus=5))
    game.rounds()
    assert game.find("Legion").hp == hp


def test_a_unit_is_flagged_a_round_before_it_can_face_morale():
    assert not near_morale_line((safe := duel(7, 10)).battle, safe.find("Wall"), "allies")
    assert near_morale_line((near := duel(6, 10)).battle, near.find("Wall"), "allies")


def test_deeds_damage_heal_up_to_full_and_can_decide():
    game = duel(10, 7)
    game.rounds()
    game.do(actions.Deed(game["Wall"], "Prayer", "healing", 50, game["Legion"]))
    game.do(actions.Deed(game["Wall"], "Fireball", "damage", 99, game["Orcs"]))
    assert (game.find("Legion").hp, game.find("Orcs").state, game.find("Wall").winner) == (100, "destroyed", "allies")


def test_quick_keeps_each_run_and_becomes_strength():
    game = Game("rules: quick\nzones: [{name: Ford, allies: [A, B, C], enemies: X}]", Fixed(A=2, B=3, C=5))
    game.rounds(2)
    assert [game.find(name).run for name in "ABC"] == [("setback",) * 2, ("mixed",) * 2, ("success",) * 2]
    with pytest.raises(RuleError, match="Give one for X"):
        game.do(actions.UseStrength(tuple((game[name], 100) for name in "ABC")))
    game.do(actions.UseStrength(tuple((game[name], 100 + 100 * (name == "X")) for name in "ABCX"), 5))
    assert (game.battle.rules, game.battle.round, game.find("A").hp, game.find("X").hp) == ("strength", 3, 25, 50)

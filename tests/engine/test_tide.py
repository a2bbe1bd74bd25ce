import pytest

from engine import RuleError
from engine.actions import AddModifier, CorrectRoll, Decide, Deed, Roll
from engine.result import result
from tests.engine.support import Fixed, Game

GATE = "zones: [{name: Gate, allies: Guard, enemies: Orcs}, {name: Wall, allies: Archers, enemies: Goblins}]"


@pytest.mark.parametrize(
    ("total", "state", "score"),
    [
        (-9, "allies in severe trouble", (0, 3)),
        (4, "allies in severe trouble", (0, 3)),
        (5, "allies in trouble", (0, 2)),
        (8, "allies in trouble", (0, 2)),
        (9, "locked", (0, 1)),
        (10, "locked", (0, 1)),
        (11, "locked", (1, 0)),
        (12, "locked", (1, 0)),
        (13, "enemies in trouble", (2, 0)),
        (16, "enemies in trouble", (2, 0)),
        (17, "enemies in severe trouble", (3, 0)),
        (23, "enemies in severe trouble", (3, 0)),
    ],
)
def test_the_roll_table_at_its_edges(total, state, score):
    game = Game(GATE)
    game.do(AddModifier(game["Gate"], "Shift", total - 3))
    (event,) = game.do(Roll((game["Gate"],), "Mira", "1 1 1"))
    assert (event.total, event.state, game.score("Gate")) == (total, state, score)


@pytest.mark.parametrize(("winner", "unit", "sign"), [("allies", "Guard", 1), ("enemies", "Orcs", -1)])
@pytest.mark.parametrize(
    ("points", "degree", "survivors", "bonus"),
    [
        (0, "clean sweep", 1, 5),
        (1, "easy victory", 0.95, 4),
        (2, "victory", 0.9, 3),
        (3, "tough victory", 0.7, 2),
        (4, "costly victory", 0.4, 1),
        (5, "pyrrhic victory", 0.2, None),
    ],
)
def test_the_victory_table(winner, unit, sign, points, degree, survivors, bonus):
    game = Game(GATE)
    game.do(Decide(game["Gate"], winner, points))
    game.rounds(2)
    found = result(game.battle)
    assert found["zones"]["Gate"]["degree"] == degree
    assert found["units"][unit] == {"state": "standing" if bonus else "broken", "survivors": survivors}
    assert [each for _, each in game.find("Wall").support] == ([sign * bonus] if bonus else [])


def test_casualties_compound():
    game = Game(GATE)
    game.do(Decide(game["Gate"], "allies", 2))
    game.rounds(2)
    game.do(Decide(game["Wall"], "allies", 3))
    assert result(game.battle)["units"]["Guard"]["survivors"] == 0.63


def test_a_deed_can_decide_a_fight_and_more_than_six_counts_as_six():
    game = Game(GATE, Fixed(13))
    game.rounds(2)
    game.do(Deed(game["Gate"], "Portcullis", "points", 5))
    assert (game.score("Gate"), game.find("Gate").winner) == ((6, 0), "allies")


@pytest.mark.parametrize("typed", ["4 5 2", "452", "11", "4,5,2", "4+5+2", " 4  5 2 "])
def test_typed_dice_as_people_type_them(typed):
    game = Game(GATE)
    (event,) = game.do(Roll((game["Gate"],), "Mira", typed))
    assert (event.total, event.roller.source) == (11, "typed")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4 7 2", "cannot show 7"),
        ("19", "cannot total 19"),
        ("2", "cannot total 2"),
        ("4 5", "2 dice, not 3"),
        ("x", "cannot be read"),
    ],
)
def test_bad_dice_name_their_cause(typed, cause):
    game = Game(GATE)
    with pytest.raises(RuleError, match=cause):
        game.do(Roll((game["Gate"],), "Mira", typed))


def test_a_correction_takes_back_a_victory_and_leaves_other_fights_alone():
    game = Game(GATE, Fixed(18))
    game.rounds()
    game.do(Roll((game["Gate"],), "Mira"))
    game.do(Roll((game["Wall"],), "Tor", "9"))
    assert game.find("Orcs").state == "defeated"
    game.do(CorrectRoll(game["Gate"], "3", "GM"))
    assert (game.score("Gate"), game.score("Wall")) == ((3, 3), (3, 1))
    assert (game.find("Orcs").state, game.battle.columns) == ("standing", {})


def test_a_correction_cannot_erase_a_later_deed():
    game = Game(GATE)
    game.do(Roll((game["Gate"],), "Mira"))
    game.do(Deed(game["Gate"], "Portcullis", "points", 2))
    with pytest.raises(RuleError, match="Undo back to the roll"):
        game.do(CorrectRoll(game["Gate"], "3", "GM"))

"""Events carry all that is needed to tell them."""

from engine.actions import Decide, Deed, RemoveUnit, Roll, Withdraw
from engine.events import Cost, Decided
from tests.engine.support import Fixed, Game

GATE = """
zones:
  - {name: Gate, allies: [{name: Guard, size: 200}, Dogs], enemies: {name: Orcs, size: 300}, falls_back_to: Keep}
  - {name: Keep}
"""
WALL = """
rules: strength
zones: [{name: Wall, allies: {name: Legion, strength: 10, size: 500}, enemies: {name: Orcs, strength: 4, size: 80}}]
"""


def people(event):
    return [(loss.unit.name, loss.before, loss.after) for loss in event.losses]


def test_a_deed_of_points_gives_the_score_after_it():
    game = Game(GATE)
    game.rounds()
    (event,) = game.do(Deed(game["Gate"], "Boiling oil", "points", 2))
    assert event.score == (3, 0)


def test_a_victory_counts_the_people_of_units_that_have_a_size():
    game = Game(GATE)
    (event,) = game.do(Decide(game["Gate"], "allies", 3))
    assert people(event) == [("Guard", 200, 140), ("Orcs", 300, 0)]
    assert event.losses[0].people == 60


def test_a_retreat_counts_its_own_losses_and_is_told_after_its_cause():
    game = Game(GATE)
    decided, fled = game.do(Decide(game["Gate"], "enemies", 1))
    assert (decided.losers, people(decided), people(fled)) == ((), [("Orcs", 300, 285)], [("Guard", 200, 80)])
    game = Game(GATE)
    fled, decided = game.do(Withdraw(game["Gate"], "allies", game["Keep"]))
    assert (people(fled), decided.how) == ([("Guard", 200, 180)], "withdrawal")


def test_a_clash_gives_hit_points_before_and_after_and_a_rout_its_losses():
    game = Game(WALL, Fixed(morale=1))
    clash, routed, decided = game.do(Roll((game["Wall"],), "Mira"))
    assert [(each.unit.name, each.before, each.after) for each in clash.wounds] == [
        ("Legion", 100, 96),
        ("Orcs", 40, 30),
    ]
    assert (people(routed), people(decided)) == ([("Orcs", 80, 60)], [("Legion", 500, 480)])


def test_a_walkover_is_no_costly_victory_though_earlier_losses_stand():
    game = Game(GATE, Fixed(8))
    game.rounds(2)
    game.do(RemoveUnit(game["Orcs"]))
    game.rounds()
    (event,) = [event for event in game.events if isinstance(event, Decided)]
    assert event.cost == Cost("walkover", 60, "barely defeated", 1)

"""A system is whatever stands in SYSTEMS: nothing outside it assumes one of the three."""

from dataclasses import replace

import pytest

from engine import RuleError, actions
from engine.dice import PreparedDice
from engine.events import Cost, Decided
from engine.odds import fight_odds
from engine.outline import outline
from engine.result import result
from engine.systems import SYSTEMS
from engine.systems.base import BaseSystem
from tests.engine.support import Game

GATE = "zones: [{name: Gate, allies: Guard, enemies: Orcs}]"


class SuddenDeath(BaseSystem):
    def roll(self, play, zone, modifier):
        (face,) = play.dice.roll("clash", play.battle.units[zone.allies[0]], play.battle.round)
        return "allies" if face + modifier >= 5 else "enemies" if face + modifier <= 1 else None


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "sudden", SuddenDeath())
    game = Game(GATE)
    game.battle = replace(game.battle, rules="sudden")
    return game


def test_a_new_system_plays_to_a_result_with_nothing_of_tides(game):
    (event,) = game.do(actions.Roll((game["Gate"],), "Mira", "5"))
    game.rounds()
    assert (event.loser_points, event.cost) == (None, None)
    assert result(game.battle) == {
        "winner": "allies",
        "rounds": 1,
        "zones": {"Gate": {"winner": "allies", "round": 1}},
        "units": {"Guard": {"state": "standing"}, "Orcs": {"state": "defeated"}},
    }


def test_a_new_system_has_odds_and_an_outline(game):
    assert fight_odds(game.battle, game.find("Gate")).chance("allies") == pytest.approx(2 / 3, abs=0.03)
    assert outline(game.battle, PreparedDice(1)).battle.over


def test_a_new_system_refuses_what_belongs_to_the_others(game):
    gate, guard = game["Gate"], game["Guard"]
    for action in (
        actions.Deed(gate, "Horn", "points", 1),
        actions.Deed(gate, "Fire", "damage", 1, guard),
        actions.Decide(gate, "allies", 2),
        actions.Rally(guard, "Mira"),
        actions.SetTarget(guard, game["Orcs"]),
        actions.SetZone("Gate", matchup=1, zone=gate),
        actions.UseStrength(((guard, 1), (game["Orcs"], 1))),
    ):
        with pytest.raises(RuleError):
            game.do(action)


def test_a_tide_victory_carries_its_cost():
    game = Game(GATE)
    (event,) = game.do(actions.Decide(game["Gate"], "allies", 3))
    assert isinstance(event, Decided)
    assert (event.cost, event.points_to_win) == (Cost("tough victory", 30, "defeated", 2), 6)

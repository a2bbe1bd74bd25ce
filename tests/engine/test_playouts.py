"""A forecast's shortcuts change nothing."""

from random import Random

import pytest

from engine.dice import PreparedDice
from engine.outline import without_party
from engine.play import Play
from engine.playouts import Playouts
from engine.rounds import play_out
from engine.systems import system_of
from tests.engine.support import random_play


@pytest.mark.parametrize("rules", ["tide", "strength"])
def test_each_playout_starts_afresh_and_ends_as_a_plain_one_does(rules):
    for seed in range(60):
        *_, (_, _, battle, _) = random_play(seed, rules, steps=Random(seed).randint(8, 20))
        plain = Play(without_party(battle), system_of(battle), PreparedDice(seed), None)
        plain.battle.checkpoints.clear()
        opening = plain.battle.copy()
        play_out(plain)
        playouts = Playouts(battle, PreparedDice(seed))
        assert playouts.run() == plain.battle, seed
        assert playouts.begin().battle == opening, seed

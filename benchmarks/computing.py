"""Exact odds and the map: python -m benchmarks.computing"""

from random import Random
from statistics import median
from time import perf_counter

from benchmarks.fields import TWELVE_ZONES
from benchmarks.icepool_odds import icepool_tide
from bot.pictures.map import draw_map
from engine import apply
from engine.actions import NextRound
from engine.dice import RandomDice
from engine.odds import tide_odds
from engine.scenario.files import read_scenario
from engine.start import start
from engine.view import players_view


def timed(work, *arguments, **options):
    began = perf_counter()
    made = work(*arguments, **options)
    return perf_counter() - began, made


def odds():
    ours = theirs = 0
    questions = [(modifier, *score) for modifier in range(-5, 6) for score in [(0, 0), (2, 1), (3, 4)]]
    for modifier, *score in questions * 5:
        our_seconds, found = timed(tide_odds, [modifier], *score)
        their_seconds, expected = timed(icepool_tide, modifier, *score)
        assert abs(found.chance("allies") - expected) < 1e-9
        ours, theirs = ours + our_seconds, theirs + their_seconds
    each = 1000 / len(questions) / 5
    print(f"Exact tide odds: {ours * each:.3f} ms, icepool {theirs * each:.2f} ms, ratio {theirs / ours:.0f}")


def maps():
    dice, drawn = RandomDice(Random(1)), []
    battle, _ = start(read_scenario(TWELVE_ZONES.read_bytes()), dice)
    while not battle.over:
        drawn.append(timed(draw_map, players_view(battle)))
        battle, _ = apply(battle, NextRound(), dice)
    taken, largest = [1000 * seconds for seconds, _ in drawn], max(len(png) for _, png in drawn)
    print(f"Map: median {median(taken):.0f} ms, worst {max(taken):.0f} ms, at most {largest / 1000:.0f} KB")


if __name__ == "__main__":
    odds()
    maps()

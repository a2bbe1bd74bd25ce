"""Exact odds, against icepool's: python -m benchmarks.odds"""

from time import perf_counter

from benchmarks.icepool_odds import icepool_tide
from engine.odds import tide_odds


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


if __name__ == "__main__":
    odds()

"""The chance of winning a `tide` fight, asked of icepool and written from the rules' table alone."""

import icepool


def _points(total):
    return (
        -3 if total <= 4 else -2 if total <= 8 else -1 if total <= 10 else 1 if total <= 12 else 2 if total <= 16 else 3
    )


def _score(state, points):
    allies, enemies = state
    if 6 in state:
        return state
    allies, enemies = allies + max(points, 0), enemies - min(points, 0)
    return (6, 0) if allies >= 6 else (0, 6) if enemies >= 6 else (allies, enemies)


def icepool_tide(modifier, allies=0, enemies=0):
    swing = (3 @ icepool.d6 + modifier).map(_points)
    # No fight lasts more than eleven rolls.
    ends = icepool.Die([(allies, enemies)]).map(_score, swing, star=False, repeat=11)
    return float(ends.probability((6, 0)))

"""`tide`: 3d6 a fight, first to six points."""

from typing import NamedTuple

from engine.events import TideRolled, ref
from engine.model import Battle, Side, Zone
from engine.play import Play, Verdict, roll_terms

WINNING_POINTS = 6


class Swing(NamedTuple):
    state: str
    side: Side
    points: int


class Degree(NamedTuple):
    name: str
    casualties: int  # percent of the winners
    loser: str
    bonus: int  # 0: the winners are broken


_SWINGS = (
    [Swing("allies in severe trouble", "enemies", 3)] * 5  # 4 or less
    + [Swing("allies in trouble", "enemies", 2)] * 4  # 5–8
    + [Swing("locked", "enemies", 1)] * 2  # 9–10
    + [Swing("locked", "allies", 1)] * 2  # 11–12
    + [Swing("enemies in trouble", "allies", 2)] * 4  # 13–16
    + [Swing("enemies in severe trouble", "allies", 3)]  # 17 or more
)

# By the loser's points.
DEGREES = (
    Degree("clean sweep", 0, "largely destroyed", 5),
    Degree("easy victory", 5, "soundly defeated", 4),
    Degree("victory", 10, "defeated", 3),
    Degree("tough victory", 30, "defeated", 2),
    Degree("costly victory", 60, "barely defeated", 1),
    Degree("pyrrhic victory", 80, "defeated", 0),
)


def swing(total: int) -> Swing:
    return _SWINGS[0 if total < 0 else 17 if total > 17 else total]


def score(zone: Zone, side: Side, points: int) -> Side | None:
    """Add points, and return the side if it has won with them."""
    if side == "allies":
        zone.allied_points += points
        if zone.allied_points < WINNING_POINTS:
            return None
        zone.allied_points = WINNING_POINTS
    else:
        zone.enemy_points += points
        if zone.enemy_points < WINNING_POINTS:
            return None
        zone.enemy_points = WINNING_POINTS
    return side


def loser_points(zone: Zone) -> int:
    return min(zone.allied_points, zone.enemy_points)


class Tide:
    joining_gives_bonus = True

    def roll(self, play: Play, zone: Zone, modifier: int) -> Verdict | None:
        battle = play.battle
        faces = play.dice.roll("zones", zone, battle.round)
        total = sum(faces) + modifier
        state, side, points = swing(total)
        winner = score(zone, side, points)
        if play.events is not None:
            terms, after = roll_terms(battle, zone), self.standing(battle, zone)
            play.record(
                TideRolled(battle.round, ref(zone), play.roller, faces, terms, total, state, side, points, after)
            )
        return winner

    def standing(self, battle: Battle, zone: Zone) -> tuple[int, int]:
        return zone.allied_points, zone.enemy_points

    def lead(self, battle: Battle, zone: Zone) -> float:
        return (zone.allied_points - zone.enemy_points) / WINNING_POINTS

    def settle(self, battle: Battle, zone: Zone, winner: Side) -> int:
        score(zone, winner, WINNING_POINTS)
        degree = DEGREES[loser_points(zone)]
        winners, losers = (zone.allies, zone.enemies) if winner == "allies" else (zone.enemies, zone.allies)
        units = battle.units
        for unit_id in losers:
            units[unit_id].state = "defeated"
        for unit_id in winners:
            unit = units[unit_id]
            unit.survivors *= (100 - degree.casualties) / 100
            if not degree.bonus:
                unit.state = "broken"
        return degree.bonus

"""`tide` as the field sees it."""

from collections.abc import Sequence
from dataclasses import replace

from engine.actions import Deed
from engine.chances import Odds
from engine.dice import read_3d6
from engine.errors import RuleError
from engine.events import Cost, Decided, DeedDone, TideRolled, ref
from engine.model import Battle, Side, Throw, Unit, Zone
from engine.play import Play, Verdict, roll_terms
from engine.systems.base import BaseSystem
from engine.systems.tide.odds import tide_odds
from engine.systems.tide.tables import DEGREES, WINNING_POINTS, loser_points, score, swing
from engine.text import within


class Tide(BaseSystem):
    joining_gives_bonus = True
    has_matchups = True
    deed_effects = ("points",)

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

    def read_dice(self, battle: Battle, zone: Zone, typed: str) -> list[Throw]:
        return [Throw("zones", zone.id, battle.round, read_3d6(typed))]

    def standing(self, battle: Battle, zone: Zone) -> tuple[int, int]:
        return zone.allied_points, zone.enemy_points

    def lead(self, battle: Battle, zone: Zone) -> float:
        return (zone.allied_points - zone.enemy_points) / WINNING_POINTS

    def set_loser_points(self, battle: Battle, zone: Zone, winner: Side, points: int) -> None:
        within(points, 0, WINNING_POINTS - 1, "The loser's points")
        if winner == "allies":
            zone.enemy_points = points
        else:
            zone.allied_points = points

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

    def describe_win(self, battle: Battle, zone: Zone, event: Decided) -> Decided:
        points = loser_points(zone)
        return replace(event, loser_points=points, cost=Cost(*DEGREES[points]), points_to_win=WINNING_POINTS)

    def do_deed(self, play: Play, zone: Zone, deed: Deed) -> Verdict | None:
        play.fight(zone.id)
        if not within(deed.amount, -WINNING_POINTS, WINNING_POINTS, "A deed's points"):
            raise RuleError("A deed of 0 points changes nothing. Give 1 or more, or −1 or less for the enemies.")
        play.record(DeedDone(play.battle.round, ref(zone), deed.caption, "points", deed.amount))
        return score(zone, "allies" if deed.amount > 0 else "enemies", abs(deed.amount))

    def exact_odds(self, battle: Battle, zone: Zone, modifiers: Sequence[int]) -> Odds | None:
        return tide_odds(modifiers, zone.allied_points, zone.enemy_points)

    def zone_result(self, battle: Battle, zone: Zone) -> dict[str, object]:
        degree = DEGREES[loser_points(zone)].name if zone.winner else None
        return {"allies": zone.allied_points, "enemies": zone.enemy_points, "degree": degree}

    def unit_result(self, unit: Unit) -> dict[str, object]:
        return {} if unit.beaten else {"survivors": float(f"{unit.survivors:.12g}")}

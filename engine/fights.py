"""How a fight opens, is rolled and is decided, in every system."""

from typing import Literal

from engine.events import Decided, ref
from engine.model import OTHER, Battle, Column, Side, Unit, Zone
from engine.play import Play, Verdict, modifier_total

Mode = Literal["dice", "table", "walkover"]


def mode(battle: Battle, zone: Zone) -> Mode:
    """How a fight is being settled. A party with nobody to stand alongside fights at the table."""
    both_sides = zone.allies and zone.enemies
    if battle.groups and any(group.stance == "table" or not both_sides for group in battle.groups_in(zone)):
        return "table"
    return "dice" if both_sides else "walkover"


def waiting_for_dice(battle: Battle) -> list[Zone]:
    return [zone for zone in battle.fights() if zone.rolled_in != battle.round and mode(battle, zone) == "dice"]


def open_fight(zone: Zone) -> None:
    zone.status = "fight"
    zone.allied_points = zone.enemy_points = 0
    zone.winner = zone.decided_in = None
    zone.relieved = False


def open_if_contested(battle: Battle, zone: Zone) -> bool:
    """Open a fight in a quiet zone that holds enemies together with allies or a party."""
    contested = zone.status == "quiet" and bool(zone.enemies and (zone.allies or battle.groups_in(zone)))
    if contested:
        open_fight(zone)
    return contested


def station(battle: Battle, zone: Zone, side: Side, unit_ids: tuple[int, ...]) -> None:
    zone.station(side, tuple(sorted(zone.stationed(side) + unit_ids)))
    for unit_id in unit_ids:
        battle.units[unit_id].zone = zone.id


def lift_unit(battle: Battle, unit: Unit) -> None:
    """Take a unit out of its column or zone, with any bonus that it alone brought."""

    def without(unit_ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in unit_ids if other != unit.id)

    if column := battle.column_of(unit.id):
        del battle.columns[column.id]
        unit.zone, column.units = column.zone, without(column.units)
        if column.units:
            battle.columns[column.id] = column
    for zone in battle.zones.values():
        zone.station(unit.side, without(zone.stationed(unit.side)))
        zone.support = tuple((without(units), bonus) for units, bonus in zone.support if without(units))


def reveal_fighters(play: Play, zone: Zone) -> None:
    # Only what is recorded can be seen, so a forecast skips this.
    if play.events is not None:
        for unit_id in zone.allies + zone.enemies:
            play.battle.units[unit_id].secret = False


def roll_fight(play: Play, zone: Zone) -> None:
    reveal_fighters(play, zone)
    zone.rolled_in = play.battle.round
    outcome = play.system.roll(play, zone, modifier_total(zone, zone.rolled_in))
    if outcome:
        decide(play, zone, outcome, "dice")


def decide(play: Play, zone: Zone, outcome: Verdict, how: Literal["dice", "walkover", "declared", "deed"]) -> None:
    battle = play.battle
    reveal_fighters(play, zone)
    zone.status, zone.decided_in, zone.support = "decided", battle.round, ()
    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    if outcome != "nobody":
        zone.winner = outcome
        bonus = play.system.settle(battle, zone, outcome)
        winners, losers = zone.stationed(outcome), zone.stationed(OTHER[outcome])
        zone.allies = zone.enemies = ()
        marching = tuple([unit_id for unit_id in winners if battle.units[unit_id].state == "standing"])
        if marching:
            battle.columns[marching[0]] = Column(outcome, marching, zone.id, bonus, battle.round + 1)
        if marching != winners:
            zone.station(outcome, tuple(unit_id for unit_id in winners if unit_id not in marching))
    if play.events is not None:
        party = tuple(group.name for group in battle.groups_in(zone))
        rescue = zone.relieved and outcome == "allies" and bool(party)
        sides = play.refs(winners), play.refs(losers)
        event = Decided(battle.round, ref(zone), zone.winner, how, *sides, party, rescue, None)
        play.record(play.system.describe_win(battle, zone, event) if zone.winner else event)

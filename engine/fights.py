"""How a fight opens, is rolled and is decided, in every system."""

from typing import Literal

from engine.events import Decided, FellBack, ref
from engine.losses import head_counts, losses_since
from engine.model import OTHER, Battle, Column, Side, Unit, Zone
from engine.play import Play, Verdict, modifier_total
from engine.retreat import able_to_march, refuge_of, retreat

Mode = Literal["dice", "table", "walkover"]


def mode(battle: Battle, zone: Zone) -> Mode:
    """How a fight is being settled. A party with nobody to stand alongside fights at the table."""
    both_sides = zone.allies and zone.enemies
    if battle.groups and any(group.stance == "table" or not both_sides for group in battle.groups_in(zone)):
        return "table"
    return "dice" if both_sides else "walkover"


def waiting_for_dice(battle: Battle) -> list[Zone]:
    if battle.over:
        return []
    return [zone for zone in battle.fights() if zone.rolled_in != battle.round and mode(battle, zone) == "dice"]


def open_fight(zone: Zone) -> None:
    if zone.winner and zone.winner not in zone.won_by:  # a win stored before `won_by` was kept
        zone.won_by += (zone.winner,)
    zone.last_winner = zone.winner if zone.status == "decided" else None
    zone.status = "fight"
    zone.allied_points, zone.enemy_points = zone.head_start
    zone.head_start, zone.rallied_in = (0, 0), 0
    zone.winner = zone.decided_in = None
    zone.relieved = False


def open_if_contested(battle: Battle, zone: Zone) -> bool:
    """Open a fight in a quiet zone that enemies guard together with allies or a party."""
    contested = (
        zone.status == "quiet"
        and zone.guarded_by("enemies")
        and (zone.guarded_by("allies") or bool(battle.groups_in(zone)))
    )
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


def decide(
    play: Play,
    zone: Zone,
    outcome: Verdict,
    how: Literal["dice", "walkover", "declared", "deed", "withdrawal"],
    fall_back: bool | None = None,
) -> None:
    """`fall_back` overrules the system on whether the losers reach their refuge."""
    battle = play.battle
    reveal_fighters(play, zone)
    winner = None if outcome == "nobody" else outcome
    fled = None
    if winner and zone.falls_back_to is not None:
        fled = _fall_back(play, zone, OTHER[winner], fall_back)
    winners, losers = (zone.stationed(winner), zone.stationed(OTHER[winner])) if winner else ((), ())
    before = head_counts(play, winners + losers)

    held = zone.held_by is not None and winner in (zone.held_by, None)
    zone.status = "quiet" if held else "decided"
    zone.winner, zone.last_winner, zone.decided_in, zone.support = winner, None, battle.round, ()
    if winner:
        _give_victory(play, zone, winner, stays=held)
    if play.events is not None:
        party = tuple(group.name for group in battle.groups_in(zone))
        rescue = zone.relieved and outcome == "allies" and bool(party)
        sides, losses = (play.refs(winners), play.refs(losers)), losses_since(play, before)
        event = Decided(battle.round, ref(zone), winner, how, *sides, party, rescue, None, held=held, losses=losses)
        play.record(play.system.describe_win(battle, zone, event) if winner else event)
        if fled:
            play.record(fled)


def _fall_back(play: Play, zone: Zone, loser: Side, ruling: bool | None) -> FellBack | None:
    battle = play.battle
    earned = play.system.falls_back(battle, zone, loser) if ruling is None else ruling
    if earned and (units := able_to_march(battle, zone, loser)) and (refuge := refuge_of(battle, zone, loser)):
        return retreat(play, zone, units, refuge, "beaten")
    return None


def _give_victory(play: Play, zone: Zone, winner: Side, *, stays: bool) -> None:
    battle = play.battle
    bonus = play.system.settle(battle, zone, winner)
    zone.station(OTHER[winner], ())
    if winner not in zone.won_by:
        zone.won_by += (winner,)
    winners = zone.stationed(winner)
    for unit_id in winners:
        battle.units[unit_id].bonus = bonus
    if stays:
        return
    zone.held_by = None
    if marching := able_to_march(battle, zone, winner):
        battle.columns[marching[0]] = Column(winner, marching, zone.id, bonus, battle.round + 1)
        zone.station(winner, () if marching == winners else tuple(key for key in winners if key not in marching))

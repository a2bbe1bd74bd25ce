"""Who won, and the result JSON."""

from typing import Any

from engine.model import Battle, Side, Unit, Winner, Zone
from engine.systems.tide import DEGREES, loser_points


def worth_won(battle: Battle, side: Side) -> int:
    return sum([zone.worth for zone in battle.zones.values() if zone.winner == side])


def winner(battle: Battle) -> Winner | None:
    if not battle.over and not battle.ended:
        return None
    lead = worth_won(battle, "allies") - worth_won(battle, "enemies")
    return "allies" if lead > 0 else "enemies" if lead < 0 else "draw"


def result(battle: Battle) -> dict[str, Any]:
    return {
        "winner": winner(battle),
        "rounds": battle.round - 1,
        "zones": {zone.name: _zone(battle, zone) for zone in battle.zones.values() if zone.status != "quiet"},
        "units": {unit.name: _unit(battle, unit) for unit in battle.units.values()},
    }


def _zone(battle: Battle, zone: Zone) -> dict[str, Any]:
    entry: dict[str, Any] = {"winner": zone.winner, "round": zone.decided_in}
    if battle.rules == "tide":
        degree = DEGREES[loser_points(zone)].name if zone.winner else None
        entry |= {"allies": zone.allied_points, "enemies": zone.enemy_points, "degree": degree}
    return entry


def _unit(battle: Battle, unit: Unit) -> dict[str, Any]:
    entry: dict[str, Any] = {"state": unit.state}
    if battle.rules == "strength":
        entry["hp"] = unit.hp
    elif battle.rules == "quick":
        entry["results"] = list(unit.run)
    elif not unit.beaten:
        entry["survivors"] = float(f"{unit.survivors:.12g}")
    return entry

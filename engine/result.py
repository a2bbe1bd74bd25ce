"""Who won, and the result JSON."""

from typing import Any

from engine.model import Battle, Side, Winner
from engine.systems import system_of


def worth_won(battle: Battle, side: Side) -> int:
    return sum([zone.worth for zone in battle.zones.values() if zone.winner == side])


def winner(battle: Battle) -> Winner | None:
    if not battle.over and not battle.ended:
        return None
    lead = worth_won(battle, "allies") - worth_won(battle, "enemies")
    return "allies" if lead > 0 else "enemies" if lead < 0 else "draw"


def result(battle: Battle) -> dict[str, Any]:
    system = system_of(battle)
    return {
        "winner": winner(battle),
        "rounds": battle.round - 1,
        "zones": {
            zone.name: {"winner": zone.winner, "round": zone.decided_in} | system.zone_result(battle, zone)
            for zone in battle.zones.values()
            if zone.status != "quiet"
        },
        "units": {unit.name: {"state": unit.state} | system.unit_result(unit) for unit in battle.units.values()},
    }

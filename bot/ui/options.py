"""Zones, units and groups as things to choose from."""

from collections.abc import Callable

from bot.ui.controls import Option
from bot.words.field import zone_state
from engine.model import Battle, Unit, Zone
from engine.systems.strength import strength_at

SIDE_OPTIONS = [Option("allies", "Allies"), Option("enemies", "Enemies")]
PACE_OPTIONS = [
    Option("10", "Long", "10 hit points a point: an even fight lasts about 17 rounds"),
    Option("5", "Brisk", "5 hit points a point: about 8 rounds"),
    Option("3", "Fast", "3 hit points a point: about 5 rounds"),
]


def zone_options(battle: Battle, wanted: Callable[[Zone], object] = lambda zone: True) -> list[Option]:
    return [Option(str(zone.id), zone.name, zone_state(battle, zone)) for zone in battle.zones.values() if wanted(zone)]


def fight_options(battle: Battle) -> list[Option]:
    return zone_options(battle, lambda zone: zone.status == "fight")


def unit_options(battle: Battle, wanted: Callable[[Unit], object] = lambda unit: True) -> list[Option]:
    def note(unit: Unit) -> str:
        if unit.arrives is not None:
            state = f"due in round {unit.arrives}"
        elif unit.full_strength and not unit.beaten:
            state = f"strength {strength_at(unit.hp, battle.hp_per_point)}, {unit.hp} hp"
        else:
            state = unit.state
        return f"{unit.side}, {state}, {battle.whereabouts(unit).name}"

    return [
        Option(str(unit.id), unit.name, note(unit)) for unit in battle.units.values() if unit.id > 0 and wanted(unit)
    ]


def fielded_options(battle: Battle) -> list[Option]:
    return unit_options(battle, lambda unit: unit.on_the_field)


def group_options(battle: Battle) -> list[Option]:
    return [Option(str(group.id), group.name, battle.zones[group.zone].name) for group in battle.groups.values()]

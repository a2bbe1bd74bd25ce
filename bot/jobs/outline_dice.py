"""The dice that an outline's seed stands for."""

from dataclasses import replace

from bot.history import DiceByName
from engine.dice import Dice, Faces, NamedDice, PreparedDice
from engine.model import Battle, DiceKind, Unit, Zone
from engine.text import fold


def outline_dice(seed: int, by_name: DiceByName | None) -> Dice:
    if by_name is None:
        return PreparedDice(seed)
    return _InheritedDice(seed, by_name) if seed == by_name.earlier_seed else NamedDice(seed)


def named(battle: Battle, earlier_seed: int | None) -> DiceByName:
    """Make a battle's outlines go by name from now on, without changing the dice of one that it already has."""
    if earlier_seed is None:
        return DiceByName()
    zone_ids = {fold(zone.name): zone.id for zone in battle.zones.values()}
    return DiceByName(earlier_seed, zone_ids, {fold(unit.name): unit.id for unit in battle.all_units()})


class _InheritedDice:
    def __init__(self, seed: int, by_name: DiceByName) -> None:
        self._by_name, self._old, self._new = by_name, PreparedDice(seed), NamedDice(seed)

    def roll(self, kind: DiceKind, subject: Zone | Unit, round_number: int) -> Faces:
        ids = self._by_name.zone_ids if isinstance(subject, Zone) else self._by_name.unit_ids
        if old_id := ids.get(fold(subject.name)):
            return self._old.roll(kind, replace(subject, id=old_id), round_number)
        return self._new.roll(kind, subject, round_number)

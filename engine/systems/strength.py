"""`strength`: a d6 for each allied unit, damage, and morale."""

from collections.abc import Iterable, Sequence
from typing import Literal

from engine.events import Blow, MoraleRoll, UnitLost, UnitRoll, UnitsRolled, ref
from engine.model import OTHER, Band, Battle, Side, Unit, Zone
from engine.play import Play, Verdict, roll_terms
from engine.systems.d6 import band

TOP_STRENGTH = 10
Strike = tuple[Unit, Unit, int]


def scaled(typed: int, strongest_placed: int) -> int:
    """Bring head counts onto the scale of ten, rounding half up."""
    if strongest_placed <= TOP_STRENGTH:
        return typed
    return max(1, (2 * typed * TOP_STRENGTH + strongest_placed) // (2 * strongest_placed))


def strength_at(hp: int, hp_per_point: int) -> int:
    return -(-hp // hp_per_point)


def total_strength(units: Iterable[Unit], hp_per_point: int) -> int:
    total = 0
    for unit in units:
        total += strength_at(unit.hp, hp_per_point)
    return total


def allied_damage(strength: int, result: Band) -> int:
    return strength // 2 if result == "setback" else strength


def enemy_damage(strength: int, targets_result: Band) -> int:
    return strength // 2 if targets_result == "success" else strength


def morale_needed(own: int, foe: int) -> int | None:
    """The lowest morale roll that holds, or None if a side this strong does not roll."""
    return 3 + foe // 2 - own if 0 < 2 * own <= foe else None


def target_index(unit: Unit, number: int, opponents: Sequence[Unit]) -> int:
    if unit.target is not None:
        for index, opponent in enumerate(opponents):
            if opponent.id == unit.target:
                return index
    return number % len(opponents)


def strikes(allies: list[Unit], enemies: list[Unit], results: list[Band], hp_per_point: int) -> list[Strike]:
    """Who strikes whom for how much, given each allied unit's result."""
    found = []
    for number, unit in enumerate(allies):
        damage = allied_damage(strength_at(unit.hp, hp_per_point), results[number])
        found.append((unit, enemies[target_index(unit, number, enemies)], damage))
    for number, unit in enumerate(enemies):
        index = target_index(unit, number, allies)
        found.append((unit, allies[index], enemy_damage(strength_at(unit.hp, hp_per_point), results[index])))
    return found


def near_morale_line(battle: Battle, zone: Zone, side: Side) -> bool:
    """Whether the next clash, going as badly as it can, would make this side roll for morale."""
    if zone.status != "fight" or not zone.allies or not zone.enemies:
        return False
    units = {each: [unit.copy() for unit in battle.units_in(zone, each)] for each in (side, OTHER[side])}
    results: list[Band] = ["setback" if side == "allies" else "success"] * len(zone.allies)
    _land(strikes(units["allies"], units["enemies"], results, battle.hp_per_point))
    own, foe = (total_strength(each, battle.hp_per_point) for each in units.values())
    return foe > 0 and 2 * own <= foe


def _land(blows: list[Strike]) -> None:
    for _, target, damage in blows:
        target.hp = target.hp - damage if target.hp > damage else 0


def lose(play: Play, zone: Zone, unit: Unit, how: Literal["routed", "destroyed"]) -> None:
    unit.state = how
    zone.station(unit.side, tuple(other for other in zone.stationed(unit.side) if other != unit.id))
    if play.events is not None:
        play.record(UnitLost(play.battle.round, ref(zone), ref(unit), unit.side, how))


def verdict(zone: Zone) -> Verdict | None:
    if zone.allies:
        return None if zone.enemies else "allies"
    return "enemies" if zone.enemies else "nobody"


class Strength:
    joining_gives_bonus = False

    def roll(self, play: Play, zone: Zone, modifier: int) -> Verdict | None:
        battle = play.battle
        allies, enemies = battle.units_in(zone, "allies"), battle.units_in(zone, "enemies")
        results: list[Band] = []
        rolls: list[UnitRoll] = []
        for unit in allies:
            (face,) = play.dice.roll("clash", unit, battle.round)
            total = face + modifier + unit.spurred
            results.append(band(total))
            if play.events is not None:
                rolls.append(UnitRoll(ref(unit), face, int(unit.spurred), total, results[-1]))
            unit.spurred = False
        blows = strikes(allies, enemies, results, battle.hp_per_point)
        _land(blows)

        allied, enemy = total_strength(allies, battle.hp_per_point), total_strength(enemies, battle.hp_per_point)
        weaker, own, foe = (allies, allied, enemy) if allied < enemy else (enemies, enemy, allied)
        needs = morale_needed(own, foe)
        morale = [self._test_morale(play, unit, needs) for unit in weaker if unit.hp] if needs else []

        if play.events is not None:
            told = tuple(Blow(ref(attacker), ref(target), damage) for attacker, target, damage in blows)
            terms = roll_terms(battle, zone)
            play.record(UnitsRolled(battle.round, ref(zone), play.roller, terms, tuple(rolls), told, tuple(morale)))
        for unit in allies + enemies:
            if not unit.hp:
                lose(play, zone, unit, "destroyed")
        for test in morale:
            if not test.held:
                lose(play, zone, battle.units[test.unit.id], "routed")
        return verdict(zone)

    def _test_morale(self, play: Play, unit: Unit, needs: int) -> MoraleRoll:
        (face,) = play.dice.roll("morale", unit, play.battle.round)
        bonus, unit.steadied = int(unit.steadied), False
        return MoraleRoll(ref(unit), face, bonus, needs)

    def standing(self, battle: Battle, zone: Zone) -> tuple[int, int]:
        return (
            total_strength(battle.units_in(zone, "allies"), battle.hp_per_point),
            total_strength(battle.units_in(zone, "enemies"), battle.hp_per_point),
        )

    def lead(self, battle: Battle, zone: Zone) -> float:
        allies, enemies = self.standing(battle, zone)
        return (allies - enemies) / (allies + enemies) if allies and enemies else 0.0

    def settle(self, battle: Battle, zone: Zone, winner: Side) -> int:
        for unit in battle.units_in(zone, OTHER[winner]):
            unit.state = "routed"
        return 0

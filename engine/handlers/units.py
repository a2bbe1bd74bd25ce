"""The GM's hand on units: orders, targets, additions, edits, and giving a `quick` battle strengths."""

from engine import limits
from engine.actions import AddUnit, EditUnit, Order, RemoveUnit, SetCommanders, SetTarget, UseStrength
from engine.errors import RuleError
from engine.events import FieldChanged, ref
from engine.fights import lift_unit, open_if_contested, station
from engine.marching import arrive, enter, give_standing_orders, pick_destination, record_order
from engine.model import FRESH_BONUS, Battle, Column, Unit, Zone
from engine.play import Play
from engine.systems import system_of
from engine.systems.strength import scaled
from engine.text import clean_name, fold, listed, numbered, within


def order(play: Play, action: Order) -> None:
    battle = play.battle
    column = battle.column_of(action.unit) or _muster_garrison(play, play.unit(action.unit), action)
    column.holding, column.errand, column.destination = action.hold, False, None
    if action.destination is not None and not action.hold:
        zone = play.zone(action.destination)
        if zone.id not in play.routes.distance[column.zone]:
            raise RuleError(f"No route leads from {battle.zones[column.zone].name} to {zone.name}. Link them first.")
        column.destination, column.errand = zone.id, zone.status != "fight"
    elif not action.hold:
        column.destination = pick_destination(play, column, battle.fights())
    if column.destination == column.zone and column.departs <= battle.round:
        arrive(play, column)
    else:
        record_order(play, column, by_gm=True)


def _muster_garrison(play: Play, unit: Unit, action: Order) -> Column:
    battle = play.battle
    zone = battle.zones[unit.zone]
    if unit.state != "standing":
        raise RuleError(f"{unit.name} is {unit.state} and cannot move. Choose a column or a garrison.")
    if unit.arrives is not None:
        raise RuleError(f"{unit.name} has not arrived yet. Edit the unit to change where it enters.")
    if zone.status == "fight":
        raise RuleError(f"{unit.name} is fighting in {zone.name}. Decide that fight first, or edit the unit's zone.")
    if action.hold or action.destination == zone.id:
        raise RuleError(f"{unit.name} already holds {zone.name}. Choose a zone to send it to.")
    garrison = battle.units_in(zone, unit.side)
    marching = tuple(each.id for each in garrison if each.state == "standing")
    zone.station(unit.side, tuple(each.id for each in garrison if each.id not in marching))
    column = battle.columns[marching[0]] = Column(unit.side, marching, zone.id, FRESH_BONUS, battle.round)
    return column


def set_target(play: Play, action: SetTarget) -> None:
    _require(play, play.system.allows(SetTarget), "targets")
    unit = play.unit(action.unit)
    target = None if action.target is None else play.unit(action.target)
    if target and (target.side == unit.side or target.beaten):
        raise RuleError(f"{unit.name} can only strike a standing unit of the other side. Choose another target.")
    unit.target = action.target
    play.record(FieldChanged(play.battle.round, "targets", ref(unit), ref(target) if target else None))


def set_commanders(play: Play, action: SetCommanders) -> None:
    battle = play.battle
    _require(play, play.system.allows(SetCommanders), "commanders")
    battle.commanders, battle.rally_dc = action.commanders, within(action.rally_dc, 1, limits.RALLY_DC, "The rally DC")
    play.record(FieldChanged(battle.round, "commanders"))


def _require(play: Play, present: bool, what: str) -> None:
    if not present:
        raise RuleError(f"Only strength battles have {what}, and this one uses {play.battle.rules}. Leave that out.")


def add_unit(play: Play, action: AddUnit) -> None:
    battle, zone = play.battle, play.zone(action.zone)
    if len(battle.units) >= limits.UNITS:
        raise RuleError(f"A battle can have {limits.UNITS} units. Remove one first.")
    name = clean_name(action.name)
    if any(unit.hidden and fold(unit.name) == fold(name) for unit in battle.units.values()):
        raise RuleError(f"A unit that the players have not seen is already called {name}. Choose another name.")
    name = numbered(name, {fold(unit.name) for unit in battle.units.values()})
    unit = Unit(battle.new_id(), name, action.side, zone.id, secret=action.secret)
    unit.bonus = within(action.bonus, 0, limits.BONUS, "The bonus")
    unit.size = None if action.size is None else within(action.size, 1, limits.SIZE, "The head count")
    if play.system.has_strengths and action.strength is None:
        raise RuleError(f"{name} needs a strength: a number such as 7, where the strongest began at 10.")
    if action.strength is not None:
        _set_strength(play, unit, action.strength)
    battle.units[unit.id] = unit

    if action.in_rounds is None:
        _place(battle, unit, zone)
        play.record(FieldChanged(battle.round, "added", ref(unit), ref(zone)))
    elif within(action.in_rounds, 0, limits.ROUND, "The number of rounds"):
        unit.arrives = within(battle.round + action.in_rounds, 1, limits.ROUND, "A reinforcement's round")
        play.record(FieldChanged(battle.round, "expected", ref(unit), ref(zone)))
    else:
        enter(play, unit)
        if column := battle.columns.get(unit.id):
            give_standing_orders(play, [column])


def _set_strength(play: Play, unit: Unit, value: int) -> None:
    """Wounds already taken stay taken."""
    battle = play.battle
    _require(play, play.system.has_strengths, "strengths")
    wounds = unit.full_strength * battle.hp_per_point - unit.hp
    unit.full_strength = within(value, 1, limits.STRENGTH, "A strength on the board's scale")
    unit.hp = max(1, value * battle.hp_per_point - wounds)


def _place(battle: Battle, unit: Unit, zone: Zone) -> None:
    if zone.status == "decided" and unit.state == "standing":
        unit.zone = zone.id
        battle.columns[unit.id] = Column(unit.side, (unit.id,), zone.id, unit.bonus, battle.round, holding=True)
    else:
        station(battle, zone, unit.side, (unit.id,))
        open_if_contested(battle, zone)


def edit_unit(play: Play, action: EditUnit) -> None:
    battle, unit = play.battle, play.unit(action.unit)
    if action.name is not None:
        name = clean_name(action.name)
        if any(other is not unit and fold(other.name) == fold(name) for other in battle.units.values()):
            raise RuleError(f"There is already a unit called {name}. Choose another name.")
        unit.name = name
    if action.size is not None:
        unit.size = within(action.size, 0, limits.SIZE, "The head count") or None
    if unit.beaten and (action.strength, action.hp, action.zone) != (None, None, None):
        raise RuleError(f"{unit.name} is {unit.state}. Reopen its fight to bring it back, or add a new unit.")
    if action.strength is not None:
        _set_strength(play, unit, action.strength)
    if action.hp is not None:
        _require(play, play.system.has_strengths, "hit points")
        unit.hp = within(action.hp, 1, unit.full_strength * battle.hp_per_point, "Its hit points")
    if action.arrives is not None:
        if unit.arrives is None:
            raise RuleError(f"{unit.name} has already arrived. Change its zone instead.")
        unit.arrives = within(action.arrives, battle.round + 1, limits.ROUND, "Its round of arrival")
    if action.zone is not None:
        zone = play.zone(action.zone)
        if unit.arrives is None:
            lift_unit(battle, unit)
            _place(battle, unit, zone)
        else:
            unit.zone = zone.id
    play.record(FieldChanged(battle.round, "edited", ref(unit)))


def remove_unit(play: Play, action: RemoveUnit) -> None:
    unit = play.unit(action.unit)
    lift_unit(play.battle, unit)
    del play.battle.units[unit.id]
    play.record(FieldChanged(play.battle.round, "removed", ref(unit)))


def use_strength(play: Play, action: UseStrength) -> None:
    battle = play.battle
    if not play.system.allows(UseStrength):
        raise RuleError(f"Only a quick battle can be given strengths, and this one uses {battle.rules}.")
    typed = {key: within(value, 1, limits.TYPED_STRENGTH, "A strength") for key, value in action.strengths}
    standing = [unit for unit in battle.units.values() if not unit.beaten]
    if missing := [unit.name for unit in standing if unit.id not in typed]:
        more = [f"{len(missing) - 8} more"] if len(missing) > 8 else []
        raise RuleError(f"Every unit needs a strength. Give one for {listed(missing[:8] + more)}.")
    battle.rules = "strength"
    battle.checkpoints.clear()
    play.system = system_of(battle)
    battle.hp_per_point = within(action.hp_per_point, 1, limits.HP_PER_POINT, "Hit points per point")
    strongest = max((typed[unit.id] for unit in standing if unit.arrives is None), default=0)
    for unit in standing:
        _set_strength(play, unit, scaled(typed[unit.id], strongest))
    play.record(FieldChanged(battle.round, "converted"))

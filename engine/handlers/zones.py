"""The GM's hand on zones."""

from engine import limits
from engine.actions import RemoveZone, Reopen, SetZone
from engine.errors import RuleError
from engine.events import FieldChanged, ref
from engine.fights import open_if_contested, station
from engine.marching import bring_to_battle, in_listed_order
from engine.model import Column, Group, Zone
from engine.play import Play
from engine.routes import routes_of
from engine.text import clean_name, fold, within


def set_zone(play: Play, action: SetZone) -> None:
    battle = play.battle
    name = clean_name(action.name)
    if any(other.id != action.zone and fold(other.name) == fold(name) for other in battle.zones.values()):
        raise RuleError(f"There is already a zone called {name}. Choose another name.")
    if (action.matchup or action.secret) and not play.system.has_matchups:
        raise RuleError(f"Only tide has match-ups, and this battle uses {battle.rules}. Add a modifier instead.")
    if action.zone is not None:
        zone = play.zone(action.zone)
    elif len(battle.zones) >= limits.ZONES:
        raise RuleError(f"A battle can have {limits.ZONES} zones. Remove one first.")
    else:
        zone = Zone(battle.new_id(), name)
        battle.zones[zone.id] = zone
    zone.name, zone.objective, zone.secret = name, action.objective, action.secret
    zone.matchup = within(action.matchup, -limits.MATCHUP, limits.MATCHUP, "A match-up")
    zone.worth = within(action.worth, 0, limits.WORTH, "A zone's worth")
    _relink(play, zone, {play.zone(link).id for link in action.links} - {zone.id})
    play.record(FieldChanged(battle.round, "added" if action.zone is None else "edited", ref(zone)))


def _relink(play: Play, zone: Zone, links: set[int]) -> None:
    battle = play.battle
    for other in battle.zones.values():
        other.links = tuple(sorted(set(other.links) - {zone.id} | ({zone.id} if other.id in links else set())))
    zone.links = tuple(sorted(links))
    play.routes = routes_of(battle)
    marchers: list[Column | Group] = [*battle.columns.values(), *battle.groups.values()]
    for marcher in marchers:
        if marcher.destination is not None and marcher.destination not in play.routes.distance[marcher.zone]:
            marcher.destination = None
            if isinstance(marcher, Column):
                marcher.errand = False
            else:
                open_if_contested(battle, battle.zones[marcher.zone])


def remove_zone(play: Play, action: RemoveZone) -> None:
    """Units that stand, fell or are due there go with it."""
    battle, zone = play.battle, play.zone(action.zone)
    if len(battle.zones) == 1:
        raise RuleError("That is the last zone. End the battle instead.")
    if any(group.zone == zone.id for group in battle.groups.values()):
        raise RuleError(f"The party is in {zone.name}. Move it away first.")
    for other in battle.zones.values():
        for modifier in other.modifiers:
            if modifier.until_won == zone.id and other is not zone:
                raise RuleError(f"{modifier.name} in {other.name} lasts until {zone.name} is won. Remove it first.")
    for column in list(battle.columns.values()):
        for unit_id in column.units:
            if battle.units[unit_id].zone == zone.id or column.zone == zone.id:
                battle.units[unit_id].zone = column.zone
        if column.zone == zone.id:
            del battle.columns[column.id]
    battle.units = {key: unit for key, unit in battle.units.items() if unit.zone != zone.id}
    _relink(play, zone, set())
    del battle.zones[zone.id]
    play.routes = routes_of(battle)
    play.record(FieldChanged(battle.round, "removed", ref(zone)))


def reopen(play: Play, action: Reopen) -> None:
    battle, zone = play.battle, play.zone(action.zone)
    if zone.status != "decided":
        raise RuleError(f"{zone.name} has not been decided, so there is nothing to reopen. Choose a decided zone.")
    bring_to_battle(play, zone, [column for column in in_listed_order(play) if column.zone == zone.id])
    for unit in battle.units.values():
        able = unit.hp or not play.system.has_strengths
        if action.recall_beaten and unit.beaten and unit.zone == zone.id and able:
            unit.state = "standing"
            station(battle, zone, unit.side, (unit.id,))
    if not zone.allies and not zone.enemies:
        raise RuleError(f"No unit is left to fight in {zone.name}. Add one there first.")
    play.record(FieldChanged(battle.round, "reopened", ref(zone)))

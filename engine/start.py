"""From a scenario to round 1."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

from engine import limits
from engine.dice import Dice
from engine.events import BattleChanged, Event
from engine.fights import open_if_contested, station
from engine.model import FRESH_BONUS, SIDES, Battle, Group, Modifier, Side, Unit, Zone
from engine.play import Play
from engine.rounds import next_round, open_round
from engine.systems import system_of
from engine.systems.strength import scaled
from engine.text import within

if TYPE_CHECKING:  # a forecast's workers start faster without pydantic
    from engine.scenario.model import Scenario, UnitSpec


def deploy(scenario: Scenario) -> Battle:
    """The field as the scenario lays it out, before round 1 opens."""
    battle = Battle(
        scenario.name,
        scenario.rules,
        hp_per_point=scenario.hp_per_point,
        rally_dc=scenario.rally_dc,
        commanders=scenario.commanders,
    )
    ids = {spec.name: battle.new_id() for spec in scenario.zones}
    links = [(ids[spec.name], ids[other]) for spec in scenario.zones for other in spec.adjacent]
    links = links or list(pairwise(ids.values()))
    strongest = scenario.strongest_placed()

    def enlist(spec: UnitSpec, side: Side, zone_id: int) -> Unit:
        unit = Unit(battle.new_id(), spec.name, side, zone_id, spec.size, spec.secret)
        if system_of(battle).has_strengths and spec.strength:
            unit.full_strength = scaled(spec.strength, strongest)
            unit.hp = unit.full_strength * scenario.hp_per_point
        battle.units[unit.id] = unit
        return unit

    for spec in scenario.zones:
        key = ids[spec.name]
        near = tuple(sorted({end for link in links if key in link for end in link} - {key}))
        zone = Zone(key, spec.name, near, spec.matchup, spec.worth, spec.objective, spec.secret, spec.position)
        battle.zones[key] = zone
        for side in SIDES:
            station(battle, zone, side, tuple(enlist(unit, side, key).id for unit in spec.units(side)))
        for name in spec.party:
            group = Group(battle.new_id(), name, key, spec.stance)
            battle.groups[group.id] = group
        zone.modifiers = tuple(
            Modifier(battle.new_id(), item.name, item.value, 1, item.rounds, ids.get(item.until_won or ""), item.secret)
            for item in spec.modifiers
        )
        open_if_contested(battle, zone)
    for late in scenario.reinforcements:
        unit = enlist(late, late.side, ids[late.zone])
        unit.arrives, unit.bonus = late.round, FRESH_BONUS if late.bonus is None else late.bonus
    return battle


def start(scenario: Scenario, dice: Dice, at_round: int = 1) -> tuple[Battle, list[Event]]:
    """Open round 1, and roll the rounds before `at_round` to catch up."""
    within(at_round, 1, limits.ROUND, "The starting round")
    battle = deploy(scenario)
    events: list[Event] = [BattleChanged(1, "started")]
    play = Play(battle, system_of(battle), dice, events)
    open_round(play)
    while battle.round < at_round and not battle.over:
        next_round(play)
    return battle, events

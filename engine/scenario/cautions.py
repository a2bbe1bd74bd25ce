"""What a GM would not notice in a valid scenario, however it was written."""

from collections.abc import Iterator, Mapping

from engine import limits
from engine.matchup import suggest_matchup
from engine.model import SIDES
from engine.scenario.ground import regions
from engine.scenario.model import Scenario, ZoneSpec
from engine.scenario.validate import line_of
from engine.scenario.values import Path
from engine.systems import SYSTEMS
from engine.systems.strength import TOP_STRENGTH, scaled
from engine.text import listed, signed

MOST_NOTES = 20
_Caution = tuple[Path, str]


def cautions(scenario: Scenario, lines: Mapping[Path, int] | None = None) -> list[str]:
    checks = (_matchups, _scaling, _reach, _too_late)
    return [line_of(path, lines or {}) + message for check in checks for path, message in check(scenario)]


def fewer(notes: list[str]) -> list[str]:
    """No repeats, and no more than a person will read."""
    notes = list(dict.fromkeys(notes))
    more = len(notes) - MOST_NOTES
    return [*notes[:MOST_NOTES], f"There are {more:,} more notes. Settle these to see them."] if more > 1 else notes


def surprises(scenario: Scenario) -> list[str]:
    """Rules that a GM would not expect, for the preview to say. Nothing needs correcting."""
    holders = scenario.holders()
    said = [
        f"{name} is a refuge, so it is held by the {holders[name]}, even when empty, and the other side marches on it."
        for name in dict.fromkeys(zone.falls_back_to for zone in scenario.zones)
        if name
    ]
    if (goal := scenario.goal) and goal.hold and goal.take:
        said.append(f"Holding {listed(goal.hold)} is not enough: the allies lose unless they take {listed(goal.take)}.")
    return said


def _head_counts(zone: ZoneSpec) -> list[int]:
    """Each side's, if both are there and every unit has a size."""
    known = zone.allies and zone.enemies and all(unit.size for unit in zone.allies + zone.enemies)
    return [sum(unit.size or 0 for unit in zone.units(side)) for side in SIDES] if known else []


def suggested_matchup(scenario: Scenario, zone: ZoneSpec) -> int:
    """What a fight's head counts suggest, or 0."""
    if not SYSTEMS[scenario.rules].has_matchups or not (counts := _head_counts(zone)):
        return 0
    divisor = -(-max(counts) // limits.SIZE)  # several units together may pass the limit on one
    return suggest_matchup(*(max(1, count // divisor) for count in counts))[0]


def _matchups(scenario: Scenario) -> Iterator[_Caution]:
    changed = {late.zone for _, late in scenario.arrivals() if late.matchup}
    for index, zone in enumerate(scenario.zones):
        if "matchup" not in zone.model_fields_set and (suggested := suggested_matchup(scenario, zone)):
            fight = "{} has {:,} against {:,} and no match-up".format(zone.name, *_head_counts(zone))
            yield ("zones", index), f"{fight}, so it is an even fight. Those numbers suggest {signed(suggested)}."
        if zone.secret and not zone.matchup and zone.name not in changed:
            advice = "The players still see the zone and its units: mark a unit as secret to hide it."
            yield ("zones", index), f"{zone.name} is secret, which hides only a match-up, and it has none. {advice}"


def _scaling(scenario: Scenario) -> Iterator[_Caution]:
    strongest = scenario.strongest_placed()
    if strongest <= TOP_STRENGTH:
        return
    setters = [(path, unit) for path, unit in scenario.placed_units() if unit.strength == strongest]
    if all(unit.secret for _, unit in setters):
        path, unit = setters[0]
        yield path, f"{unit.name} is secret, but so strong that it sets the scale. Players may guess that it is there."
    for index, zone in enumerate(scenario.zones):
        typed = [sum(unit.strength or 0 for unit in zone.units(side)) for side in SIDES]
        played = [sum(scaled(unit.strength or 0, strongest) for unit in zone.units(side)) for side in SIDES]
        low, high = sorted([typed[0] * played[1], typed[1] * played[0]])
        if 2 * high > 3 * low:
            change = "{:,} against {:,} becomes {} against {}".format(*typed, *played)
            advice = "To keep the odds, give every unit a strength out of 10."
            yield ("zones", index), f"In {zone.name}, {change}, scaled beside a unit of {strongest:,}. {advice}"


def _reach(scenario: Scenario) -> Iterator[_Caution]:
    reach = regions(scenario)
    main = max(reach.values(), key=len)
    if apart := [(index, zone.name) for index, zone in enumerate(scenario.zones) if zone.name not in main]:
        names = [name for _, name in apart]
        shown = listed(names if len(names) <= 5 else [*names[:4], f"{len(names) - 4} more"])
        joined = next(zone.name for zone in scenario.zones if zone.name in main)
        yield ("zones", apart[0][0]), f"Nothing can reach {shown} from {joined}. Add a link, unless that is meant."


def _too_late(scenario: Scenario) -> Iterator[_Caution]:
    last = scenario.ends_after or limits.ROUND
    for index, late in enumerate(scenario.reinforcements):
        if late.round > last:
            yield ("reinforcements", index), f"{late.name} would arrive after the battle ends, in round {last}."
    for index, twist in enumerate(scenario.twists):
        if (twist.when.round or 0) > last:
            yield ("twists", index), f"The twist of round {twist.when.round} comes after the last round, {last}."

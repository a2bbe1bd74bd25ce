"""The field as it stands. Given the players' view these lines are public; given the battle, they are the GM's."""

from bot.words.events import MARK, STANCES, run_marks, score_of
from bot.words.style import Style
from engine.events import RoundEnded
from engine.fights import mode
from engine.model import SIDES, SIGN, Battle, Column, Modifier, Side, Unit, Zone
from engine.play import support_terms
from engine.routes import arrival_round
from engine.systems import SYSTEMS
from engine.systems.strength import near_morale_line, strength_at
from engine.systems.tide import DEGREES, WINNING_POINTS, loser_points
from engine.text import signed


def zone_heading(number: int, zone: Zone, style: Style) -> str:
    notes = [f"worth {zone.worth}"] * (zone.worth != 1) + ["objective"] * zone.objective
    return f"{number} · {style.text(zone.name)}" + (f" ({', '.join(notes)})" if notes else "")


def zone_lines(battle: Battle, zone: Zone, style: Style) -> list[str]:
    if zone.status == "fight":
        lines = _fight_lines(battle, zone, style)
    else:
        lines = [outcome(battle, zone)] if zone.status == "decided" else []
        for side in SIDES:
            if units := battle.units_in(zone, side):
                lines.append(f"{MARK[side]} Held by {unit_list(battle, units, style)}")
    if zone.status != "decided" and (terms := _terms(battle, zone, style)):
        lines.append(" · ".join(terms))
    for group in battle.groups_in(zone):
        stance = STANCES["alongside" if group.stance == "alongside" and zone.allies and zone.enemies else "table"]
        lines.append(f"★ {style.name(group.name)}: {f'fighting {stance}' if zone.status == 'fight' else 'here'}")
    if zone.status == "fight" and mode(battle, zone) == "walkover":
        lines.append("Unopposed: settled when the round ends")
    return lines or ["Quiet"]


def zone_state(battle: Battle, zone: Zone) -> str:
    """A few words, with no users' text in them."""
    if zone.status == "decided":
        return f"won by the {zone.winner}" if zone.winner else "held by nobody"
    if zone.status == "quiet":
        return "quiet"
    allies, enemies = SYSTEMS[battle.rules].standing(battle, zone)
    if battle.rules == "tide":
        return f"allies {allies}, enemies {enemies}"
    return f"strength {allies} against {enemies}" if allies and enemies else "fighting"


def outcome(battle: Battle, zone: Zone) -> str:
    if zone.winner is None:
        return f"Nobody was left standing in round {zone.decided_in}"
    said = f"{MARK[zone.winner]} Won by the {zone.winner} in round {zone.decided_in}"
    if battle.rules == "tide":
        said += f": {DEGREES[loser_points(zone)].name}, {score_of(zone.winner, loser_points(zone))}"
    return said


def standings(event: RoundEnded, battle: Battle, style: Style) -> list[str]:
    scores = [
        f"{style.text(battle.zones[key].name)} {allies}–{enemies}"
        for key, allies, enemies in event.standings
        if key in battle.zones and (allies or enemies)
    ]
    return [f"Still fighting: {', '.join(scores)}."] if scores else []


def tide_bar(zone: Zone, style: Style) -> str:
    allies = ("■" * zone.allied_points).ljust(WINNING_POINTS, "□")
    enemies = ("■" * zone.enemy_points).rjust(WINNING_POINTS, "□")
    score = style.bold(f"{zone.allied_points}–{zone.enemy_points}")
    return f"{MARK['allies']} {allies} {score} {enemies} {MARK['enemies']}"


def _fight_lines(battle: Battle, zone: Zone, style: Style) -> list[str]:
    if battle.rules == "strength":
        return [line for side in SIDES for line in _strength_lines(battle, zone, side, style)]
    allies, enemies = (unit_list(battle, battle.units_in(zone, side), style) for side in SIDES)
    allies = allies or style.names(group.name for group in battle.groups_in(zone))
    sides = f"{allies or 'Nobody'} vs {enemies or 'nobody'}"
    return [tide_bar(zone, style), sides] if battle.rules == "tide" else [sides]


def _strength_lines(battle: Battle, zone: Zone, side: Side, style: Style) -> list[str]:
    units = battle.units_in(zone, side)
    wavering = mode(battle, zone) == "dice" and near_morale_line(battle, zone, side)
    lines = []
    for unit in units:
        line = f"{MARK[side]} {_label(unit, style)}"
        if unit.full_strength:
            full = unit.full_strength * battle.hp_per_point
            bar = ("■" * min(-(-5 * unit.hp // full), 5 - (unit.hp < full))).ljust(5, "□")
            line += f" {style.bold(str(strength_at(unit.hp, battle.hp_per_point)))} {bar} {unit.hp}/{full} hp"
            line += " · 📣 rallied" * (unit.steadied or unit.spurred) + " · ⚠️ morale at risk" * wavering
            if unit.target in zone.allies + zone.enemies and unit.target is not None:
                line += f" · targets {style.text(battle.units[unit.target].name)}"
        lines.append(line)
    return lines


def _label(unit: Unit, style: Style) -> str:
    return style.text(unit.name) + " 🔒" * unit.hidden


def unit_list(battle: Battle, units: list[Unit], style: Style) -> str:
    def described(unit: Unit) -> str:
        if unit.full_strength:
            return f"{_label(unit, style)} {strength_at(unit.hp, battle.hp_per_point)}"
        return _label(unit, style) + " (broken)" * (unit.state == "broken") + f" {run_marks(unit.run)}".rstrip()

    return ", ".join(map(described, units))


def _terms(battle: Battle, zone: Zone, style: Style) -> list[str]:
    terms = []
    if zone.matchup or zone.secret:
        terms.append(f"Match-up {signed(zone.matchup) if zone.matchup or not zone.secret else ''}".strip())
        terms[0] += " 🔒" * zone.secret
    terms += [modifier_text(battle, modifier, style) for modifier in zone.modifiers]
    return terms + [f"{style.text(term.name)} {signed(term.value)}" for term in support_terms(battle, zone)]


def modifier_text(battle: Battle, modifier: Modifier, style: Style) -> str:
    limits = [f"from round {modifier.first_round}"] * (modifier.first_round > battle.round)
    if modifier.last_round is not None:
        limits.append(f"through round {modifier.last_round}")
    if modifier.until_won is not None:
        limits.append(f"until the {modifier.hurts} win {style.text(battle.zones[modifier.until_won].name)}")
    said = f"{style.text(modifier.name)} {signed(modifier.value)}" + " 🔒" * modifier.secret
    return said + (f" ({', '.join(limits)})" if limits else "")


def column_line(battle: Battle, column: Column, style: Style) -> str:
    who = f"{MARK[column.side]} {unit_list(battle, [battle.units[key] for key in column.units], style)}"
    here = style.text(battle.zones[column.zone].name)
    if column.destination is None:
        doing = "holding" if column.holding else "regrouping" if column.departs > battle.round else "waiting"
        return f"{who}: {doing} at {here}"
    goal = battle.zones[column.destination]
    joins = SYSTEMS[battle.rules].joining_gives_bonus and goal.status == "fight" and column.bonus
    bonus = f" with {signed(SIGN[column.side] * column.bonus)}" if joins else ""
    return f"{who}: {here} → {style.name(goal.name)}, end of round {arrival_round(battle, column)}{bonus}"


def march_lines(battle: Battle, style: Style) -> list[str]:
    lines = []
    for group in battle.groups.values():
        if group.destination is not None:
            way = f"{style.text(battle.zones[group.zone].name)} → {style.name(battle.zones[group.destination].name)}"
            lines.append(f"★ {style.text(group.name)}: {way}, end of round {arrival_round(battle, group)}")
    return lines + [column_line(battle, battle.columns[key], style) for key in sorted(battle.columns)]


def coming_lines(battle: Battle, style: Style) -> list[str]:
    return [
        f"{MARK[unit.side]} {unit_list(battle, [unit], style)}: {style.text(battle.zones[unit.zone].name)}, "
        f"round {unit.arrives}" + (f", with {signed(SIGN[unit.side] * unit.bonus)}" if battle.rules == "tide" else "")
        for unit in battle.units.values()
        if unit.arrives is not None
    ]


def unit_fate(battle: Battle, unit: Unit) -> str:
    """What the battle has cost a unit."""
    if unit.arrives is not None:
        return "never arrived" if battle.ended else "still to come"
    if unit.state in ("defeated", "destroyed"):
        return unit.state
    if unit.full_strength:
        full = unit.full_strength * battle.hp_per_point
        people = f", about {round(unit.size * unit.hp / full):,} of {unit.size:,}" if unit.size else ""
        return f"{unit.state}, {unit.hp}/{full} hp{people if unit.hp < full else ''}"
    if battle.rules == "quick":
        return f"{unit.state} {run_marks(unit.run)}".rstrip()
    if unit.survivors == 1:
        return f"{unit.state}, at full strength"
    if unit.size:
        return f"{unit.state}, about {max(1, round(unit.size * unit.survivors)):,} of {unit.size:,} left"
    return f"{unit.state}, {max(1, round(100 * unit.survivors))}% left"

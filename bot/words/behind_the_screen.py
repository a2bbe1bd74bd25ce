"""What the GM's panel says: the party, what is coming, and the secrets."""

from bot.words.field import (
    column_line,
    coming_lines,
    march_lines,
    modifier_text,
    modifiers_in_play,
    unit_fate,
    zone_state,
)
from bot.words.goal import goal_line
from bot.words.page import Page
from bot.words.signs import MARK, STANCES, unit_name
from bot.words.style import Style
from bot.words.twists import twist_lines
from engine.model import Battle, Unit
from engine.text import signed


def panel_page(battle: Battle, table_lines: list[str], style: Style) -> Page:
    page = Page(f"GM · {'the battle has ended' if battle.ended else goal_line(battle, style)}")
    page.headline = "Behind the screen."
    for group in battle.groups.values():
        if group.destination is None:
            zone = battle.zones[group.zone]
            where = f"{style.text(zone.name)} ({zone_state(battle, zone)})"
            stance = f", {STANCES[group.stance]}" * (zone.status == "fight")
            page.lead.append(f"★ {style.name(group.name)}: {where}{stance}")
    page.add("Columns and marches", march_lines(battle, style))
    page.add("Still to come", coming_lines(battle, style) + twist_lines(battle, style))
    page.add("Secrets", _secret_lines(battle, style))
    page.add("The table", table_lines)
    if not page.lead and not page.sections:
        page.lead = ["Nobody is marching, and nothing is hidden."]
    return page


def _secret_lines(battle: Battle, style: Style) -> list[str]:
    lines = []
    for zone in battle.zones.values():
        secrets = [f"match-up {signed(zone.matchup)} 🔒"] * zone.secret
        units = [battle.units[key] for key in zone.allies + zone.enemies]
        secrets += [f"{MARK[unit.side]} {unit_name(unit, style)}" for unit in units if unit.secret]
        lines += [f"{style.text(zone.name)}: {secret}" for secret in secrets]
    hidden = [(where, modifier) for where, modifier in modifiers_in_play(battle) if modifier.secret]
    return lines + [f"{style.text(where)}: {modifier_text(battle, modifier, style)}" for where, modifier in hidden]


def unit_page(battle: Battle, unit: Unit, style: Style) -> Page:
    where = style.text(battle.whereabouts(unit).name)
    if column := battle.column_of(unit.id):
        place = column_line(battle, column, style)
    else:
        place = f"Due at {where} in round {unit.arrives}" if unit.arrives else f"At {where}"
    page = Page(unit_name(unit, style), [f"{MARK[unit.side]} Of the {unit.side}: {unit_fate(battle, unit)}", place])
    if target := battle.units.get(unit.target or 0):
        page.lead.append(f"Strikes {style.text(target.name)}")
    page.headline = "A unit's page."
    return page

"""What the GM's panel looks like."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.gm.party_tools import PARTY_TOOLS
from bot.gm.story_tools import STORY_TOOLS
from bot.gm.table_tools import TABLE_TOOLS
from bot.gm.tool import SettingsTool, Tool
from bot.gm.unit_tools import UNIT_TOOLS
from bot.gm.zone_tools import ZONE_TOOLS
from bot.storage.battles import Saved
from bot.ui.controls import Button, Row, button_rows, custom_id
from bot.ui.message import VIOLET, Message, page_message
from bot.words.field import coming_lines, march_lines, modifier_text, zone_state
from bot.words.goal import goal_line
from bot.words.page import Page
from bot.words.signs import MARK, STANCES
from bot.words.style import DISCORD, Style
from bot.words.twists import twist_lines
from engine.model import Battle
from engine.systems import system_of
from engine.text import signed

TOOLS: dict[str, Tool | SettingsTool] = {**PARTY_TOOLS, **UNIT_TOOLS, **ZONE_TOOLS, **STORY_TOOLS, **TABLE_TOOLS}


def page_of(tool: str) -> str:
    return (
        "party"
        if tool in PARTY_TOOLS
        else "table"
        if tool in TABLE_TOOLS
        else "story"
        if tool in STORY_TOOLS
        else "field"
    )


def back_button(saved: Saved, page: str = "party") -> Button:
    return Button("Back", custom_id("gm", saved.id, page), emoji="⬅️")


def panel_message(saved: Saved, page: str, notes: Sequence[str] = ()) -> Message:
    """`notes` tell what the GM has just done, in Discord's style."""
    rows = _PAGES["table" if saved.battle.ended else page](saved)
    message = page_message(lambda style: _page(saved, page, style), VIOLET, rows)
    return replace(message, content="\n".join(notes) or message.content)


def _tool_buttons(saved: Saved, tools: Mapping[str, Tool | SettingsTool]) -> list[Button]:
    return [
        Button(tool.label, custom_id("pick" if isinstance(tool, Tool) and tool.subjects else "tool", saved.id, key))
        for key, tool in tools.items()
        if tool.offered(saved.battle)
    ]


def _undo_button(saved: Saved, page: str) -> Button:
    target = custom_id("undo", saved.id, saved.head.revision, page)
    return Button("Undo", target, emoji="↩️", disabled=saved.head.parent is None)


def _party_rows(saved: Saved) -> list[Row]:
    battle = saved.battle
    buttons = _tool_buttons(saved, PARTY_TOOLS)
    if battle.groups:
        buttons.insert(1, Button("Move party", custom_id("move", saved.id)))
    foresight = [Button("Forecast", custom_id("forecast", "battle", saved.id), emoji="🔮")]
    foresight.append(Button("Outline", custom_id("outline", "battle", saved.id, "rounds"), emoji="📜"))
    pages = [Button(f"{name.capitalize()}…", custom_id("gm", saved.id, name)) for name in ("field", "story", "table")]
    return [
        *button_rows([replace(button, style=ButtonStyle.primary) for button in buttons]),
        _tool_buttons(saved, {"strengths": TOOLS["strengths"]}) + foresight * system_of(battle).plays_out,
        [*pages, _undo_button(saved, "party")],
    ]


def _field_rows(saved: Saved) -> list[Row]:
    helper = [Button("Match-up help", custom_id("matchup"))] * system_of(saved.battle).has_matchups
    units, zones = _tool_buttons(saved, UNIT_TOOLS), _tool_buttons(saved, ZONE_TOOLS)
    return [*button_rows(units), *button_rows(zones + helper), [back_button(saved), _undo_button(saved, "field")]]


def _story_rows(saved: Saved) -> list[Row]:
    return [*button_rows(_tool_buttons(saved, STORY_TOOLS)), [back_button(saved), _undo_button(saved, "story")]]


def _table_rows(saved: Saved) -> list[Row]:
    table, board = saved.settings, (saved.id, saved.head.opened)
    exports = [
        Button(f"Export {what}", custom_id("export", saved.id, what)) for what in ("report", "record", "scenario")
    ]
    delete = Button("Delete", custom_id("ask_delete", saved.id), ButtonStyle.danger)
    if saved.battle.ended:
        return [exports, [_undo_button(saved, "party"), delete]]

    def switch(label: str, setting: str, on: bool) -> Button:
        target = custom_id("switch", saved.id, setting, int(not on))
        return Button(f"{label}: {'on' if on else 'off'}", target, ButtonStyle.success if on else ButtonStyle.secondary)

    advance = Button("Advance until something happens", custom_id("advance", *board), disabled=saved.battle.over)
    end = Button("End battle", custom_id("finish", *board), ButtonStyle.danger)
    return [
        [*_tool_buttons(saved, TABLE_TOOLS), advance],
        [switch("Play-by-post", "play_by_post", table.play_by_post), switch("Pin board", "pin", table.pin)],
        exports,
        [back_button(saved), _undo_button(saved, "table"), end, delete],
    ]


_PAGES = {"party": _party_rows, "field": _field_rows, "story": _story_rows, "table": _table_rows}


def _page(saved: Saved, name: str, style: Style) -> Page:
    battle = saved.battle
    when = "ended" if battle.ended else f"round {battle.round}"
    page = Page(f"GM · the {name} · {when}", headline="Behind the screen.")
    if name == "table":
        page.lead = _table_lines(saved, style)
        return page
    page.lead.append(goal_line(battle, style))
    for group in battle.groups.values():
        if group.destination is None:
            zone = battle.zones[group.zone]
            stance = f", {STANCES[group.stance]}" * (zone.status == "fight")
            page.lead.append(
                f"★ {style.name(group.name)}: {style.text(zone.name)} ({zone_state(battle, zone)}){stance}"
            )
    page.add("Columns and marches", march_lines(battle, style))
    page.add("Still to come", coming_lines(battle, style))
    page.add("Twists to come", twist_lines(battle, style))
    page.add("Secrets", _secret_lines(battle, style))
    return page


def _secret_lines(battle: Battle, style: Style) -> list[str]:
    lines = []
    for zone in battle.zones.values():
        secrets = [f"match-up {signed(zone.matchup)} 🔒"] * zone.secret
        secrets += [modifier_text(battle, modifier, style) for modifier in zone.modifiers if modifier.secret]
        units = [battle.units[key] for key in zone.allies + zone.enemies]
        secrets += [f"{MARK[unit.side]} {style.text(unit.name)} 🔒" for unit in units if unit.secret]
        lines += [f"{style.text(zone.name)}: {secret}" for secret in secrets]
    return lines


def _table_lines(saved: Saved, style: Style) -> list[str]:
    table, zones = saved.settings, saved.battle.zones

    def person(user_id: int) -> str:
        return f"<@{user_id}>" if style is DISCORD else f"user {user_id}"

    lines = [f"GM: {', '.join(map(person, (table.gm, *table.co_gms)))}"]
    lines += [f"{style.text(zones[key].name)}: {person(user)}" for key, user in table.assigned.items() if key in zones]
    lines += ["Anyone may roll any fight."] * (len(lines) == 1)
    return [*lines, "Dice: the outline's." if table.outline_dice else "Dice: live."]

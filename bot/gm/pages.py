"""What the GM's panel looks like: the few things that fit this moment, and the rest one select away."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.gm.tool import Tool
from bot.gm.tools import TOOLS
from bot.storage.battles import Saved
from bot.table.board import is_settled
from bot.ui.controls import Button, Row, custom_id, menu
from bot.ui.message import VIOLET, Message, page_message
from bot.words.behind_the_screen import panel_page, unit_page
from bot.words.style import Style
from engine.fights import mode
from engine.model import Unit
from engine.systems import system_of

_AT_HAND = 5  # with Undo, two rows of three


def back_button(saved: Saved) -> Button:
    return Button("Back", custom_id("gm", saved.id), emoji="⬅️")


def panel_message(saved: Saved, notes: Sequence[str] = ()) -> Message:
    """`notes` tell what the GM has just done, in Discord's style."""
    undo = Button("Undo", custom_id("undo", saved.id, saved.head.revision), emoji="↩️", disabled=not saved.head.parent)
    rows = [_exports(saved), [undo, _delete(saved)]] if saved.battle.ended else _rows(saved, undo)
    message = page_message(lambda style: panel_page(saved.battle, _table_lines(saved, style), style), VIOLET, rows)
    return replace(message, content="\n".join(notes) or message.content)


def _rows(saved: Saved, undo: Button) -> list[Row]:
    menus = {"The party and the armies…": _troops(saved), "The field and the story…": _field(saved)}
    menus["The table…"] = _table(saved)
    every = {button.label: button for buttons in menus.values() for button in buttons}
    urgent = [replace(button, style=ButtonStyle.success) for button in _urgent(saved)]
    usual = [replace(every[label], style=ButtonStyle.primary) for label in _fitting(saved) if label in every]
    at_hand = [*[*urgent, *usual][:_AT_HAND], undo]
    taken = {button.target for button in at_hand}
    selects = [
        [menu(prompt, number, [button for button in buttons if button.target not in taken])]
        for number, (prompt, buttons) in enumerate(menus.items())
    ]
    return [at_hand[:3], at_hand[3:], *selects]


def _urgent(saved: Saved) -> list[Button]:
    finish = [Button("Finish", custom_id("finish", saved.id, saved.head.opened))] * is_settled(saved.battle)
    deeds = [Button(f"Deed of {each.who}", custom_id("accept", saved.id, each.id)) for each in saved.settings.proposals]
    return [*finish, *deeds[-1:]]


def _fitting(saved: Saved) -> list[str]:
    """Labels, the likeliest first. Those of tools that are not offered now drop out."""
    battle = saved.battle
    to_decide = not system_of(battle).plays_out or any(mode(battle, zone) == "table" for zone in battle.fights())
    first = ["Decide fight"] * to_decide + ["Deed", "Move party", "Engage", "Correct a roll", "Forecast"]
    return [*first, "Give strengths", "Add unit", "Add modifier", "Bring in the party"]


def _tools(saved: Saved, *keys: str, subject: int = 0) -> list[Button]:
    def target(key: str) -> str:
        tool = TOOLS[key]
        if subject:
            return custom_id("tool", saved.id, key, subject)
        return custom_id("pick" if isinstance(tool, Tool) and tool.subjects else "tool", saved.id, key)

    return [Button(TOOLS[key].label, target(key)) for key in keys if TOOLS[key].offered(saved.battle)]


def _troops(saved: Saved) -> list[Button]:
    return [
        *_tools(saved, "decide", "deed"),
        *[Button("Move party", custom_id("move", saved.id))] * bool(saved.battle.groups),
        *_tools(saved, "place", "split", "merge", "stance", "engage", "add_unit", "orders", "withdraw"),
        *[Button("A unit's page", custom_id("units", saved.id))] * bool(saved.battle.units),
        *_tools(saved, "rallies", "strengths"),
    ]


def _field(saved: Saved) -> list[Button]:
    system = system_of(saved.battle)
    foresight = [
        Button("Forecast", custom_id("forecast", "battle", saved.id)),
        Button("Outline", custom_id("outline", "battle", saved.id, "rounds")),
    ]
    return [
        *foresight * (system.plays_out and not saved.battle.over),
        *_tools(saved, "modifier", "lift", "twist", "set_off", "drop_twist", "reveal", "goal", "holder", "refuge"),
        *_tools(saved, "reopen", "add_zone", "edit_zone", "remove_zone"),
        Button("Your own map", custom_id("ground", saved.id)),
        *[Button("Match-up help", custom_id("matchup"))] * system.has_matchups,
    ]


def _table(saved: Saved) -> list[Button]:
    def switch(name: str, setting: str, on: bool) -> Button:
        return Button(f"Turn {name} {'off' if on else 'on'}", custom_id("switch", saved.id, setting, int(not on)))

    advance = Button("Advance until something happens", custom_id("advance", saved.id, saved.head.opened))
    return [
        *_tools(saved, "correct", "assign", "leaders", "co_gms"),
        *[advance] * (not saved.battle.over),
        switch("play-by-post", "play_by_post", saved.settings.play_by_post),
        switch("pinning", "pin", saved.settings.pin),
        *_exports(saved),
        *_tools(saved, "end"),
        _delete(saved),
    ]


def _exports(saved: Saved) -> list[Button]:
    kinds = ("report", "record", "scenario", "field", "survivors")
    return [Button(f"Export {what}", custom_id("export", saved.id, what)) for what in kinds]


def _delete(saved: Saved) -> Button:
    return Button("Delete", custom_id("ask_delete", saved.id), ButtonStyle.danger)


def _table_lines(saved: Saved, style: Style) -> list[str]:
    """Only what differs from a plain table."""
    settings, battle = saved.settings, saved.battle

    def person(user_id: int) -> str:
        return style.text(settings.names.get(user_id, "a member"))

    lines = [f"Co-GMs: {', '.join(map(person, settings.co_gms))}"] * bool(settings.co_gms)
    for given, things in ((settings.assigned, battle.zones), (settings.leaders, battle.units)):
        lines += [f"{style.text(things[key].name)}: {person(user)}" for key, user in given.items() if key in things]
    lines += ["Play-by-post is on."] * settings.play_by_post
    return lines + ["The dice are the outline's."] * settings.outline_dice


def unit_message(saved: Saved, unit: Unit) -> Message:
    battle = saved.battle
    fighting = battle.zones[unit.zone].status == "fight" and unit.id in battle.zones[unit.zone].stationed(unit.side)
    own = _tools(saved, "edit_unit", "unit_numbers", *["target"] * fighting, "remove_unit", subject=unit.id)
    shared = _tools(saved, *["commanders"] * (unit.side == "allies"), *["reveal"] * unit.hidden)
    return page_message(lambda style: unit_page(battle, unit, style), VIOLET, [own, [*shared, back_button(saved)]])

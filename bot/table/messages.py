"""The public messages of a battle. Each is built from the players' view."""

from dataclasses import replace

from discord import ButtonStyle

from bot.history import Entry, TableSettings
from bot.storage.battles import Saved
from bot.ui.controls import Button, Option, Row, button_rows, custom_id, select_rows
from bot.ui.message import GOLD, SLATE, Message, page_message
from bot.words.board import board_page
from bot.words.field import zone_state
from bot.words.page import Page
from bot.words.style import DISCORD, Style
from bot.words.summaries import result_page, summary_page
from engine.fights import waiting_for_dice
from engine.model import Battle
from engine.view import View, players_view

_MOST_ROLL_BUTTONS = 20


def board_message(saved: Saved, view: View, *, ping: bool) -> Message:
    table = saved.settings
    mentions = {zone: f"<@{user}>" for zone, user in table.assigned.items()}
    rows = _board_rows(view.battle, table, saved.id, saved.head.opened)
    message = page_message(lambda style: board_page(view, style, mentions if style is DISCORD else {}), GOLD, rows)
    if not table.play_by_post:
        return message
    due = list(dict.fromkeys(table.assigned[z.id] for z in waiting_for_dice(view.battle) if z.id in table.assigned))
    content = " ".join([message.content, *(f"<@{user}>" for user in due)])
    return replace(message, content=content, pings=due if ping else ())


def _board_rows(battle: Battle, table: TableSettings, *board: int) -> list[Row]:
    panel = Button("GM", custom_id("gm", board[0]), emoji="🎭")
    if battle.over:
        finish = Button("Finish", custom_id("finish", *board), ButtonStyle.success)
        return [[finish, Button("Carry on", custom_id("carry_on", *board)), panel]]

    verb, emoji = ("Reveal", "📜") if table.outline_dice else ("Roll", "🎲")
    waiting = {zone.id: zone for zone in waiting_for_dice(battle)}
    # A rolled fight keeps its button, greyed, so that nothing moves under the next player's thumb.
    zones = [zone for zone in battle.zones.values() if zone.id in waiting or zone.rolled_in == battle.round]
    if len(zones) > _MOST_ROLL_BUTTONS:
        options = [Option(str(zone.id), zone.name, zone_state(battle, zone)) for zone in waiting.values()]
        rows = select_rows(f"{verb} a fight", custom_id("roll_pick", *board), options)
    else:
        rows = button_rows(
            [
                Button(f"{verb} {zone.name}", custom_id("roll", *board, zone.id), ButtonStyle.primary, emoji)
                if zone.id in waiting
                else Button(zone.name, custom_id("roll", *board, zone.id), emoji="✔️", disabled=True)
                for zone in zones
            ]
        )
    last = []
    if battle.rules == "quick" and len(zones) > 1:
        last.append(Button("Roll all", custom_id("roll", *board), ButtonStyle.primary, emoji, disabled=not waiting))
    if battle.rules == "strength":
        last.append(Button("Rally", custom_id("rally", *board), emoji="📣"))
    return [*rows, [*last, Button("Next round", custom_id("next", *board), ButtonStyle.success), panel]]


def summary_message(opener: Entry) -> Message | None:
    """What the board before `opener` turns into, if anything happened on it."""
    view = players_view(opener.snapshot.battle, opener.snapshot.recap)
    return page_message(lambda style: summary_page(view, style), SLATE) if view.events else None


def result_message(view: View) -> Message:
    def write(style: Style) -> Page:
        return replace(result_page(view, style), footer="GM: /battle export for a report, /battle undo to play on.")

    return page_message(write, GOLD)

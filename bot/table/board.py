"""The public messages of a battle. Each is built from the players' view."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.ui.controls import Button, Option, Row, button_rows, custom_id, select_rows
from bot.ui.message import GOLD, SLATE, Message, page_message
from bot.words.board import board_page
from bot.words.field import zone_state
from bot.words.page import Page
from bot.words.style import DISCORD, Style
from bot.words.summaries import result_page, summary_page
from bot.words.systems import words_of
from engine.actions import Rally, RallyFight
from engine.fights import waiting_for_dice
from engine.systems import system_of
from engine.view import View

_MOST_ROLL_BUTTONS = 20


@dataclass(frozen=True)
class Board:
    """All that the table may know of a battle in progress."""

    battle_id: int
    opened: int  # the revision that opened this board
    view: View
    assigned: Mapping[int, int]  # zone: user
    play_by_post: bool
    outline_dice: bool


def board_message(board: Board, *, ping: bool) -> Message:
    view = board.view
    mentions = {zone: f"<@{user}>" for zone, user in board.assigned.items()}
    rows = _board_rows(board)
    message = page_message(lambda style: board_page(view, style, mentions if style is DISCORD else {}), GOLD, rows)
    if not board.play_by_post:
        return message
    due = list(dict.fromkeys(board.assigned[z.id] for z in waiting_for_dice(view.battle) if z.id in board.assigned))
    content = " ".join([message.content, *(f"<@{user}>" for user in due)])
    return replace(message, content=content, pings=due if ping else ())


def _board_rows(board: Board) -> list[Row]:
    battle, ids = board.view.battle, (board.battle_id, board.opened)
    panel = Button("GM", custom_id("gm", board.battle_id), emoji="🎭")
    if battle.over:
        finish = Button("Finish", custom_id("finish", *ids), ButtonStyle.success)
        return [[finish, Button("Carry on", custom_id("carry_on", *ids)), panel]]

    verb, emoji = ("Reveal", "📜") if board.outline_dice else ("Roll", "🎲")
    waiting = {zone.id: zone for zone in waiting_for_dice(battle)}
    # A rolled fight keeps its button, greyed, so that nothing moves under the next player's thumb.
    zones = [zone for zone in battle.zones.values() if zone.id in waiting or zone.rolled_in == battle.round]
    if len(zones) > _MOST_ROLL_BUTTONS:
        options = [Option(str(zone.id), zone.name, zone_state(battle, zone)) for zone in waiting.values()]
        rows = select_rows(f"{verb} a fight", custom_id("roll_pick", *ids), options)
    else:
        rows = button_rows(
            [
                Button(f"{verb} {zone.name}", custom_id("roll", *ids, zone.id), ButtonStyle.primary, emoji)
                if zone.id in waiting
                else Button(zone.name, custom_id("roll", *ids, zone.id), emoji="✔️", disabled=True)
                for zone in zones
            ]
        )
    last = []
    if words_of(battle).rolls_all_at_once and len(zones) > 1:
        last.append(Button("Roll all", custom_id("roll", *ids), ButtonStyle.primary, emoji, disabled=not waiting))
    if battle.rally and any(map(system_of(battle).allows, (Rally, RallyFight))):
        last.append(Button("Rally", custom_id("rally", *ids), emoji="📣"))
    return [*rows, [*last, Button("Next round", custom_id("next", *ids), ButtonStyle.success), panel]]


def summary_message(view: View) -> Message | None:
    """What a board turns into when its round ends, if anything happened on it."""
    return page_message(lambda style: summary_page(view, style), SLATE) if view.events else None


def result_message(view: View) -> Message:
    def write(style: Style) -> Page:
        return replace(result_page(view, style), footer="GM: /battle export for a report, /battle undo to play on.")

    return page_message(write, GOLD)

"""Brings a channel into step with its saved battle, from whatever it was last known to show."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.history import Undo
from bot.jobs.story import result_view
from bot.storage.battles import Saved, Shown
from bot.table.messages import board_message, result_message, summary_message
from bot.ui.ask import DISCORD_FAULTS, Ask, Posted
from bot.ui.message import Message
from bot.words.log import undo_notice
from bot.words.style import DISCORD
from bot.workers import CLERK
from engine.actions import Roll
from engine.view import View, players_view

log = logging.getLogger(__name__)


def never_shown(saved: Saved) -> bool:
    """Whether a change was saved, but a fault or a crash kept it from the channel."""
    head, channel = saved.head, saved.channel
    return channel.board_opened != head.opened or (
        channel.shown < head.revision and not isinstance(head.record.action, Roll)
    )


async def present(ask: Ask, saved: Saved, *, at_bottom: bool = False) -> Saved:
    """Call with the channel locked."""
    head, channel = saved.head, saved.channel
    opening = channel.board_opened != head.opened
    if isinstance(head.record.action, Undo) and channel.shown < head.revision:
        await ask.post(Message(undo_notice(head.who, head.record.events, DISCORD)))
    view, board = await _board(ask, saved, ping=opening)

    old = channel.board_message
    if opening and (summary := summary_message(await ask.bot.battles.entry(saved, head.opened))):
        ask.bot.painter.retire(old, summary.uploads)
        if await _edit(ask, old, summary):
            if saved.table.pin:
                await unpin(ask, saved)
            old = 0
        else:
            await ask.post(summary)

    posted = None if opening or at_bottom else await _edit(ask, old, board, keep_files=True)
    if posted is None:
        posted = await ask.post(board)
        await withdraw(ask, old)
    ask.bot.painter.want(posted, view, board.uploads)

    moved = posted.id != channel.board_message
    if moved or never_shown(saved):
        since = posted.id if opening else channel.board_since
        saved = await ask.bot.battles.set_shown(saved, Shown(posted.id, head.opened, since, head.revision))
    return await pin(ask, saved) if moved else saved


async def _board(ask: Ask, saved: Saved, *, ping: bool) -> tuple[View, Message]:
    if saved.battle.ended:
        view = await CLERK.run(result_view, saved.battle, await ask.bot.battles.packed_steps(saved))
        return view, result_message(view)
    view = players_view(saved.battle, saved.head.position.journal)
    return View(view.battle, []), board_message(saved, view, ping=ping)


async def _edit(ask: Ask, message_id: int, message: Message, *, keep_files: bool = False) -> Posted | None:
    for edit in ask.editors(message_id) if message_id else []:
        try:
            await edit(**message.to_edit(keep_files=keep_files))
            return Posted(message_id, edit)
        except DISCORD_FAULTS as fault:
            log.info("Message %s could not be edited: %s", message_id, fault)
    return None


async def withdraw(ask: Ask, message_id: int) -> None:
    """Remove a board that has been replaced. If it stays, its buttons still lead to the current one."""
    if message_id:
        ask.bot.painter.retire(message_id)
        try:
            await ask.message(message_id).delete()
        except DISCORD_FAULTS:
            await _edit(ask, message_id, Message("This board is out of date."))


async def pin(ask: Ask, saved: Saved) -> Saved:
    table = saved.table
    if not table.pin or saved.battle.ended:
        return saved
    try:
        await ask.message(saved.channel.board_message).pin()
    except DISCORD_FAULTS:
        if not table.pin_failure_told and table.run_by(ask.user_id):
            with suppress(*DISCORD_FAULTS):
                await ask.tell(
                    "I could not pin the board. Give me the Pin Messages permission here, and check that the channel "
                    "has room for a pin. The battle is not affected, and I will keep trying without saying so."
                )
                return await ask.bot.battles.set_table(saved, replace(table, pin_failure_told=True))
    return saved


async def unpin(ask: Ask, saved: Saved) -> None:
    with suppress(*DISCORD_FAULTS):
        await ask.message(saved.channel.board_message).unpin()

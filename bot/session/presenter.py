"""Brings a channel into step with its saved battle, from whatever it was last known to show."""

import logging
from contextlib import suppress
from dataclasses import replace

from bot.history import Undo
from bot.jobs.story import result_view
from bot.storage.battles import Saved, Shown
from bot.table.messages import board_message, result_message, summary_message
from bot.ui.message import Message
from bot.ui.request import DISCORD_FAULTS, Posted, Request
from bot.words.log import undo_notice
from bot.words.style import DISCORD
from bot.workers import QUICK_WORKER
from engine.actions import Roll
from engine.view import View, players_view

log = logging.getLogger(__name__)


def never_shown(saved: Saved) -> bool:
    """Whether a change was saved, but a fault or a crash kept it from the channel."""
    head, channel = saved.head, saved.channel
    return channel.board_opened != head.opened or (
        channel.shown < head.revision and not isinstance(head.record.action, Roll)
    )


async def present(request: Request, saved: Saved, *, at_bottom: bool = False) -> Saved:
    """Call with the channel locked."""
    head, channel = saved.head, saved.channel
    opening = channel.board_opened != head.opened
    if isinstance(head.record.action, Undo) and channel.shown < head.revision:
        await request.post(Message(undo_notice(head.who, head.record.events, DISCORD)))
    view, board = await _board(request, saved, ping=opening)

    old = channel.board_message
    if opening and (summary := summary_message(await request.bot.battles.entry(saved, head.opened))):
        request.bot.painter.retire(old, summary.uploads)
        if await _edit(request, old, summary):
            if saved.settings.pin:
                await unpin(request, saved)
            old = 0
        else:
            await request.post(summary)

    posted = None if opening or at_bottom else await _edit(request, old, board, keep_files=True)
    if posted is None:
        posted = await request.post(board)
        await withdraw(request, old)
    request.bot.painter.want(posted, view, board.uploads)

    moved = posted.id != channel.board_message
    if moved or never_shown(saved):
        since = posted.id if opening else channel.board_since
        saved = await request.bot.battles.set_shown(saved, Shown(posted.id, head.opened, since, head.revision))
    return await pin(request, saved) if moved else saved


async def _board(request: Request, saved: Saved, *, ping: bool) -> tuple[View, Message]:
    if saved.battle.ended:
        view = await QUICK_WORKER.run(result_view, saved.battle, await request.bot.battles.packed_steps(saved))
        return view, result_message(view)
    view = players_view(saved.battle, saved.head.snapshot.journal)
    return View(view.battle, []), board_message(saved, view, ping=ping)


async def _edit(request: Request, message_id: int, message: Message, *, keep_files: bool = False) -> Posted | None:
    for edit in request.editors(message_id) if message_id else []:
        try:
            await edit(**message.to_edit(keep_files=keep_files))
            return Posted(message_id, edit)
        except DISCORD_FAULTS as fault:
            log.info("Message %s could not be edited: %s", message_id, fault)
    return None


async def withdraw(request: Request, message_id: int) -> None:
    """Remove a board that has been replaced. If it stays, its buttons still lead to the current one."""
    if message_id:
        request.bot.painter.retire(message_id)
        try:
            await request.message(message_id).delete()
        except DISCORD_FAULTS:
            await _edit(request, message_id, Message("This board is out of date."))


async def pin(request: Request, saved: Saved) -> Saved:
    table = saved.settings
    if not table.pin or saved.battle.ended:
        return saved
    try:
        await request.message(saved.channel.board_message).pin()
    except DISCORD_FAULTS:
        if not table.pin_failure_told and table.run_by(request.user_id):
            with suppress(*DISCORD_FAULTS):
                await request.tell(
                    "I could not pin the board. Give me the Pin Messages permission here, and check that the channel "
                    "has room for a pin. The battle is not affected, and I will keep trying without saying so."
                )
                return await request.bot.battles.save_settings(saved, replace(table, pin_failure_told=True))
    return saved


async def unpin(request: Request, saved: Saved) -> None:
    with suppress(*DISCORD_FAULTS):
        await request.message(saved.channel.board_message).unpin()

"""Brings a channel into step with its saved battle, from whatever it was last known to show."""

import logging
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.history import Undo
from bot.jobs.story import result_view
from bot.storage.battles import BattleStore, Saved, Shown
from bot.table.board import Board, board_message, result_message, summary_message
from bot.table.painter import Painter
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


@dataclass(frozen=True)
class Presenter:
    store: BattleStore
    painter: Painter

    async def present(self, request: Request, saved: Saved, *, at_bottom: bool = False) -> Saved:
        """Call with the channel locked."""
        head, channel = saved.head, saved.channel
        opening = channel.board_opened != head.opened
        if isinstance(head.record.action, Undo) and channel.shown < head.revision:
            await request.post(Message(undo_notice(head.who, head.record.events, DISCORD)))
        view, board = await self._board(request, saved, ping=opening)

        old = channel.board_message
        if opening and (summary := summary_message(await self._recap(saved))):
            self.painter.retire(old, summary.uploads)
            if await _edit(request, old, summary):
                if saved.settings.pin:
                    await unpin(request, saved)
                old = 0
            else:
                await request.post(summary)

        posted = None if opening or at_bottom else await _edit(request, old, board, keep_files=True)
        if posted is None:
            posted = await request.post(board)
            await self.withdraw(request, old)
        self.painter.want(posted, view, board.uploads)

        moved = posted.id != channel.board_message
        if moved or never_shown(saved):
            since = posted.id if opening else channel.board_since
            saved = await self.store.set_shown(saved, Shown(posted.id, head.opened, since, head.revision))
        return await self.pin(request, saved) if moved else saved

    async def _recap(self, saved: Saved) -> View:
        snapshot = (await self.store.entry(saved, saved.head.opened)).snapshot
        return players_view(snapshot.battle, snapshot.recap)

    async def _board(self, request: Request, saved: Saved, *, ping: bool) -> tuple[View, Message]:
        if saved.battle.ended:
            view = await QUICK_WORKER.run(result_view, saved.battle, await self.store.packed_steps(saved))
            return view, result_message(view)
        view = players_view(saved.battle, saved.head.snapshot.journal)
        settings = saved.settings
        board = Board(
            saved.id, saved.head.opened, view, settings.assigned, settings.play_by_post, settings.outline_dice
        )
        return View(view.battle, []), board_message(board, ping=ping)

    async def withdraw(self, request: Request, message_id: int) -> None:
        """Remove a board that has been replaced. If it stays, its buttons still lead to the current one."""
        if message_id:
            self.painter.retire(message_id)
            try:
                await request.message(message_id).delete()
            except DISCORD_FAULTS:
                await _edit(request, message_id, Message("This board is out of date."))

    async def pin(self, request: Request, saved: Saved) -> Saved:
        settings = saved.settings
        if not settings.pin or saved.battle.ended:
            return saved
        try:
            await request.message(saved.channel.board_message).pin()
        except DISCORD_FAULTS:
            if not settings.pin_failure_told and settings.run_by(request.user_id):
                with suppress(*DISCORD_FAULTS):
                    await request.tell(
                        "I could not pin the board. Give me the Pin Messages permission here, and check that the "
                        "channel has room for a pin. The battle is not affected, and I will keep trying quietly."
                    )
                    return await self.store.save_settings(saved, replace(settings, pin_failure_told=True))
        return saved


async def _edit(request: Request, message_id: int, message: Message, *, keep_files: bool = False) -> Posted | None:
    for edit in request.editors(message_id) if message_id else []:
        try:
            await edit(**message.to_edit(keep_files=keep_files))
            return Posted(message_id, edit)
        except DISCORD_FAULTS as fault:
            log.info("Message %s could not be edited: %s", message_id, fault)
    return None


async def unpin(request: Request, saved: Saved) -> None:
    with suppress(*DISCORD_FAULTS):
        await request.message(saved.channel.board_message).unpin()

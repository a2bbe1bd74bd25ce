"""A battle whose channel is locked, and the changes that can be made to it: apply, commit, show."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.history import Entry, TableSettings, Undo
from bot.session.next_entry import next_entry, undo_entry
from bot.session.presenter import Presenter, never_shown
from bot.storage.battles import BattleStore, Saved, Shown
from bot.ui.request import DISCORD_FAULTS, Request
from bot.words.events import roll_lines
from bot.words.style import PLAIN
from engine.actions import Action
from engine.dice import Dice
from engine.errors import RuleError
from engine.events import Event, RollEvent
from engine.view import players_events

_ALREADY_SAVED = "That was already saved, but never shown. It is on the board now, and I did not do it twice."


@dataclass
class LockedBattle:
    request: Request
    saved: Saved
    store: BattleStore
    presenter: Presenter
    dice: Dice

    async def show(self, *, at_bottom: bool = False) -> None:
        self.saved = await self.presenter.present(self.request, self.saved, at_bottom=at_bottom)

    async def require_board(self, opened: int | None, rolling: int | None = None) -> None:
        """Refuse what was meant for an earlier board. For a command, `opened` is None and the clock decides."""
        request, head, channel = self.request, self.saved.head, self.saved.channel
        if opened == head.opened and request.pressed and channel.board_opened != opened:
            # The board went out, but a crash came before it was noted.
            seen = Shown(request.pressed, opened, request.pressed, opened)
            self.saved = await self.store.set_shown(self.saved, seen)
        unseen = self.saved.channel.board_opened != head.opened
        raced = request.interaction.id < self.saved.channel.board_since
        if opened == head.opened or (opened is None and not unseen and not raced):
            return

        if request.pressed and request.pressed != channel.board_message and not raced:
            with suppress(*DISCORD_FAULTS):
                await request.interaction.edit_original_response(view=None)
        if unseen or not raced:
            await self.show(at_bottom=True)
        raise RuleError(await self._why_stale(rolling if unseen or raced else None, unseen=unseen))

    async def _why_stale(self, rolling: int | None, *, unseen: bool) -> str:
        battle = self.saved.battle
        now = "The battle has ended" if battle.ended else f"Round {battle.round} is open"
        if rolling is not None:
            opener = await self.store.entry(self.saved, self.saved.head.opened)
            for event in reversed(players_events(opener.snapshot.recap)):
                if isinstance(event, RollEvent) and rolling in (0, event.zone.id):
                    told = " ".join(roll_lines(event, PLAIN))
                    return f"The round ended just before your roll. At {event.zone.name}: {told}. {now}, below."
        if unseen:
            return f"That board was already closed, but the next one had not been shown. {now}, below."
        return f"That was meant for an earlier board, so nothing changed. {now}: use the latest board."

    async def act(self, action: Action, settings: TableSettings | None = None) -> list[Event]:
        await self._catch_up(action)
        request, saved = self.request, self.saved
        entry = next_entry(saved.head, action, saved.settings, request.user_id, request.who, self.dice)
        await self._commit(entry, settings)
        return entry.record.events

    async def undo(self) -> None:
        await self._catch_up(Undo())
        request, saved, head = self.request, self.saved, self.saved.head
        if head.parent is None:
            raise RuleError("There is nothing to undo: the battle is at its start. /battle end ends it.")
        undone, restored = [await self.store.entry(saved, each) for each in (head.effective, head.parent)]
        await self._commit(undo_entry(head, undone, restored, request.user_id, request.who))

    async def change_settings(self, **changes: Any) -> None:
        self.saved = await self.store.save_settings(self.saved, replace(self.saved.settings, **changes))
        self.request.saved = True

    async def _catch_up(self, action: Action | Undo) -> None:
        if never_shown(self.saved):
            await self.show()
            if action == self.saved.head.record.action:
                raise RuleError(_ALREADY_SAVED)

    async def _commit(self, entry: Entry, settings: TableSettings | None = None) -> None:
        self.saved = await self.store.append(self.saved, entry, settings)
        self.request.saved = True
        # A press on a leftover copy of the board should show its result where the player is looking.
        await self.show(at_bottom=self.request.pressed not in (None, self.saved.channel.board_message))

"""Every change to a battle: acknowledge, lock the channel, load, check who, apply, commit, show, unlock."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from bot.history import Entry, TableSettings, Undo
from bot.session.next_entry import next_entry, undo_entry
from bot.session.presenter import never_shown, present
from bot.storage.battles import Saved, Shown
from bot.ui.request import DISCORD_FAULTS, Request
from bot.words.events import roll_lines
from bot.words.style import PLAIN
from engine.actions import Action
from engine.errors import RuleError
from engine.events import Event, RollEvent
from engine.view import players_events

_ALREADY_SAVED = "That was already saved, but never shown. It is on the board now, and I did not do it twice."


def check(request: Request, saved: Saved | None, battle_id: int | None = None, *, gm: bool = False) -> Saved:
    """`battle_id` is the battle that a button belongs to; a command means the channel's latest."""
    if battle_id is not None and (saved is None or saved.id != battle_id):
        way_on = "/battle status shows this channel's latest." if saved else "Start another with /battle setup."
        raise RuleError(f"That belongs to a battle that is over, so nothing changed. {way_on}")
    if saved is None:
        raise RuleError("There is no battle in this channel. Start one with /battle setup.")
    if gm and not saved.settings.run_by(request.user_id):
        raise RuleError(
            "Only this battle's GM can do that. Ask them to, or to make you a co-GM. "
            "If they are gone, someone with Manage Server can use /battle takeover."
        )
    return saved


async def look(request: Request, battle_id: int | None = None, *, gm: bool = False) -> Saved:
    """The battle, for an answer that changes nothing."""
    await request.acknowledge()
    return check(request, await request.bot.battles.latest(request.channel_id), battle_id, gm=gm)


async def glance(request: Request, battle_id: int | None = None, *, gm: bool = False) -> Saved:
    """The battle, before acknowledging, to fill a form."""
    return check(request, await request.before_form(request.bot.battles.latest(request.channel_id)), battle_id, gm=gm)


@asynccontextmanager
async def take_seat(
    request: Request, battle_id: int | None = None, *, gm: bool = False
) -> AsyncIterator["LockedBattle"]:
    await request.acknowledge()
    async with request.bot.channel_lock(request.channel_id):
        yield LockedBattle(
            request, check(request, await request.bot.battles.latest(request.channel_id), battle_id, gm=gm)
        )


@dataclass
class LockedBattle:
    """An interaction that holds its channel's lock."""

    request: Request
    saved: Saved

    async def show(self, *, at_bottom: bool = False) -> None:
        self.saved = await present(self.request, self.saved, at_bottom=at_bottom)

    async def require_board(self, opened: int | None, rolling: int | None = None) -> None:
        """Refuse what was meant for an earlier board. For a command, `opened` is None and the clock decides."""
        request, head, channel = self.request, self.saved.head, self.saved.channel
        if opened == head.opened and request.pressed and channel.board_opened != opened:
            # The board went out, but a crash came before it was noted.
            seen = Shown(request.pressed, opened, request.pressed, opened)
            self.saved = await request.bot.battles.set_shown(self.saved, seen)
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
            opener = await self.request.bot.battles.entry(self.saved, self.saved.head.opened)
            for event in reversed(players_events(opener.snapshot.recap)):
                if isinstance(event, RollEvent) and rolling in (0, event.zone.id):
                    told = " ".join(roll_lines(event, PLAIN))
                    return f"The round ended just before your roll. At {event.zone.name}: {told}. {now}, below."
        if unseen:
            return f"That board was already closed, but the next one had not been shown. {now}, below."
        return f"That was meant for an earlier board, so nothing changed. {now}: use the latest board."

    async def act(self, action: Action, table: TableSettings | None = None) -> list[Event]:
        await self._catch_up(action)
        request, saved = self.request, self.saved
        entry = next_entry(saved.head, action, saved.settings, request.user_id, request.who, request.bot.dice)
        await self._commit(entry, table)
        return entry.record.events

    async def undo(self) -> None:
        await self._catch_up(Undo())
        request, saved, head = self.request, self.saved, self.saved.head
        if head.parent is None:
            raise RuleError("There is nothing to undo: the battle is at its start. /battle end ends it.")
        undone, restored = [await request.bot.battles.entry(saved, each) for each in (head.effective, head.parent)]
        await self._commit(undo_entry(head, undone, restored, request.user_id, request.who))

    async def change_settings(self, **changes: Any) -> None:
        self.saved = await self.request.bot.battles.save_settings(self.saved, replace(self.saved.settings, **changes))
        self.request.saved = True

    async def _catch_up(self, action: Action | Undo) -> None:
        if never_shown(self.saved):
            await self.show()
            if action == self.saved.head.record.action:
                raise RuleError(_ALREADY_SAVED)

    async def _commit(self, entry: Entry, table: TableSettings | None = None) -> None:
        self.saved = await self.request.bot.battles.append(self.saved, entry, table)
        self.request.saved = True
        # A press on a leftover copy of the board should show its result where the player is looking.
        await self.show(at_bottom=self.request.pressed not in (None, self.saved.channel.board_message))

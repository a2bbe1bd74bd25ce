"""Ending rounds and the battle, and taking them back."""

from dataclasses import dataclass

from discord import ButtonStyle

from bot.gm.story_tools import named_winner
from bot.session.battles import Battles
from bot.session.locked import LockedBattle
from bot.ui.controls import Button, custom_id
from bot.ui.message import Message
from bot.ui.request import Request
from bot.words.style import DISCORD
from engine.actions import Advance, CarryOn, End, NextRound
from engine.fights import waiting_for_dice


@dataclass(frozen=True)
class Rounds:
    battles: Battles

    async def next_round(
        self, request: Request, battle_id: int | None = None, opened: int | None = None, sure: int = 0
    ) -> None:
        await self._end_round(request, battle_id, opened, NextRound(), sure=bool(sure))

    async def advance(self, request: Request, battle_id: int, opened: int, sure: int = 0) -> None:
        await self._end_round(request, battle_id, opened, Advance(), sure=bool(sure))

    async def _end_round(
        self, request: Request, battle_id: int | None, opened: int | None, action: NextRound | Advance, *, sure: bool
    ) -> None:
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            await locked.require_board(opened)
            if (
                locked.saved.settings.play_by_post
                and not sure
                and not locked.saved.battle.ended
                and (question := _ask_first(locked, action))
            ):
                await request.show(question)
                return
            await locked.act(action)
        await request.dismiss()

    async def finish(
        self, request: Request, battle_id: int | None = None, opened: int | None = None, winner: str | None = None
    ) -> None:
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            await locked.require_board(opened)
            await locked.act(End(winner=named_winner(winner)))
        await request.dismiss()

    async def carry_on(self, request: Request, battle_id: int, opened: int) -> None:
        async with self.battles.lock(request, battle_id, gm=True) as locked:
            await locked.require_board(opened)
            await locked.act(CarryOn())

    async def undo(self, request: Request) -> None:
        async with self.battles.lock(request, gm=True) as locked:
            await locked.undo()
        await request.dismiss()


def _ask_first(locked: LockedBattle, action: NextRound | Advance) -> Message | None:
    saved = locked.saved
    assigned = saved.settings.assigned
    waiting = [
        DISCORD.text(zone.name) + (f" (<@{assigned[zone.id]}>)" if zone.id in assigned else "")
        for zone in waiting_for_dice(saved.battle)
    ]
    if not waiting:
        return None
    again = custom_id("next" if isinstance(action, NextRound) else "advance", saved.id, saved.head.opened, 1)
    buttons = [Button("Roll for them", again, ButtonStyle.primary), Button("Wait", custom_id("dismiss"))]
    return Message(
        f"Still to roll: {', '.join(waiting[:8])}{', …' * (len(waiting) > 8)}. Roll for them?", rows=[buttons]
    )

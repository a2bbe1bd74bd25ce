"""The GM's commands over the whole battle: rounds, undo, the end, takeover and deletion."""

from discord import ButtonStyle

from bot.session.locked import LockedBattle, look, take_seat
from bot.session.presenter import withdraw
from bot.ui.controls import Button, custom_id
from bot.ui.message import Message
from bot.ui.request import Request
from bot.ui.routing import route
from bot.words.style import DISCORD
from engine.actions import Advance, CarryOn, End, NextRound
from engine.errors import RuleError
from engine.fights import waiting_for_dice


@route("next")
async def next_round(request: Request, battle_id: int | None = None, opened: int | None = None, sure: int = 0) -> None:
    await _end_round(request, battle_id, opened, NextRound(), sure=bool(sure))


@route("advance")
async def advance(request: Request, battle_id: int, opened: int, sure: int = 0) -> None:
    await _end_round(request, battle_id, opened, Advance(), sure=bool(sure))


async def _end_round(
    request: Request, battle_id: int | None, opened: int | None, action: NextRound | Advance, *, sure: bool
) -> None:
    async with take_seat(request, battle_id, gm=True) as locked:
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


@route("dismiss")
async def dismiss(request: Request) -> None:
    await request.acknowledge()
    await request.dismiss()


@route("finish")
async def finish(request: Request, battle_id: int | None = None, opened: int | None = None) -> None:
    async with take_seat(request, battle_id, gm=True) as locked:
        await locked.require_board(opened)
        await locked.act(End())
    await request.dismiss()


@route("carry_on")
async def carry_on(request: Request, battle_id: int, opened: int) -> None:
    async with take_seat(request, battle_id, gm=True) as locked:
        await locked.require_board(opened)
        await locked.act(CarryOn())


async def undo(request: Request) -> None:
    async with take_seat(request, gm=True) as locked:
        await locked.undo()
    await request.dismiss()


async def status(request: Request) -> None:
    async with take_seat(request) as locked:
        await locked.show(at_bottom=True)
    await request.dismiss()


async def take_over(request: Request) -> None:
    async with take_seat(request) as locked:
        if not request.interaction.permissions.manage_guild:
            raise RuleError("Taking over needs the Manage Server permission. Ask the GM to make you a co-GM instead.")
        table = locked.saved.settings
        if table.gm == request.user_id:
            raise RuleError("You are already this battle's GM. Press GM on the board.")
        await locked.change_settings(
            gm=request.user_id, co_gms=tuple(user for user in table.co_gms if user != request.user_id)
        )
        try:
            name = DISCORD.name(locked.saved.battle.name)
            await request.post(
                Message(f"🎭 {DISCORD.text(request.who)} has taken over {name} from <@{table.gm}> as its GM.")
            )
        except Exception:
            # Nobody gets the GM's secrets unannounced.
            await locked.change_settings(gm=table.gm, co_gms=table.co_gms)
            request.saved = False
            raise
    await request.dismiss()


@route("ask_delete")
async def ask_delete(request: Request, battle_id: int | None = None) -> None:
    saved = await look(request, battle_id, gm=True)
    buttons = [
        Button("Delete for good", custom_id("delete", saved.id), ButtonStyle.danger),
        Button("Keep it", custom_id("dismiss")),
    ]
    warning = "with its whole log? This cannot be undone. To keep a copy, use /battle export first."
    await request.show(Message(f"Delete {DISCORD.name(saved.battle.name)} {warning}", rows=[buttons]))


@route("delete")
async def delete(request: Request, battle_id: int) -> None:
    async with take_seat(request, battle_id, gm=True) as locked:
        await request.bot.battles.delete(locked.saved)
        request.saved = True
        name = DISCORD.name(locked.saved.battle.name)
        if not locked.saved.battle.ended:
            await withdraw(request, locked.saved.channel.board_message)
            await request.post(Message(f"{DISCORD.text(request.who)} deleted the battle {name}."))
    await request.show(Message(f"{name} is deleted. Its summaries stay in the channel until you remove them."))

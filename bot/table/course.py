"""The GM's commands over the whole battle: rounds, undo, the end, takeover and deletion."""

from discord import ButtonStyle

from bot.table.presenter import withdraw
from bot.table.seat import Seat, look, take_seat
from bot.ui.ask import Ask
from bot.ui.controls import Button, custom_id
from bot.ui.message import Message
from bot.ui.routing import route
from bot.words.style import DISCORD
from engine.actions import Advance, CarryOn, End, NextRound
from engine.errors import RuleError
from engine.fights import waiting_for_dice


@route("next")
async def next_round(ask: Ask, battle_id: int | None = None, opened: int | None = None, sure: int = 0) -> None:
    await _end_round(ask, battle_id, opened, NextRound(), sure=bool(sure))


@route("advance")
async def advance(ask: Ask, battle_id: int, opened: int, sure: int = 0) -> None:
    await _end_round(ask, battle_id, opened, Advance(), sure=bool(sure))


async def _end_round(
    ask: Ask, battle_id: int | None, opened: int | None, action: NextRound | Advance, *, sure: bool
) -> None:
    async with take_seat(ask, battle_id, gm=True) as seat:
        await seat.require_board(opened)
        if (
            seat.saved.table.play_by_post
            and not sure
            and not seat.saved.battle.ended
            and (question := _ask_first(seat, action))
        ):
            await ask.show(question)
            return
        await seat.act(action)
    await ask.dismiss()


def _ask_first(seat: Seat, action: NextRound | Advance) -> Message | None:
    saved = seat.saved
    assigned = saved.table.assigned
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
async def dismiss(ask: Ask) -> None:
    await ask.acknowledge()
    await ask.dismiss()


@route("finish")
async def finish(ask: Ask, battle_id: int | None = None, opened: int | None = None) -> None:
    async with take_seat(ask, battle_id, gm=True) as seat:
        await seat.require_board(opened)
        await seat.act(End())
    await ask.dismiss()


@route("carry_on")
async def carry_on(ask: Ask, battle_id: int, opened: int) -> None:
    async with take_seat(ask, battle_id, gm=True) as seat:
        await seat.require_board(opened)
        await seat.act(CarryOn())


async def undo(ask: Ask) -> None:
    async with take_seat(ask, gm=True) as seat:
        await seat.undo()
    await ask.dismiss()


async def status(ask: Ask) -> None:
    async with take_seat(ask) as seat:
        await seat.show(at_bottom=True)
    await ask.dismiss()


async def take_over(ask: Ask) -> None:
    async with take_seat(ask) as seat:
        if not ask.interaction.permissions.manage_guild:
            raise RuleError("Taking over needs the Manage Server permission. Ask the GM to make you a co-GM instead.")
        table = seat.saved.table
        if table.gm == ask.user_id:
            raise RuleError("You are already this battle's GM. Press GM on the board.")
        await seat.change_table(gm=ask.user_id, co_gms=tuple(user for user in table.co_gms if user != ask.user_id))
        try:
            name = DISCORD.name(seat.saved.battle.name)
            await ask.post(Message(f"🎭 {DISCORD.text(ask.who)} has taken over {name} from <@{table.gm}> as its GM."))
        except Exception:
            # Nobody gets the GM's secrets unannounced.
            await seat.change_table(gm=table.gm, co_gms=table.co_gms)
            ask.saved = False
            raise
    await ask.dismiss()


@route("ask_delete")
async def ask_delete(ask: Ask, battle_id: int | None = None) -> None:
    saved = await look(ask, battle_id, gm=True)
    buttons = [
        Button("Delete for good", custom_id("delete", saved.id), ButtonStyle.danger),
        Button("Keep it", custom_id("dismiss")),
    ]
    warning = "with its whole log? This cannot be undone. To keep a copy, use /battle export first."
    await ask.show(Message(f"Delete {DISCORD.name(saved.battle.name)} {warning}", rows=[buttons]))


@route("delete")
async def delete(ask: Ask, battle_id: int) -> None:
    async with take_seat(ask, battle_id, gm=True) as seat:
        await ask.bot.battles.delete(seat.saved)
        ask.saved = True
        name = DISCORD.name(seat.saved.battle.name)
        if not seat.saved.battle.ended:
            await withdraw(ask, seat.saved.channel.board_message)
            await ask.post(Message(f"{DISCORD.text(ask.who)} deleted the battle {name}."))
    await ask.show(Message(f"{name} is deleted. Its summaries stay in the channel until you remove them."))

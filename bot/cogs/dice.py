"""`/roll`: ordinary dice for the table."""

from typing import Any

from discord import Interaction, app_commands
from discord.ext import commands

from bot.session.router import Router
from bot.ui.message import Message
from bot.ui.request import Request
from bot.words.style import DISCORD
from engine.dice import RandomDice
from engine.notation import LONGEST, Part, roll_notation
from engine.text import clean_name


class DiceCog(commands.Cog):
    def __init__(self, router: Router, dice: RandomDice) -> None:
        self._router, self._dice = router, dice

    @app_commands.command(description="Roll ordinary dice, such as 2d6+1 or 4d6kh3")
    @app_commands.describe(dice="2d6+1, d20 - 2, 4d6kh3, 2d20kl1", label="What it is for", private="Only you see it")
    async def roll(self, interaction: Interaction[Any], dice: str, label: str = "", private: bool = False) -> None:
        await self._router.serve(interaction, _roll, self._dice, dice, label, private)


async def _roll(request: Request, source: RandomDice, dice: str, label: str, private: bool) -> None:
    purpose = f" for {DISCORD.name(clean_name(label, 'A label', LONGEST))}" if label.strip() else ""
    parts = roll_notation(dice, source.die)
    shown = " ".join(f"{'+' if part.sign > 0 else '−'} {_shown(part)}" for part in parts).removeprefix("+ ")
    total = str(sum(part.sign * part.value for part in parts)).replace("-", "−")
    # The total comes first, where no limit on length can cut it off.
    message = Message(f"🎲 {DISCORD.text(request.who)} rolled **{total}**{purpose}\n{shown}")
    await (request.tell(message) if private else request.answer_publicly(message))


def _shown(part: Part) -> str:
    faces = [f"~~{face}~~" if place in part.dropped else str(face) for place, face in enumerate(part.faces)]
    return f"{part.notation} ({', '.join(faces)})" if faces else part.notation

"""`battletide demo`: the real bot in a simulated server, shown in a browser."""

import asyncio
import logging
import signal
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.client import create_bot
from engine.dice import RandomDice


@asynccontextmanager
async def demo_server(example: str | None, seed: int | None) -> AsyncIterator[Any]:
    """simcord's preview of a channel with a GM, two players, and an example under way."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory(prefix="battletide-") as folder:
        dice = None if seed is None else RandomDice(Random(seed))
        bot = create_bot(f"sqlite:///{Path(folder) / 'demo.db'}", dice=dice)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                env.backend.bot_user.name = "Battletide"
                guild = env.create_guild("Battletide demo")
                channel = guild.create_text_channel("campaign")
                gm, *players = (guild.add_member(env.create_user(name)) for name in ("GM", "Mira", "Tor"))
                if example:
                    preview: Any = await gm.slash(channel, "battle setup", example=example)
                    await gm.click(preview.response, label="Start")
                    board = next(each for each in reversed(channel.history()) if each.components)
                    fights: Any = board.components[0]
                    first = next(each for each in fights.children if isinstance(each, discord.SectionComponent))
                    await players[0].click(board, custom_id=first.accessory.custom_id)
                async with env.preview(channel, viewers=[gm, *players], layout="channel") as page:
                    yield page
        finally:
            await bot.database.close()


def run_demo(*, example: str | None, seed: int | None, open_browser: bool) -> None:
    async def show() -> None:
        async with demo_server(example, seed) as page:
            print(f"The demo is at {page.url}")
            print("Use “Viewing as” to be the GM or a player. Ctrl+C stops it, and nothing is kept.", flush=True)
            if open_browser:
                webbrowser.open(page.url)
            await page.wait_closed()

    logging.basicConfig(level=logging.WARNING)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        asyncio.run(show())

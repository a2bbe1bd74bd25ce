"""Fixtures for tests against the mock of Discord on loopback."""

import asyncio

import discord
import pytest

from scripts.loopback.discord_mock import DiscordMock
from scripts.loopback.hosting import PATIENCE


@pytest.fixture
async def mock(monkeypatch):
    async with DiscordMock().serving() as serving:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{serving.port}/api")
        yield serving


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)

"""Autocomplete. Players' lists come from the players' view, and a GM's lists are empty for anyone else."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import Choice
from discord.ext import commands

from bot.gm.unit_tools import commandable
from bot.players.rallying import rally_options
from bot.storage.battles import BattleStore
from bot.storage.errors import StorageError
from bot.ui.controls import SELECT_OPTIONS, Option, cut
from bot.ui.options import fielded_options, fight_options, group_options, waiting_options, zone_options
from bot.words.style import isolate
from engine.model import Battle
from engine.text import fold
from engine.view import players_view

Interaction = discord.Interaction[Any]
Choices = list[Choice[str]]


class Suggestions(commands.GroupCog):
    """A base for the cog, since discord.py gives an autocomplete callback nothing but its command's cog."""

    _store: BattleStore

    async def fights_to_roll(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, waiting_options, gm=False)

    async def rally_targets(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(
            interaction, typed, lambda battle: rally_options(battle, interaction.user.id), gm=False
        )

    async def zones(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, zone_options)

    async def fights(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, fight_options)

    async def units(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, fielded_options)

    async def groups(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, group_options)

    async def columns(self, interaction: Interaction, typed: str) -> Choices:
        return await self._suggest(interaction, typed, commandable)

    async def _suggest(
        self, interaction: Interaction, typed: str, options: Callable[[Battle], list[Option]], *, gm: bool = True
    ) -> Choices:
        with suppress(StorageError):
            saved = await self._store.latest(interaction.channel_id or 0)
            if saved and (not gm or saved.settings.run_by(interaction.user.id)):
                battle = saved.battle if gm else players_view(saved.battle).battle
                return [
                    Choice(name=cut(f"{isolate(option.label)} ({option.note})", 100), value=cut(option.label, 100))
                    for option in options(battle)
                    if fold(typed) in fold(option.label)
                ][:SELECT_OPTIONS]
        return []

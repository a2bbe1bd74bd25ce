"""Autocomplete. Players' lists come from the players' view, and a GM's lists are empty for anyone else."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from discord import Interaction
from discord.app_commands import Choice

from bot.storage.errors import StorageError
from bot.ui.controls import SELECT_OPTIONS, Option, cut
from bot.words.style import isolate
from engine.model import Battle
from engine.text import fold
from engine.view import players_view

Suggest = Callable[[Interaction[Any], str], Coroutine[Any, Any, list[Choice[str]]]]


def suggesting(options: Callable[[Battle], list[Option]], *, gm: bool = False) -> Suggest:
    async def suggest(interaction: Interaction[Any], typed: str) -> list[Choice[str]]:
        with suppress(StorageError):
            saved = await interaction.client.battles.latest(interaction.channel_id)
            if saved and (not gm or saved.settings.run_by(interaction.user.id)):
                battle = saved.battle if gm else players_view(saved.battle).battle
                return [
                    Choice(name=cut(f"{isolate(option.label)} ({option.note})", 100), value=cut(option.label, 100))
                    for option in options(battle)
                    if fold(typed) in fold(option.label)
                ][:SELECT_OPTIONS]
        return []

    return suggest

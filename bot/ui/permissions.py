"""The permissions that the bot wants in a channel, and what to say when it lacks one."""

from collections.abc import Mapping
from typing import Any

import discord

from engine.text import listed

# By discord.py's name, what Discord's settings call it.
TO_PLAY = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
TO_PIN = {"pin_messages": "Pin Messages", "read_message_history": "Read Message History"}


def to_post(interaction: discord.Interaction[Any]) -> dict[str, str]:
    needless = "send_messages" if isinstance(interaction.channel, discord.Thread) else "send_messages_in_threads"
    return {flag: name for flag, name in TO_PLAY.items() if flag != needless}


def lacking(interaction: discord.Interaction[Any], wanted: Mapping[str, str]) -> str:
    """Which of these the bot lacks here, and who can grant them. Empty if it has them all."""
    missing = [name for flag, name in wanted.items() if not getattr(interaction.app_permissions, flag)]
    if not missing:
        return ""
    return (
        f"I lack {listed(missing)} in this channel. An admin, or anyone with Manage Roles, can grant "
        f"{'it' if len(missing) == 1 else 'them'} under Edit Channel, Permissions."
    )

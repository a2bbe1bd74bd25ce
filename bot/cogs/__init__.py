"""The slash commands. A cog parses, calls and replies."""

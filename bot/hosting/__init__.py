"""What a host needs around the bot: its permissions, its commands on Discord, and a check of both."""

"""The commands that work on a scenario file: the engine without Discord. Each loads only what it needs."""

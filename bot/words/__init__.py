"""Battles and events as words, shared by Discord, the terminal and the report."""

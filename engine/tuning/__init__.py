"""Changing a scenario as little as possible, to give it the odds and the length that a GM wants."""

"""Scenarios: one model, read from YAML or from the setup form's lines."""

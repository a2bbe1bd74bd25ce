"""A battle in plain lines. Start at `grammar.py`, whose table lists every kind of line."""

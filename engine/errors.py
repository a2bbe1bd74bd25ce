"""Refusals. Their text is plain, names the cause and says what to do next."""


class RuleError(Exception):
    """Something the rules or the limits do not allow, worded for the person who asked."""

"""The three bands of a d6, which `strength` and `quick` share."""

from engine.model import Band


def band(total: int) -> Band:
    return "setback" if total <= 2 else "mixed" if total <= 4 else "success"

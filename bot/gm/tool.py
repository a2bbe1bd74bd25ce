"""A tool on the GM's panel: a form, and the change that its answers stand for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.storage.battles import Saved
from bot.ui.controls import Option
from bot.ui.forms import Answers, Form
from engine.actions import Action
from engine.model import Battle


@dataclass(frozen=True)
class Tool:
    """The int that `form` and `change` take is the id picked from `subjects`, or 0."""

    label: str
    form: Callable[[Saved, int], Form]
    change: Callable[[Saved, Answers, int], Action | dict[str, Any]]  # an action, or new settings for the table
    offered: Callable[[Battle], object] = lambda battle: True
    subjects: Callable[[Battle], list[Option]] | None = None  # for a form that starts from something's present values
    this_round_only: bool = False

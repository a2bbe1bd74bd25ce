"""Buttons and selects. Each carries only a route and ids, so it works after any restart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle, ComponentType

from bot.words.style import isolate

Json = dict[str, Any]
SELECT_OPTIONS = 25
MENU = "menu"
CUSTOM_ID = re.compile(r"bt:(?P<route>[a-z_]+)(?P<args>(?::[\w-]*)*)(?:#(?P<nonce>\w+))?")


def length(text: str) -> int:
    """Discord counts some limits in UTF-16 units, so all of ours do."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def cut(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def custom_id(route: str, *args: object) -> str:
    return ":".join(["bt", route, *map(str, args)])


def with_nonce(target: str, nonce: str) -> str:
    return f"{target}#{nonce}"


@dataclass(frozen=True)
class Button:
    label: str
    target: str
    style: ButtonStyle = ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False

    def json(self) -> Json:
        look = {"label": cut(isolate(self.label), 80), "style": self.style.value, "disabled": self.disabled}
        emoji = {"emoji": {"name": self.emoji}} if self.emoji else {}
        return {"type": ComponentType.button.value, "custom_id": self.target, **look, **emoji}


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    note: str = ""

    @property
    def suggestion(self) -> str:
        """How autocomplete shows it."""
        return cut(f"{isolate(self.label)} ({self.note})", 100)

    def item(self, *, chosen: bool = False) -> discord.SelectOption:
        label, note = cut(isolate(self.label), 100), cut(isolate(self.note), 100)
        return discord.SelectOption(label=label, value=self.value, description=note or None, default=chosen)


@dataclass(frozen=True)
class Select:
    placeholder: str
    target: str
    options: Sequence[Option]

    def json(self) -> Json:
        look = {"placeholder": cut(isolate(self.placeholder), 150), "disabled": False}
        options = [option.item().to_dict() for option in self.options]
        choice = {"options": options, "min_values": 1, "max_values": 1}
        return {"type": ComponentType.select.value, "custom_id": self.target, **look, **choice}


Row = Sequence[Button | Select]


def button_rows(buttons: Sequence[Button]) -> list[Row]:
    return [buttons[first : first + 5] for first in range(0, len(buttons), 5)]


def menu(prompt: str, number: int, buttons: Sequence[Button]) -> Select:
    """Buttons folded into a select: each option's value is the id that its button would have had."""
    return Select(prompt, custom_id(MENU, number), [Option(button.target, button.label) for button in buttons])


def select_rows(placeholder: str, target: str, options: Sequence[Option]) -> list[Row]:
    """As many selects as the options need. Each id gains a last part, as ids in a message must differ."""
    parts = [options[first : first + SELECT_OPTIONS] for first in range(0, len(options), SELECT_OPTIONS)]
    return [
        [Select(placeholder + f" ({cut(part[0].label, 30)} onwards)" * (len(parts) > 1), f"{target}:{index}", part)]
        for index, part in enumerate(parts)
    ]


def has_route(components: Sequence[Any], route: str) -> bool:
    """Whether a message's rows have a control that leads to this route."""
    controls = [control for row in components for control in getattr(row, "children", ())]
    return any((getattr(control, "custom_id", None) or "").startswith(custom_id(route, "")) for control in controls)


def holder(kind: ComponentType, components: list[Json], **more: object) -> Json:
    return {"type": kind.value, "components": components, **more}


def action_rows(rows: Sequence[Row]) -> list[Json]:
    return [holder(ComponentType.action_row, [control.json() for control in row]) for row in rows if row]


class WrittenView(discord.ui.LayoutView):
    """Components that are already Discord's JSON. Building discord.py's objects for them is an eighth of a press."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._written = components
        # A stopped view is sent but not kept, so nothing piles up and nothing expires: its ids route each press.
        self.stop()

    def to_components(self) -> list[Json]:
        return self._written

    def has_components_v2(self) -> bool:
        return any(each["type"] != ComponentType.action_row.value for each in self._written)

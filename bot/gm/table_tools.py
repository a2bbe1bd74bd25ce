"""Tools for the people at the table and their dice."""

from typing import Any

from bot.gm.tool import SettingsTool, Tool
from bot.history import TableSettings
from bot.ui.controls import Option
from bot.ui.forms import Answers, Choice, Form, People, Text
from bot.ui.options import zone_options
from bot.words.systems import words_of
from engine.actions import CorrectRoll
from engine.model import Battle

_MOST_CO_GMS = 10


def _rolled(battle: Battle) -> list[Option]:
    return zone_options(battle, lambda zone: zone.rolled_in == battle.round)


def _correct_form(battle: Battle, _: int) -> Form:
    words = words_of(battle)
    zone = Choice("zone", "Fight", _rolled(battle), noun="fight rolled this round")
    return Form(
        "Correct a roll", [zone, Text("dice", "The right dice", hint=words.dice_hint, example=words.dice_example)]
    )


def _assign_form(battle: Battle, settings: TableSettings) -> Form:
    zones = Choice("zones", "Fights", zone_options(battle), many=True, noun="zone")
    return Form("Assign fights", [zones, People("player", "Rolled by", hint="Leave empty to let anyone roll")])


def _assign(settings: TableSettings, answers: Answers) -> dict[str, Any]:
    zones = set(map(int, answers.picks("zones")))
    others = {zone: user for zone, user in settings.assigned.items() if zone not in zones}
    return {"assigned": others | {zone: int(user) for zone in zones for user in answers.picks("player")}}


def _co_gms_form(battle: Battle, settings: TableSettings) -> Form:
    hint = "They see every secret, and can do all that you can"
    return Form("Co-GMs", [People("co_gms", "Co-GMs", list(map(str, settings.co_gms)), hint, _MOST_CO_GMS)])


TABLE_TOOLS: dict[str, Tool | SettingsTool] = {
    "correct": Tool(
        "Correct a roll",
        _correct_form,
        lambda battle, answers, _: CorrectRoll(answers.id("zone"), answers.text("dice"), "The GM"),
        _rolled,
        this_round_only=True,
    ),
    "assign": SettingsTool("Assign fights", _assign_form, _assign),
    "co_gms": SettingsTool(
        "Co-GMs",
        _co_gms_form,
        lambda settings, answers: {"co_gms": tuple({*map(int, answers.picks("co_gms"))} - {settings.gm})},
    ),
}

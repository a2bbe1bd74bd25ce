"""Tools for units: orders, reinforcements, edits, targets and strengths."""

import re

from bot.gm.party_tools import side_of
from bot.gm.tool import Tool
from bot.storage.battles import Saved
from bot.ui.controls import Option, length
from bot.ui.forms import LONGEST_TEXT, Answers, Choice, Form, Part, Text, choose
from bot.ui.options import PACE_OPTIONS, fielded_options, unit_options, zone_options
from engine import actions
from engine.errors import RuleError
from engine.model import FRESH_BONUS, SIDES, Battle
from engine.systems import system_of
from engine.text import parse_integer, quote

ORDERS = [
    Option("march", "March to the zone below"),
    Option("hold", "Hold where it is"),
    Option("standing", "Standing orders", "Make for the nearest fight"),
]
_SIDES = [
    Option("allies", "Allies"),
    Option("enemies", "Enemies"),
    Option("secret_allies", "Allies, secret", "Hidden until it first fights"),
    Option("secret_enemies", "Enemies, secret", "Hidden until it first fights"),
]


def commandable(battle: Battle) -> list[Option]:
    """Each column and garrison, by its first unit."""
    leaders = set(battle.columns)
    for zone in battle.zones.values():
        for side in SIDES if zone.status != "fight" else ():
            leaders.update([unit.id for unit in battle.units_in(zone, side) if unit.state == "standing"][:1])
    return unit_options(battle, lambda unit: unit.id in leaders)


def _orders_form(saved: Saved, _: int) -> Form:
    who = Choice("unit", "The column or garrison of", commandable(saved.battle), noun="column or garrison")
    where = Choice("zone", "Destination", zone_options(saved.battle), required=False, noun="zone")
    return Form("Give an order", [who, Choice("order", "Order", ORDERS, ["march"]), where])


def _order(saved: Saved, answers: Answers, _: int) -> actions.Order:
    order = answers.pick("order")
    return actions.Order(answers.id("unit"), answers.id("zone") if order == "march" else None, hold=order == "hold")


def _new_unit_parts(battle: Battle) -> list[Part]:
    parts: list[Part] = [
        Text("name", "Name", example="Duke's cavalry"),
        Choice("side", "Side", _SIDES, ["allies"]),
        Choice("zone", "Zone", zone_options(battle), noun="zone"),
    ]
    if system_of(battle).has_strengths:
        parts.append(Text("strength", "Strength", hint="On the board's scale", example="7"))
    return parts


def _reinforce_form(saved: Saved, _: int) -> Form:
    parts = [*_new_unit_parts(saved.battle), Text("rounds", "Rounds until it arrives", "0", "0 is now")]
    if system_of(saved.battle).joining_gives_bonus:
        parts.append(Text("bonus", "Bonus", str(FRESH_BONUS), "What it adds to the fight that it joins: 0 to 5"))
    return Form("Reinforcements", parts)


def _add_form(saved: Saved, _: int) -> Form:
    size = Text("size", "Head count", hint="To tell casualties in people", required=False)
    return Form("Place a unit, with no bonus", [*_new_unit_parts(saved.battle), size])


def _add(saved: Saved, answers: Answers, _: int) -> actions.AddUnit:
    secret, _mark, side = answers.pick("side").rpartition("_")
    return actions.AddUnit(
        answers.text("name"),
        side_of(side),
        answers.id("zone"),
        in_rounds=answers.number("rounds"),
        bonus=answers.whole("bonus", FRESH_BONUS),
        strength=answers.number("strength"),
        size=answers.number("size"),
        secret=bool(secret),
    )


def _edit_form(saved: Saved, unit_id: int) -> Form:
    """Boxes start empty, so that a form left open through a round cannot put old values back."""
    battle, unit = saved.battle, saved.battle.units[unit_id]

    def change(key: str, label: str, now: object) -> Text:
        return Text(key, label, hint=f"Now {now}. Leave empty to keep it.", required=False)

    here = f"Now {battle.whereabouts(unit).name}"
    parts: list[Part] = [
        Text("name", "Name", unit.name),
        Choice("zone", "Move it to", zone_options(battle), hint=here, required=False, noun="zone"),
        change("size", "Head count (0 for none)", unit.size or "none"),
    ]
    if system_of(battle).has_strengths:
        parts.append(change("strength", "Full strength", unit.full_strength))
    if unit.arrives is not None:
        parts.append(change("arrives", "Round of arrival", unit.arrives))
    elif system_of(battle).has_strengths:
        parts.append(change("hp", "Hit points", unit.hp))
    return Form("Edit a unit", parts)


def _edit(saved: Saved, answers: Answers, unit_id: int) -> actions.EditUnit:
    size, strength, hp, arrives = map(answers.number, ("size", "strength", "hp", "arrives"))
    return actions.EditUnit(unit_id, answers.text("name"), answers.maybe_id("zone"), size, strength, hp, arrives)


def _remove_form(saved: Saved, _: int) -> Form:
    return Form("Remove a unit", [Choice("unit", "Unit", unit_options(saved.battle), noun="unit")])


def _target_form(saved: Saved, _: int) -> Form:
    units = fielded_options(saved.battle)
    target = Choice("target", "Strikes", units, hint="Leave empty for the usual target", required=False, noun="unit")
    return Form("Name a target", [Choice("unit", "Unit", units, noun="unit"), target])


def _commanders_form(saved: Saved, _: int) -> Form:
    effects = [Option("morale", "+1 on its next morale roll"), Option("both", "+1 on its next morale and clash rolls")]
    effect = Choice("commanders", "A rallied unit gets", effects, [saved.battle.commanders])
    return Form("Commanders", [effect, Text("rally_dc", "A rally needs", str(saved.battle.rally_dc), "d20 + bonuses")])


def _commanders(saved: Saved, answers: Answers, _: int) -> actions.SetCommanders:
    return actions.SetCommanders(
        "both" if answers.pick("commanders") == "both" else "morale", answers.whole("rally_dc")
    )


def _strengths_form(saved: Saved, _: int) -> Form:
    lines = "\n".join(f"{unit.name}: " for unit in saved.battle.units.values() if not unit.beaten)
    hint = "A number after each: out of 10, or a head count"
    strengths = Text("strengths", "Strengths", lines if length(lines) <= LONGEST_TEXT else "", hint, long=True)
    others = Text("others", "Strength of any unit left blank", required=False)
    return Form("Switch to the strength rules", [strengths, others, Choice("pace", "Pace", PACE_OPTIONS, ["5"])])


def _strengths(saved: Saved, answers: Answers, _: int) -> actions.UseStrength:
    units = unit_options(saved.battle, lambda unit: not unit.beaten)
    others = answers.number("others")
    given = {} if others is None else {int(option.value): others for option in units}
    for number, line in enumerate(answers.text("strengths").splitlines(), 1):
        if line.strip() and not line.strip().endswith(":"):
            match = re.fullmatch(r"(.*?\S)[\s:]+([^\s:]+)", line.strip())
            if not match:
                raise RuleError(f"Line {number}: put a number after the name, as in {quote(line.strip() + ': 7')}.")
            given[int(choose(match[1], units, "unit"))] = parse_integer(match[2], f"Line {number}: a strength")
    return actions.UseStrength(tuple(given.items()), answers.id("pace"))


UNIT_TOOLS = {
    "orders": Tool("Orders", _orders_form, _order, commandable),
    "reinforce": Tool("Reinforce", _reinforce_form, _add),
    "add_unit": Tool("Add unit", _add_form, _add),
    "edit_unit": Tool("Edit unit", _edit_form, _edit, lambda battle: battle.units, unit_options),
    "remove_unit": Tool(
        "Remove unit",
        _remove_form,
        lambda saved, answers, _: actions.RemoveUnit(answers.id("unit")),
        lambda battle: battle.units,
    ),
    "target": Tool(
        "Targets",
        _target_form,
        lambda saved, answers, _: actions.SetTarget(answers.id("unit"), answers.maybe_id("target")),
        lambda battle: (
            system_of(battle).allows(actions.SetTarget) and any(unit.on_the_field for unit in battle.units.values())
        ),
    ),
    "commanders": Tool(
        "Commanders", _commanders_form, _commanders, lambda battle: system_of(battle).allows(actions.SetCommanders)
    ),
    "strengths": Tool(
        "Give strengths", _strengths_form, _strengths, lambda battle: system_of(battle).allows(actions.UseStrength)
    ),
}

"""Validate plain data as a scenario, and word the first mistake with its line."""

from collections.abc import Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.errors import RuleError
from engine.scenario import model
from engine.scenario.model import MistakeAt, Path, Scenario, Spec
from engine.text import nearest, quote

# What stands under each run of keys: its name, its model and an example.
_SPECS: dict[tuple[str, ...], tuple[str, type[Spec], str]] = {
    (): ("scenario", Scenario, "name: …"),
    ("goal",): ("goal", model.GoalSpec, "goal: {hold: Keep}"),
    ("zones",): ("zone", model.ZoneSpec, "name: …"),
    ("zones", "allies"): ("unit", model.UnitSpec, "name: …"),
    ("zones", "enemies"): ("unit", model.UnitSpec, "name: …"),
    ("zones", "modifiers"): ("modifier", model.ModifierSpec, "name: …"),
    ("reinforcements",): ("reinforcement", model.ReinforcementSpec, "name: …"),
    ("twists",): ("twist", model.TwistSpec, "when: {round: 3}"),
    ("twists", "when"): ("twist's “when”", model.WhenSpec, "when: {lost: Gate}"),
    ("twists", "reinforcements"): ("twist's reinforcement", model.ArrivalSpec, "name: …"),
    ("twists", "modifiers"): ("modifier", model.TwistModifierSpec, "name: …"),
}


def validate(data: object, lines: Mapping[Path, int]) -> Scenario:
    try:
        return Scenario.model_validate(data)
    except MistakeAt as mistake:
        message, path = str(mistake), mistake.path
    except ValidationError as error:
        # A misspelt key also makes the right one missing, and is the better thing to report.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        message, path = _explain(first), first["loc"]
    raise RuleError(line_of(path, lines) + message)


def line_of(path: Path, lines: Mapping[Path, int]) -> str:
    """“Line 3: ”, to start a message about that part of a scenario."""
    found: Path = ()
    for part in path:
        # A single value may stand for a list of one, so an index need not be in the file.
        if (*found, part) in lines:
            found = (*found, part)
    return f"Line {lines[found]}: " if found else ""


def _explain(error: ErrorDetails) -> str:
    keys = tuple(part for part in error["loc"] if isinstance(part, str))
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "extra_forbidden":
            return _unknown_key(keys[-1], keys[:-1])
        case "missing":
            return f"This {_SPECS[keys[:-1]][0]} needs “{keys[-1]}”. Add it."
        case "model_type":
            what, _, example = _SPECS[keys]
            return f"A {what} is written as keys and values, such as “{example}”."
    return f"{quote(keys[-1])}: {error['msg']}."


def _unknown_key(key: str, within: tuple[str, ...]) -> str:
    what, spec, _ = _SPECS[within]
    if key == "round" and spec is model.ArrivalSpec:
        advice = "It enters when the twist happens, so remove this."
    else:
        advice = f"The nearest valid key is “{nearest(key, spec.model_fields, cutoff=0)}”."
    return f"{quote(key)} is not a key of a {what}. {advice}"

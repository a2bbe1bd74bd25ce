"""Validate plain data as a scenario, and word the first mistake with its line."""

from collections.abc import Mapping

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.errors import RuleError
from engine.scenario.model import MistakeAt, ModifierSpec, Path, ReinforcementSpec, Scenario, Spec, UnitSpec, ZoneSpec
from engine.text import nearest, quote

_SPECS: dict[str, tuple[str, type[Spec]]] = {
    "": ("scenario", Scenario),
    "zones": ("zone", ZoneSpec),
    "allies": ("unit", UnitSpec),
    "enemies": ("unit", UnitSpec),
    "modifiers": ("modifier", ModifierSpec),
    "reinforcements": ("reinforcement", ReinforcementSpec),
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
    raise RuleError(_line_of(path, lines) + message)


def _line_of(path: Path, lines: Mapping[Path, int]) -> str:
    found: Path = ()
    for part in path:
        # A single value may stand for a list of one, so an index need not be in the file.
        if (*found, part) in lines:
            found = (*found, part)
    return f"Line {lines[found]}: " if found else ""


def _explain(error: ErrorDetails) -> str:
    keys = ["", *(part for part in error["loc"] if isinstance(part, str))]
    match error["type"]:
        case "value_error":
            return str(error["ctx"]["error"])
        case "extra_forbidden":
            what, spec = _SPECS[keys[-2]]
            closest = nearest(keys[-1], spec.model_fields, cutoff=0)
            return f"{quote(keys[-1])} is not a key of a {what}. The nearest valid key is “{closest}”."
        case "missing":
            return f"This {_SPECS[keys[-2]][0]} needs “{keys[-1]}”. Add it."
        case "model_type":
            return f"A {_SPECS[keys[-1]][0]} is written as keys and values, such as “name: …”."
    return f"{quote(keys[-1])}: {error['msg']}."

"""Validate plain data as a scenario, and word the first mistake with its line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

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
KEYS = {key for _, spec, _ in _SPECS.values() for key in spec.model_fields}
# Words that people reach for, after the keys that they may mean. Those that the place allows are offered.
_MEANT = {
    "allies enemies": "defenders defender attackers attacker units forces troops garrison",
    "allies": "ally allied friendly friendlies friends us",
    "enemies": "enemy foes foe hostiles monsters opponents them",
    "size strength": "count number amount quantity qty men troops headcount head_count",
    "strength": "str power hp",
    "party": "pcs players heroes",
    "name": "title unit",
    "zones name": "zone location locations areas places fights",
    "zone": "at where location to target",
    "side": "team faction for",
    "adjacent": "links link neighbours neighbors connects connections next_to exits",
    "matchup value": "modifier mod bonus penalty advantage odds",
    "worth": "value points vp",
    "secret": "hidden",
    "round": "turn arrives arrival when",
    "rounds": "duration lasts turns",
    "until_won": "until",
    "rules": "system",
    "ends_after": "rounds deadline time_limit max_rounds",
    "goal": "objective objectives victory",
    "reinforcements": "waves reserves units",
    "twists": "events triggers",
    "say": "text message narration description",
    "when": "if trigger round",
    "lost": "falls",
    "falls_back_to": "retreat retreat_to fallback refuge",
    "held_by": "holder owner",
}
_REMARKS = ("note", "notes", "description", "desc", "comment", "comments", "summary", "flavour", "flavor", "gm_notes")


def validate(data: object, lines: Mapping[Path, int]) -> Scenario:
    with worded_with(lines):
        return Scenario.model_validate(data)


@contextmanager
def worded_with(lines: Mapping[Path, int]) -> Iterator[None]:
    """Turn a mistake in a scenario into a refusal that names its line."""
    try:
        yield
    except MistakeAt as mistake:
        raise RuleError(line_of(mistake.path, lines) + str(mistake)) from None
    except ValidationError as error:
        # A misspelt key also makes the right one missing, and is the better thing to report.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise RuleError(line_of(first["loc"], lines) + _explain(first)) from None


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
    options = (each for keys, words in _MEANT.items() if key in words.split() for each in keys.split())
    meant = [quote(each) for each in options if each in spec.model_fields]
    if key == "round" and spec is model.ArrivalSpec:
        advice = "It enters when the twist happens, so remove this."
    elif meant:
        advice = f"Did you mean {' or '.join(meant)}?"
    elif key in _REMARKS:
        advice = "To keep a remark in the file, start it with “#”. For words to the table, use a twist's “say”."
    else:
        advice = f"The nearest valid key is “{nearest(key, spec.model_fields, cutoff=0)}”."
    return f"{quote(key)} is not a key of a {what}. {advice}"

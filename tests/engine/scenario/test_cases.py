"""Inputs as GMs type them. `means` is what the scenario must contain, with lists in full.

`plain` allows no note. `ask` needs a note or a refusal, unless the text is read as its `means`. `says` is part of a
note or a refusal. All the inputs are model-written.
"""

import json

import pytest

from engine import RuleError
from engine.scenario.files import read_scenario
from engine.scenario.form import FormText, read_form, write_lines
from engine.scenario.understanding import as_json, understand
from tests.engine.support import CASES

FORMS = [json.loads(line) for file in sorted(CASES.glob("form*.jsonl")) for line in file.read_bytes().splitlines()]


def contains(found, wanted):
    if isinstance(wanted, dict):
        return all(contains(found.get(key), value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return found is not None and len(found) == len(wanted) and all(map(contains, found, wanted))
    return found == wanted


@pytest.mark.parametrize("case", FORMS, ids=lambda case: case["text"][-40:])
def test_a_text_is_read_as_meant_or_asked_about(case):
    try:
        scenario, notes = read_form(FormText(case["text"], rules=case["rules"]), lambda count: 0)
    except RuleError as refusal:
        if not case.get("ask"):
            raise
        scenario, notes = None, [str(refusal)]
    assert case.get("says", "") in " ".join(notes)
    assert "Line " in " ".join(notes) or scenario
    if scenario:
        found = as_json(scenario, notes)["scenario"]
        meant = "means" in case and contains(found, case["means"])
        assert meant or (case.get("ask") and notes), (write_lines(scenario), notes)
        assert not (case.get("plain") and notes), notes
        assert read_scenario(json.dumps(found)) == scenario
        assert understand(write_lines(scenario))[0] == scenario

import json

import pytest

from engine.dice import ListedDice
from engine.outline import outline_from_start
from engine.result import result
from engine.scenario.files import read_scenario, write_scenario
from tests.engine.support import CASES

BATTLES = [
    json.loads(line) for name in ("battles.jsonl", "sieges.jsonl") for line in (CASES / name).read_text().splitlines()
]


def assert_holds(found, expected):
    assert (found["winner"], found["rounds"]) == (expected["winner"], expected["rounds"])
    for part in ("zones", "units"):
        assert found[part].keys() == expected[part].keys()
        for name, values in expected[part].items():
            # The cases leave out the degree of an undecided fight, which is null.
            given = {key: value for key, value in found[part][name].items() if key != "degree" or value}
            assert given == pytest.approx(values), name


@pytest.mark.parametrize(
    "case", BATTLES, ids=lambda case: f"{case['scenario'].get('rules', 'tide')} {case['scenario']['name']}"
)
def test_a_case_gives_its_result(case):
    scenario = read_scenario(json.dumps(case["scenario"]))
    assert_holds(result(outline_from_start(scenario, ListedDice(case["dice"])).battle), case["result"])
    assert read_scenario(write_scenario(scenario)) == scenario

"""The pins are what a release did, recorded by running it. Later code may add to them, and may take nothing away."""

import json
from pathlib import Path

from pydantic_core import to_jsonable_python

PINS = Path(__file__).parent / "pins"
SCENARIOS = Path(__file__).parent / "scenarios"
FIXTURES = Path(__file__).parent.parent / "fixtures"


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def pinned(name):
    return read_json(PINS / f"{name}.json")


def plain(value):
    """As JSON would give it back."""
    return to_jsonable_python(value)


def without_additions(now, then):
    """`now` without the keys that `then` lacks, at every depth."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: without_additions(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_additions(*pair) for pair in zip(now, then, strict=True)]
    return now


def assert_still(now, then, where=""):
    assert without_additions(plain(now), then) == then, where

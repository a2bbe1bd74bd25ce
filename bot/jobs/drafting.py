"""Reading what a GM typed or uploaded."""

from dataclasses import replace
from random import SystemRandom

from bot.history import Draft
from bot.jobs.foresight import odds_by_zone
from engine.errors import RuleError
from engine.model import Battle
from engine.odds import Odds
from engine.scenario.files import read_scenario, write_scenario
from engine.scenario.form import read_form
from engine.start import deploy


def from_file(content: bytes | str) -> Draft:
    scenario = read_scenario(content)
    return Draft(scenario.name, scenario=write_scenario(scenario))


def understood(draft: Draft) -> Draft:
    """The draft with its typed text read, or with the mistake in it."""
    try:
        if draft.form:
            scenario, notes = read_form(draft.form, SystemRandom().randrange)
        else:
            scenario, notes = read_scenario(draft.typed_yaml or ""), []
    except RuleError as mistake:
        return replace(draft, scenario=None, mistake=str(mistake), notes=())
    return replace(draft, name=scenario.name, scenario=write_scenario(scenario), mistake=None, notes=tuple(notes))


def preview(scenario: str) -> tuple[Battle, dict[int, Odds]]:
    battle = deploy(read_scenario(scenario))
    return battle, odds_by_zone(battle)

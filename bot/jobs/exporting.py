"""Scenarios as files that can be uploaded as they are, and the chart for the GM's report."""

from bot.history import Draft
from bot.jobs.drafting import UNNAMED, with_scenario
from bot.jobs.hindsight import chance_chart
from bot.jobs.upload import Upload
from bot.storage.codec import PackedStep, standing_events
from engine.events import DeedDone
from engine.model import Battle
from engine.scenario.cautions import cautions
from engine.scenario.files import looks_like_yaml, read_scenario, write_scenario
from engine.scenario.form import write_as_typed, write_lines
from engine.scenario.from_battle import PLACEHOLDER_ALLY, PLACEHOLDER_ENEMY, field_as_it_stands, survivors
from engine.scenario.model import Scenario


def scenario_files(text: str, name: str = "scenario") -> list[Upload]:
    return [Upload(f"{name}.txt", write_lines(read_scenario(text)).encode()), Upload(f"{name}.yaml", text.encode())]


def battle_files(battle: Battle, what: str) -> tuple[list[Upload], list[str]]:
    """`what` is field or survivors. Notes come with the files."""
    scenario = field_as_it_stands(battle) if what == "field" else survivors(battle)
    return scenario_files(write_scenario(scenario), what), _placeholders(scenario)


def draft_files(draft: Draft) -> list[Upload]:
    """All that a draft holds: what was typed, and the last scenario that could be read."""
    text = draft.scenario or draft.last_good
    files = scenario_files(text) if text else []
    if draft.form and not looks_like_yaml(draft.form.zones):
        typed = write_as_typed(draft.form)
    else:
        typed = draft.form.zones if draft.form else draft.typed_yaml or ""
    # What was typed says all that the lines would, unless it has a mistake.
    return [Upload("draft.txt", typed.encode()), *files[bool(draft.scenario) :]] if typed else files


def survivors_draft(battle: Battle) -> Draft:
    scenario = survivors(battle)
    advice = "The survivors stand in one zone. Press Edit to spread them over the next field."
    return with_scenario(Draft(UNNAMED), scenario, [advice, *_placeholders(scenario), *cautions(scenario)])


def _placeholders(scenario: Scenario) -> list[str]:
    names = [unit.name for _, unit in scenario.placed_units() if unit.name in (PLACEHOLDER_ALLY, PLACEHOLDER_ENEMY)]
    return [f"A battle needs a fight, so “{name}” stands in. Put your own unit in its place." for name in names]


def round_openings(packed: list[PackedStep]) -> list[int]:
    """The revision that opened each round, of those that stand."""
    steps = {step.revision: step for step in packed}
    openings: dict[int, int] = {}
    revision: int | None = packed[-1].effective
    while revision is not None:
        openings[steps[revision].round] = revision
        revision = steps[revision].parent
    return sorted(openings.values())


def chances_picture(battles: list[Battle], packed: list[PackedStep]) -> Upload | None:
    return chance_chart(battles, [event for event in standing_events(packed) if isinstance(event, DeedDone)])

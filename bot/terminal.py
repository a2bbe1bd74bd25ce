"""`simulate`, `forecast` and `map`: the engine without Discord."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import as_completed
from contextlib import contextmanager
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, TypeVar

from bot.words.foresight import forecast_page
from bot.words.style import PLAIN
from bot.words.summaries import result_page, summary_page
from bot.workers import spawn_pool
from engine import Battle, RuleError, apply, limits
from engine.actions import NextRound
from engine.dice import Dice, RandomDice
from engine.forecast import Batch, Tally, forecast_json, plan, run_batch, summarise
from engine.outline import without_party
from engine.result import result
from engine.scenario.files import read_dice, read_scenario
from engine.start import deploy, start
from engine.view import View, players_view

T = TypeVar("T")
_BATCHES_A_PROCESS = 4  # fewer are done sooner than a process starts


def _read(path: Path, reader: Callable[[bytes], T]) -> T:
    try:
        with path.open("rb") as file:
            return reader(file.read(limits.FILE_BYTES + 1))
    except RuleError as error:
        raise RuleError(f"{path}: {error}") from None


def _print_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=2))


def simulate(file: Path, seed: int | None, dice_file: Path | None, *, as_json: bool) -> None:
    scenario = _read(file, read_scenario)
    dice: Dice = _read(dice_file, read_dice) if dice_file else RandomDice(Random(seed))
    battle, events = start(scenario, dice)
    battle = without_party(battle)
    pages = []
    while not battle.over:
        battle, happened = apply(battle, NextRound(), dice)
        events += happened
        if not as_json:
            pages.append(summary_page(View(battle, [each for each in events if each.round < battle.round]), PLAIN))
        events = [each for each in events if each.round == battle.round]
    if as_json:
        _print_json(result(battle))
    else:
        print("\n".join(page.as_text() for page in [*pages, result_page(View(battle, []), PLAIN)]), end="")


def forecast(file: Path, runs: int, seed: int | None, *, as_json: bool) -> None:
    scenario = _read(file, read_scenario)
    seed = SystemRandom().randrange(10**9) if seed is None else seed
    battle, _ = start(scenario, RandomDice(Random(seed)))
    without_party(battle)  # refuses a quick battle before any worker starts
    batches, tally = plan(battle, runs, seed), Tally()
    with _progress(len(batches)) as advance:
        for part in _tallies(battle, batches):
            tally.add(part)
            advance()
    found = summarise(battle, tally)
    if as_json:
        _print_json(forecast_json(found, deploy(scenario)) | {"seed": seed})
    else:
        print(f"{forecast_page(found, PLAIN).as_text()}Seed: {seed}")


def _tallies(battle: Battle, batches: list[Batch]) -> Iterator[Tally]:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(cores, 8, len(batches) // _BATCHES_A_PROCESS)
    if processes < 2:
        yield from (run_batch(battle, batch) for batch in batches)
        return
    pool = spawn_pool(processes)
    try:
        yield from (done.result() for done in as_completed([pool.submit(run_batch, battle, each) for each in batches]))
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Playing battles", total=total)
        yield lambda: progress.advance(task)


def draw(file: Path, output: Path) -> None:
    from bot.pictures.map import draw_map

    if output.suffix.lower() != ".png":
        raise RuleError(f"The map is a PNG. Give -o a name that ends in .png, not {output}.")
    battle, _ = start(_read(file, read_scenario), RandomDice(Random()))
    output.write_bytes(draw_map(players_view(battle)))

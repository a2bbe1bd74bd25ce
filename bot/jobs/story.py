"""Work on a battle's whole log."""

from bot.storage.codec import PackedStep, standing_events, unpack_steps
from bot.words.log import log_lines, log_pages, spread_page
from bot.words.page import Page
from bot.words.report import report
from bot.words.style import DISCORD, PLAIN
from engine.events import RollEvent, without_corrected
from engine.model import Battle
from engine.view import View, players_events, players_view


def result_view(battle: Battle, packed: list[PackedStep]) -> View:
    events = without_corrected(standing_events(packed))
    return players_view(battle, (event for event in events if not isinstance(event, RollEvent)))


def report_text(battle: Battle, packed: list[PackedStep]) -> str:
    return report(players_view(battle, standing_events(packed)))


def log_page(packed: list[PackedStep], number: int) -> tuple[list[str], int, int]:
    """A page's lines, its number and the number of pages. Page 0 is the last."""
    pages = log_pages(unpack_steps(packed), DISCORD)
    number = min(number or len(pages), len(pages))
    return pages[number - 1], number, len(pages)


def log_text(packed: list[PackedStep]) -> str:
    return "".join(f"Round {number}: {line}\n" for number, line in log_lines(unpack_steps(packed), PLAIN))


def spread(packed: list[PackedStep]) -> Page:
    return spread_page(players_events(standing_events(packed)))

"""The report for a campaign wiki, and the GM's comparison with what was foreseen."""

from itertools import groupby

from bot.words.board import tally, verdict
from bot.words.events import tell_all
from bot.words.field import outcome, standings, unit_fate, zone_state
from bot.words.foresight import chances_text
from bot.words.odds import margin_text, percent
from bot.words.page import Page
from bot.words.style import MARKDOWN, Style, count
from bot.words.summaries import party_story, rounds_fought
from engine import events as ev
from engine.forecast import Forecast
from engine.model import Battle, Zone
from engine.result import winner
from engine.view import View


def report(view: View) -> str:
    """Markdown, from the players' view of every event that stands."""
    battle, events, text = view.battle, ev.without_corrected(view.events), MARKDOWN.text
    state = f"{verdict(battle)}." if winner(battle) else "The battle is still being fought."
    blocks = [f"# {text(battle.name)}", f"**{state}** {count(rounds_fought(battle), 'round')}. {tally(battle)}"]

    blocks += ["## The field", "| Zone | Worth | Outcome |\n|---|---|---|"]
    for zone in battle.zones.values():
        fate = outcome(battle, zone) if zone.status == "decided" else zone_state(battle, zone)
        blocks[-1] += f"\n| {text(zone.name)} | {zone.worth} | {fate} |"

    blocks.append("## The course of the battle")
    for number, happened in groupby(events, key=lambda event: event.round):
        if lines := [line for event in happened for line in _course(event, battle)]:
            blocks += [f"### Round {number}", _bullets(lines)]

    blocks += ["## The cost", "| Unit | Side | Fate |\n|---|---|---|"]
    for unit in battle.units.values():
        if unit.id > 0:
            blocks[-1] += f"\n| {text(unit.name)} | {unit.side} | {unit_fate(battle, unit)} |"

    if story := party_story(events, MARKDOWN):
        blocks += ["## The party's deeds and rescues", _bullets(story)]
    return "\n\n".join(blocks) + "\n"


def _course(event: ev.Event, battle: Battle) -> list[str]:
    if isinstance(event, ev.RoundEnded):
        return standings(event, battle, MARKDOWN)
    if isinstance(event, ev.UnitsRolled) and not event.blows:
        results = ", ".join(f"{MARKDOWN.text(roll.unit.name)}: {roll.band}" for roll in event.rolls)
        return [f"At {MARKDOWN.text(event.zone.name)}, {results}."]
    return [] if isinstance(event, ev.RollEvent) else tell_all([event], MARKDOWN)


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def comparison_page(battle: Battle, forecast: Forecast, outline: Battle | None, style: Style) -> Page:
    """`outline` is the outline's battle at its end."""
    page = Page(
        "What the party changed", headline="The attached report is safe to share. This comparison is not in it."
    )
    page.lead = [f"The opening forecast, without the party: {chances_text(forecast).lower()}."]
    if outline:
        page.lead.append(f"The outline: {verdict(outline).lower()}.")
    page.lead.append(style.bold(f"At the table: {verdict(battle).lower() if winner(battle) else 'not over yet'}."))
    lines = []
    for fight in sorted(forecast.fights, key=lambda each: each.zone.id):
        if zone := battle.zones.get(fight.zone.id):
            foreseen = f", outline: {_holder(outline.zones[zone.id])}" if outline else ""
            lines.append(
                f"{style.name(zone.name)}: {_holder(zone)} (forecast: allies {percent(fight.allies)}{foreseen})"
            )
    page.add("Zone by zone", lines)
    page.footer = f"Sampled from {count(forecast.tally.runs, 'battle')}, {margin_text(forecast.tally.runs)}."
    return page


def _holder(zone: Zone) -> str:
    return (zone.winner or "nobody") if zone.status == "decided" else "undecided"

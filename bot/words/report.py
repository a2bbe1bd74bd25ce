"""The report for a campaign wiki, and the GM's comparison with what was foreseen."""

from itertools import groupby

from bot.words.events import tell_all
from bot.words.field import standings, unit_fate, zone_fate
from bot.words.foresight import chances_text
from bot.words.goal import goal_line, result_lines, tally, verdict
from bot.words.odds import margin_text, percent
from bot.words.page import Page
from bot.words.style import MARKDOWN, Style, count
from bot.words.summaries import enemy_feats, party_story
from engine import events as ev
from engine.forecast import Forecast
from engine.goal import rounds_fought
from engine.model import Battle, Zone
from engine.result import winner
from engine.view import View


def report(view: View) -> str:
    """Markdown, from the players' view of every event that stands."""
    battle, events, text = view.battle, ev.without_corrected(view.events), MARKDOWN.text
    blocks = [f"# {text(battle.name)}"]
    if winner(battle):
        blocks += [f"**{verdict(battle)}.**", _bullets(result_lines(battle, MARKDOWN))]
    else:
        blocks += [f"**The battle is still being fought.** {goal_line(battle, MARKDOWN)}.", tally(battle)]

    blocks += ["## The field", "| Zone | Worth | Outcome |\n|---|---|---|"]
    for zone in battle.zones.values():
        blocks[-1] += f"\n| {text(zone.name)} | {zone.worth} | {zone_fate(battle, zone)} |"

    blocks.append("## The course of the battle")
    # What happens once the last round is over belongs to that round.
    last = max(1, rounds_fought(battle)) if winner(battle) else battle.round
    for number, happened in groupby(events, key=lambda event: min(event.round, last)):
        if lines := [line for event in happened for line in _course(event, battle)]:
            blocks += [f"### Round {number}", _bullets(lines)]

    blocks += ["## The cost", "| Unit | Side | Fate |\n|---|---|---|"]
    for unit in battle.units.values():
        if unit.id > 0:
            blocks[-1] += f"\n| {text(unit.name)} | {unit.side} | {unit_fate(battle, unit)} |"

    if story := party_story(battle, events, MARKDOWN):
        blocks += ["## The party's deeds and rescues", _bullets(story)]
    if feats := enemy_feats(battle, events, MARKDOWN):
        blocks += ["## Feats of the enemy", _bullets(feats)]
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
    return "undecided" if zone.status == "fight" else zone.counts_for or "nobody"

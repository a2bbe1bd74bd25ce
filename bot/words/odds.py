"""Odds in words, and the setup preview. All of it is for the GM alone."""

from collections.abc import Mapping

from bot.words.field import coming_lines, zone_heading, zone_lines
from bot.words.goal import goal_text
from bot.words.page import Page
from bot.words.style import Style, count
from bot.words.systems import words_of
from bot.words.twists import twist_lines
from engine.fights import mode
from engine.forecast import margin
from engine.model import Battle, Zone
from engine.odds import Odds

FOREGONE = 0.95
VERY_LONG = 10  # rounds: longer than nearly any fight at the table


def percent(chance: float, *, exact: bool = False) -> str:
    """0% and 100% are kept for what is certain, which a sample never is."""
    if exact and chance in (0, 1):
        return f"{chance:.0%}"
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def margin_text(runs: int) -> str:
    points = 100 * margin(runs)
    return f"±{points:.1f} points" if points < 3 else f"±{points:.0f} points"


def sample_note(odds: Odds) -> str:
    return "" if odds.runs is None else f" (sampled, {margin_text(odds.runs)})"


def allied_chance(odds: Odds) -> str:
    return percent(odds.chance("allies"), exact=odds.runs is None)


def odds_text(odds: Odds) -> str:
    return f"allies win {allied_chance(odds)}, in about {count(round(odds.rounds), 'round')}{sample_note(odds)}"


def deed_odds(zone: str, before: Odds, after: Odds, style: Style) -> str:
    change = f"{allied_chance(before)} → {style.bold(allied_chance(after))}"
    note = sample_note(before) or sample_note(after)
    return f"The allies' chance at {style.text(zone)}, by the dice alone: {change}{note}"


def _odds_lines(battle: Battle, zone: Zone, odds: Odds) -> list[str]:
    if not zone.allies or not zone.enemies:
        return ["📊 Without the party, the enemies take it unopposed."]
    at_table = mode(battle, zone) == "table"
    lines = [f"📊 {'Without the party' if at_table else 'On its own'}, {odds_text(odds)}"]
    if max(odds.chance("allies"), odds.chance("enemies")) >= FOREGONE:
        lines.append("⚠️ Foregone, unless someone steps in")
    if odds.rounds > VERY_LONG:
        lines.append(": ".join(filter(None, ["⚠️ Very long", words_of(battle).how_to_shorten])))
    return lines


def preview_page(battle: Battle, odds: Mapping[int, Odds], notes: list[str], style: Style) -> Page:
    rules = ", ".join(filter(None, [f"{style.bold(battle.rules)} rules", words_of(battle).pace(battle)]))
    page = Page(f"{style.text(battle.name)} · preview", headline="This is how I read it.")
    page.lead = [f"{rules} · {count(len(battle.fights()), 'fight')}"]
    deadline = f", in {count(battle.ends_after, 'round')}" if battle.ends_after else ""
    page.lead.append(f"🎯 {goal_text(battle, style)}{deadline}")
    page.lead += [f"💡 {style.text(note)}" for note in notes]
    for number, zone in enumerate(battle.zones.values(), 1):
        lines = zone_lines(battle, zone, style, with_score=bool(zone.allied_points or zone.enemy_points))
        chances = _odds_lines(battle, zone, odds[zone.id]) if zone.id in odds else []
        if zone.links:
            lines.append(f"Next to {style.names(battle.zones[key].name for key in zone.links)}")
        elif len(battle.zones) > 1:
            lines.append("⚠️ Linked to no other zone")
        heading = zone_heading(number, zone, style)
        page.add(heading, lines + chances, " ".join([style.bold(heading), *chances]))
    page.add("Still to come", coming_lines(battle, style))
    page.add("Twists", twist_lines(battle, style))
    page.footer = "Saved as a draft: /battle setup brings it back."
    page.footer += " 🔒 is hidden from the players." * ("🔒" in page.as_text())
    return page

"""The battle's result: the goal first, then its cost, the party's part, and every zone and unit."""

from bot.words.events import tell, tell_all
from bot.words.field import unit_fate, zone_fate, zone_heading
from bot.words.goal import result_lines, verdict
from bot.words.page import Page
from bot.words.phrases import endings as text
from bot.words.phrases import say
from bot.words.signs import MARK
from bot.words.story.scene import helps_the_allies
from bot.words.style import Style
from bot.words.systems import words_of
from engine import events as ev
from engine.model import SIDES, Battle, Unit, Zone
from engine.view import View


def result_page(view: View, style: Style) -> Page:
    """`view` holds every event that stands."""
    battle, events = view.battle, ev.without_corrected(view.events)
    fields = {"battle": style.text(battle.name), "verdict": verdict(battle)}
    page = Page(say(text.TITLE, style, **fields), headline=say(text.HEADLINE, style, **fields))
    page.lead = ending_lines(battle, events, style)
    page.add(text.DEEDS, party_story(battle, events, style))
    page.add(text.FEATS, enemy_feats(battle, events, style))
    zones = [(number, zone) for number, zone in enumerate(battle.zones.values(), 1) if zone.fought_over or zone.held_by]
    page.add(text.FIELD, [f"{style.bold(zone_heading(n, z, style))}: {fate_of_zone(battle, z)}" for n, z in zones])
    for side in SIDES:
        units = [unit for unit in battle.units.values() if unit.side == side and unit.id > 0]
        fates = [f"{style.text(unit.name)}: {fate_of_unit(battle, unit)}" for unit in units]
        page.add(say(text.ARMY, style, mark=MARK[side], side=side), fates, say(text.ARMY_IN_THE_FILE, style, side=side))
    return page


def ending_lines(battle: Battle, events: list[ev.Event], style: Style) -> list[str]:
    lines = result_lines(battle, style)
    if not battle.goal and any(zone.counts_for is None for zone in battle.fights()):
        lines.append(text.OPEN_FIGHTS)
    return lines + last_words(events, style)


def last_words(events: list[ev.Event], style: Style) -> list[str]:
    return tell_all((event for event in events if isinstance(event, ev.TwistHappened) and event.closing), style)


def fate_of_zone(battle: Battle, zone: Zone) -> str:
    """An open fight with no numbers to show is just undecided, as in the record."""
    if zone.status != "fight" or any(map(str.isdigit, words_of(battle).standing(battle, zone))):
        return zone_fate(battle, zone)
    return text.UNDECIDED_BUT_HELD.format(side=zone.counts_for) if zone.counts_for else text.UNDECIDED


def fate_of_unit(battle: Battle, unit: Unit) -> str:
    return text.NEVER_ARRIVED if unit.arrives is not None and battle.over else unit_fate(battle, unit)


def party_story(battle: Battle, events: list[ev.Event], style: Style) -> list[str]:
    """The party's deeds, rallies, victories and rescues."""

    def theirs(event: ev.Event) -> bool:
        if isinstance(event, ev.Decided):
            return bool(event.party) and event.winner == "allies"
        if isinstance(event, ev.Rallied | ev.FightRallied):
            return event.total >= event.difficulty
        return isinstance(event, ev.DeedDone) and helps_the_allies(event, battle)

    return _dated([event for event in events if theirs(event)], style)


def enemy_feats(battle: Battle, events: list[ev.Event], style: Style) -> list[str]:
    return _dated([e for e in events if isinstance(e, ev.DeedDone) and not helps_the_allies(e, battle)], style)


def _dated(events: list[ev.Event], style: Style) -> list[str]:
    return [say(text.DATED, style, round=event.round, line=line) for event in events for line in tell(event, style)]

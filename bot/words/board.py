"""The board: one round of the battle, as the players see it."""

from collections.abc import Mapping

from bot.words.events import roll_lines, tell
from bot.words.field import coming_lines, march_lines, zone_heading, zone_lines, zone_state
from bot.words.goal import goal_line, goal_result, tally, verdict
from bot.words.page import Page
from bot.words.style import Style, count
from bot.words.systems import words_of
from engine import events as ev
from engine.fights import mode, waiting_for_dice
from engine.model import Battle, Zone
from engine.view import View

_SHOWN_ELSEWHERE = ev.RollEvent | ev.BattleChanged | ev.TwistHappened


def board_page(view: View, style: Style, rollers: Mapping[int, str]) -> Page:
    """`rollers` names the player assigned to a zone, already in the page's style."""
    battle, events = view.battle, ev.without_corrected(view.events)
    name = style.text(battle.name)
    page = Page(f"{name} · {'the field falls quiet' if battle.over else f'round {battle.round}'}")
    page.lead = [style.bold(goal_line(battle, style))]
    page.lead += [tally(battle)] * (not battle.goal and any(zone.counts_for for zone in battle.zones.values()))
    page.lead += [line for e in events if isinstance(e, ev.TwistHappened) for line in tell(e, style)]
    page.add("This round", [line for e in events if _is_news(e) for line in tell(e, style)])

    rolls = ev.last_rolls(events)
    latest = [tell(event, style)[0] for event in list(rolls.values())[-1:]] if words_of(battle).roll_in_headline else []
    page.headline = " ".join([_headline(battle, style), *latest])
    waiting = {zone.id for zone in waiting_for_dice(battle)}
    for number, zone in enumerate(battle.zones.values(), 1):
        lines, heading = zone_lines(battle, zone, style), zone_heading(number, zone, style)
        brief = _brief(battle, zone, heading, style)
        if zone.id in rolls:
            first, *rest = roll_lines(rolls[zone.id], style)
            lines += [f"🎲 {first}", *rest]
            brief += f" · {first}"
        elif zone.id in waiting and zone.id in rollers:
            lines.append(f"🎲 {rollers[zone.id]} to roll")
        page.add(heading, lines, brief)
    page.add("Columns and marches", march_lines(battle, style))
    page.add("On the way", coming_lines(battle, style))
    page.footer = words_of(battle).board_key(battle)
    return page


def _is_news(event: ev.Event) -> bool:
    # Marches have a section of their own.
    marching = isinstance(event, ev.Ordered) or (isinstance(event, ev.PartyChanged) and event.how == "marches")
    return not marching and not isinstance(event, _SHOWN_ELSEWHERE)


def _brief(battle: Battle, zone: Zone, heading: str, style: Style) -> str:
    score = words_of(battle).score_line(battle, zone, style) if zone.status == "fight" else ""
    state = score or zone_state(battle, zone)
    return f"{style.bold(heading)} {state}" + " ★" * bool(battle.groups_in(zone))


def _headline(battle: Battle, style: Style) -> str:
    if battle.over:
        why = goal_result(battle, style) or ("Time is up" if battle.fights() else "No fight is left")
        return f"{why}. {verdict(battle)}, unless the GM carries on."
    fights = battle.fights()
    if waiting := len(waiting_for_dice(battle)):
        return f"Round {battle.round}: {count(waiting, 'fight')} to roll."
    if any(zone.rolled_in == battle.round for zone in battle.zones.values()):
        return f"Round {battle.round}: all rolls are in."
    if fights and all(mode(battle, zone) == "table" for zone in fights):
        return f"Round {battle.round}: it is up to the party now."
    return f"Round {battle.round}: nothing to roll."

"""A round's summary and the battle's result: news first, dice last."""

from typing import assert_never

from bot.words.events import roll_lines, tell, tell_all
from bot.words.field import column_line, unit_fate, zone_fate, zone_heading
from bot.words.goal import result_lines, verdict
from bot.words.page import Page
from bot.words.signs import MARK
from bot.words.style import Style, count
from engine import events as ev
from engine.model import SIDES, Battle
from engine.routes import arrival_round
from engine.view import View

_MAJOR = ev.TwistHappened | ev.Decided | ev.FellBack | ev.UnitLost | ev.DeedDone | ev.Arrived


def summary_page(view: View, style: Style) -> Page:
    """`view` holds the events of the rounds told, and the battle just after them."""
    battle, events = view.battle, ev.without_corrected(view.events)
    rounds = sorted({event.round for event in events})
    several = len(rounds) > 1
    when = f"Rounds {rounds[0]}–{rounds[-1]}" if several else f"Round {rounds[0]}"

    def dated(event: ev.Event, line: str) -> str:
        return f"Round {event.round}: {line}" if several else line

    news = [event for event in events if _is_news(event)]
    news.sort(key=lambda event: (event.round, not isinstance(event, _MAJOR)))
    rolls = [event for event in events if isinstance(event, ev.RollEvent)]
    headline = _headline(news, rolls, style)
    page = Page(f"{when} · {headline}", headline=f"{style.text(battle.name)}, {when.lower()}: {headline}.")
    page.lead = [dated(event, line) for event in news for line in tell(event, style)]
    page.lead += _head_counts(battle, news, style)
    decided = {event.zone.id for event in news if isinstance(event, ev.Decided)}
    latest = {event.zone.id: event for event in rolls if event.zone.id not in decided}
    page.lead += [line for event in latest.values() if (line := _how_it_went(event, style))]
    page.add("⚠️ Threat to the party", _threats(battle, events, style))
    winners = {unit.id for event in news if isinstance(event, ev.Decided) for unit in event.winners}
    onward = [column for key, column in sorted(battle.columns.items()) if key in winners and column.destination]
    page.add("Marching on", [column_line(battle, column, style) for column in onward])
    dice = []
    for event in rolls:
        first, *rest = roll_lines(event, style)
        dice += [dated(event, f"🎲 {style.text(event.zone.name)}: {first}"), *rest]
    page.add("The dice", dice, f"{count(len(rolls), 'roll')}: see the attached file")
    page.lead = page.lead or ["No dice were rolled, and no ground changed hands."]
    return page


def _is_news(event: ev.Event) -> bool:
    match event:
        case ev.FieldChanged():
            return event.how in ("reopened", "revealed", "converted", "added", "removed")
        case ev.PartyChanged():
            return event.how != "marches"
        case ev.Decided() | ev.UnitLost() | ev.Arrived() | ev.ModifierChanged() | ev.DeedDone() | ev.Rallied():
            return True
        case ev.FellBack() | ev.FightRallied() | ev.TwistHappened() | ev.GoalChanged() | ev.GroundChanged():
            return True
        case (
            ev.TideRolled() | ev.UnitsRolled() | ev.RoundEnded() | ev.BattleChanged() | ev.Ordered() | ev.TwistChanged()
        ):
            return False
    assert_never(event)


def _headline(news: list[ev.Event], rolls: list[ev.RollEvent], style: Style) -> str:
    decided = [event for event in news if isinstance(event, ev.Decided)]
    if len(decided) > 2:
        sides = [event.winner for event in decided]
        return f"{count(sides.count('allies'), 'zone')} won, {sides.count('enemies')} lost"
    if decided:
        fates = {"allies": "won", "enemies": "lost", None: "left to the crows"}
        return ", ".join(
            f"{style.text(e.zone.name)} {'saved' if e.rescue else 'held' if e.held else fates[e.winner]}"
            for e in decided
        )
    for event in news:
        if isinstance(event, ev.UnitLost):
            return f"{style.text(event.unit.name)} {event.how}"
        if isinstance(event, ev.Arrived):
            return f"{'Help' if event.side == 'allies' else 'More enemies'} at {style.text(event.zone.name)}"
    if not rolls:
        return "The armies watch and wait"
    lead = sum(map(_advantage, rolls))
    return "The allies gain ground" if lead > 0 else "The enemies gain ground" if lead < 0 else "Neither side gives way"


def _damage(event: ev.UnitsRolled) -> tuple[int, int]:
    """What the allies dealt, and what they took."""
    allied = {roll.unit.id for roll in event.rolls}
    dealt = sum(blow.damage for blow in event.blows if blow.attacker.id in allied)
    return dealt, sum(blow.damage for blow in event.blows) - dealt


def _advantage(event: ev.RollEvent) -> int:
    if isinstance(event, ev.TideRolled):
        return event.points if event.side == "allies" else -event.points
    if event.blows:
        dealt, taken = _damage(event)
        return dealt - taken
    results = [roll.band for roll in event.rolls]
    return results.count("success") - results.count("setback")


def _how_it_went(event: ev.RollEvent, style: Style) -> str:
    zone = style.name(event.zone.name)
    if isinstance(event, ev.TideRolled):
        allies, enemies = event.score
        own, other = (allies, enemies) if event.side == "allies" else (enemies, allies)
        if own == other:
            course = "drew level"
        elif own < other:
            course = "fought back"
        elif other > 0 and own - event.points <= other:
            course = "seized the lead"
        else:
            course = ("edged forward", "drove forward", "smashed through the line")[event.points - 1]
        brink = " One more push could end it." if max(event.score) >= event.points_to_win - 2 else ""
        return f"At {zone}, the {event.side} {course}, {allies}–{enemies}.{brink}"
    if event.blows:
        dealt, taken = _damage(event)
        course = "had the better of it" if dealt > taken else "were hard pressed" if dealt < taken else "held their own"
        held = style.names(test.unit.name for test in event.morale if test.held)
        wavered = f" {held} wavered, but held." if held else ""
        return f"At {zone}, the allies {course}: {dealt} dealt, {taken} taken.{wavered}"
    return f"At {zone}, " + "; ".join(f"{style.text(roll.unit.name)} {_cue(roll)}" for roll in event.rolls) + "."


def _cue(roll: ev.UnitRoll) -> str:
    """Something for the GM to narrate."""
    before = roll.run[-2] if len(roll.run) > 1 else None
    if roll.band == "mixed":
        return "gained something, and so did the enemy"
    if roll.band == "success":
        return {"success": "pressed on again", "setback": "turned the fight around"}.get(before or "", "gained ground")
    return {"setback": "gave way again", "success": "overreached"}.get(before or "", "suffered a setback")


def _head_counts(battle: Battle, news: list[ev.Event], style: Style) -> list[str]:
    won = dict.fromkeys(unit.id for event in news if isinstance(event, ev.Decided) for unit in event.winners)
    units = [battle.units[key] for key in won if key in battle.units]
    counted = [unit for unit in units if unit.size and unit.survivors < 1 and not unit.beaten]
    return [f"{MARK[unit.side]} {style.text(unit.name)}: {unit_fate(battle, unit)}." for unit in counted]


def _threats(battle: Battle, events: list[ev.Event], style: Style) -> list[str]:
    lines = []
    for zone in battle.zones.values():
        groups = [group.name for group in battle.groups.values() if (group.destination or group.zone) == zone.id]
        if not groups:
            continue
        where = f"{style.text(zone.name)} ({style.names(groups)})"
        for event in events:
            arrived = isinstance(event, ev.Arrived) and event.how in ("joined", "opened") and zone.status == "fight"
            if arrived and isinstance(event, ev.Arrived) and event.side == "enemies" and event.zone.id == zone.id:
                lines.append(f"{style.names(unit.name for unit in event.units)} fell upon {where}.")
        for _, column in sorted(battle.columns.items()):
            foes = style.names(battle.units[key].name for key in column.units)
            if column.side == "enemies" and column.destination == zone.id:
                lines.append(f"{foes} will reach {where} at the end of round {arrival_round(battle, column)}.")
            elif column.side == "enemies" and column.zone == zone.id and not battle.over:
                lines.append(f"{foes} can be intercepted at {where}.")
    return lines


def _helps_the_allies(deed: ev.DeedDone, battle: Battle) -> bool:
    if deed.unit and (unit := battle.units.get(deed.unit.id)):
        return (unit.side == "allies") == (deed.effect == "healing")
    return deed.amount > 0


def party_story(battle: Battle, events: list[ev.Event], style: Style) -> list[str]:
    """The party's deeds, rallies, victories and rescues."""

    def theirs(event: ev.Event) -> bool:
        if isinstance(event, ev.Decided):
            return bool(event.party)
        if isinstance(event, ev.Rallied | ev.FightRallied):
            return event.total >= event.difficulty
        return isinstance(event, ev.DeedDone) and _helps_the_allies(event, battle)

    return [f"Round {e.round}: {line}" for e in events if theirs(e) for line in tell_all([e], style)]


def enemy_feats(battle: Battle, events: list[ev.Event], style: Style) -> list[str]:
    feats = [event for event in events if isinstance(event, ev.DeedDone) and not _helps_the_allies(event, battle)]
    return [f"Round {event.round}: {line}" for event in feats for line in tell(event, style)]


def result_page(view: View, style: Style) -> Page:
    """`view` holds every event that stands."""
    battle, name, events = view.battle, style.text(view.battle.name), ev.without_corrected(view.events)
    page = Page(f"{name} · {verdict(battle)}", headline=f"{name} is over. {verdict(battle)}.")
    page.lead = result_lines(battle, style)
    if not battle.goal and any(zone.counts_for is None for zone in battle.fights()):
        page.lead[-1] += " Fights still open count for nobody."
    page.lead += tell_all((e for e in events if isinstance(e, ev.TwistHappened) and e.closing), style)
    page.add("The party's deeds", party_story(battle, events, style))
    page.add("Feats of the enemy", enemy_feats(battle, events, style))
    zones = [(number, zone) for number, zone in enumerate(battle.zones.values(), 1) if zone.fought_over or zone.held_by]
    page.add(
        "The field", [f"{style.bold(zone_heading(n, zone, style))}: {zone_fate(battle, zone)}" for n, zone in zones]
    )
    for side in SIDES:
        units = [unit for unit in battle.units.values() if unit.side == side and unit.id > 0]
        fates = [f"{style.text(unit.name)}: {unit_fate(battle, unit)}" for unit in units]
        page.add(f"{MARK[side]} The {side}", fates, f"The {side}: see the attached file")
    return page

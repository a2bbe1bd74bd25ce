"""Each event in a sentence."""

from collections.abc import Iterable
from typing import assert_never

from bot.words.goal import aim
from bot.words.signs import BAND_MARK, MARK, STANCES, run_marks
from bot.words.style import Style, count
from engine import events as ev
from engine.text import signed


def tell(event: ev.Event, style: Style) -> list[str]:
    """The lines that tell an event wherever it stands alone."""
    match event:
        case ev.TideRolled() | ev.UnitsRolled():
            first, *rest = roll_lines(event, style)
            return [f"{style.name(event.zone.name)}: {first}", *rest]
        case ev.RoundEnded():
            return []
        case _:
            return [_sentence(event, style)]


def tell_all(events: Iterable[ev.Event], style: Style) -> list[str]:
    return [line for event in events for line in tell(event, style)]


def roll_lines(event: ev.RollEvent, style: Style) -> list[str]:
    terms = "".join(f" {signed(term.value)}" for term in event.terms if term.value)
    if isinstance(event, ev.TideRolled):
        dice = _thrown(event.roller, "+".join(map(str, event.faces)), style)
        total = f" = {_number(event.total)}" if event.total is not None and (terms or len(event.faces) > 1) else ""
        return [f"{dice}{terms}{total}: {event.state}, {event.side} +{event.points}"]

    lines = [_thrown(event.roller, ", ".join(str(roll.face) for roll in event.rolls), style)]
    for roll in event.rolls:
        added = terms + (" +1 rallied" if roll.bonus else "")
        total = f"{added} = {_number(roll.total)}" if added and roll.total is not None else ""
        run = f" · so far {run_marks(roll.run)}" if len(roll.run) > 1 else ""
        lines.append(f"{BAND_MARK[roll.band]} {style.text(roll.unit.name)}: {roll.face}{total}, {roll.band}{run}")
    lines += [
        f"• {style.text(blow.attacker.name)} struck {style.text(blow.target.name)} for {blow.damage}"
        for blow in event.blows
    ]
    for test in event.morale:
        rolled = f"{test.face}{' +1 rallied' if test.bonus else ''}"
        outcome = "held" if test.held else style.bold("broke")
        lines.append(f"⚑ Morale: {style.text(test.unit.name)} rolled {rolled}, needed {test.needs}, {outcome}")
    return lines


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _thrown(roller: ev.Roller, dice: str, style: Style) -> str:
    who = style.text(roller.name)
    return {
        "player": f"{who} rolled {dice}",
        "typed": f"{who} rolled {dice} (typed)",
        "corrected": f"{who} corrected the dice to {dice}",
        "bot": f"The bot rolled {dice}",
        "outline": f"The dice show {dice}",
    }[roller.source]


def _units(refs: tuple[ev.Ref, ...], style: Style) -> str:
    return style.names(unit.name for unit in refs)


def _sentence(event: ev.News, style: Style) -> str:
    match event:
        case ev.Decided():
            return _decided(event, style)
        case ev.UnitLost():
            fate = "fled the field at" if event.how == "routed" else "fell to the last at"
            return f"{MARK[event.side]} {style.name(event.unit.name)} {fate} {style.text(event.zone.name)}."
        case ev.Arrived():
            return _arrived(event, style)
        case ev.Ordered():
            return _ordered(event, style)
        case ev.ModifierChanged():
            modifier = f"{style.text(event.modifier.name)} ({signed(event.modifier.value)})"
            how = {"added": "now in play", "expired": "over", "removed": "gone"}.get(event.how, event.how)
            where = "everywhere" if event.everywhere else f"at {style.text(event.zone.name)}"
            return f"{modifier} {where}: {how}."
        case ev.DeedDone():
            return f"⚡ {style.name(event.caption)} ({style.text(event.zone.name)}: {_effect(event, style)})"
        case ev.Rallied() | ev.FightRallied():
            return _rallied(event, style)
        case ev.FellBack():
            return _fell_back(event, style)
        case ev.TwistHappened():
            return f"📯 {style.name(event.say)}" if event.say else "📯 A twist has come."
        case ev.TwistChanged():
            return f"The GM {event.how} a twist{f': “{style.text(event.say)}”' if event.say else '.'}"
        case ev.GoalChanged():
            return _goal(event, style)
        case ev.GroundChanged():
            return _ground(event, style)
        case ev.PartyChanged():
            return "★ " + _party(event, style)
        case ev.FieldChanged():
            return _field(event, style)
        case ev.BattleChanged():
            return {
                "started": "The battle began.",
                "carried_on": "The battle goes on.",
                "ended": "The GM ended the battle.",
            }[event.how]
    assert_never(event)


def _decided(event: ev.Decided, style: Style) -> str:
    zone = style.text(event.zone.name)
    if event.winner is None and event.held:
        return f"{style.bold(f'{zone} still holds.')} No unit on either side was left standing."
    if event.winner is None:
        return f"{style.bold(f'Nobody holds {zone}.')} No unit was left standing."
    if event.rescue:
        headline = f"{style.names(event.party)} saved {zone}"
    elif event.party and event.winner == "allies":
        headline = f"{style.names(event.party)} won {zone}"
    else:
        headline = (
            f"The {event.winner} {'held' if event.held else 'won' if event.winner == 'allies' else 'took'} {zone}"
        )
    said = f"{MARK[event.winner]} {style.bold(headline)}"
    if event.how == "walkover":
        return f"{said} unopposed."
    if event.cost is None:
        return said + (f", beating {_units(event.losers, style)}." if event.losers else ".")
    points = (event.points_to_win, event.loser_points)
    allied, enemy = points if event.winner == "allies" else reversed(points)
    said += f": {event.cost.degree}, {allied}–{enemy}."
    if event.losers:
        said += f" {_units(event.losers, style)}: {event.cost.loser}."
    if event.winners:
        cost = f"{event.cost.casualties}%" if event.cost.casualties else "almost nobody"
        said += f" {_units(event.winners, style)} lost {cost}{'' if event.cost.bonus else ' and can march no more'}."
    return said


def _fell_back(event: ev.FellBack, style: Style) -> str:
    verb = {"beaten": "fell back", "shaken": "broke and fell back", "withdrew": "withdrew"}[event.how]
    way = f"from {style.text(event.zone.name)} to {style.text(event.destination.name)}"
    cost = f", losing {event.casualties}%" * bool(event.casualties)
    return f"{MARK[event.side]} {style.bold(_units(event.units, style))} {verb} {way}{cost}."


def _goal(event: ev.GoalChanged, style: Style) -> str:
    goal = aim((zone.name for zone in event.hold), (zone.name for zone in event.take), style) or "Win the most ground"
    deadline = f"The battle ends after round {event.ends_after}." if event.ends_after else "There is no deadline."
    return f"🎯 The goal is now: {style.bold(goal)}. {deadline}"


def _ground(event: ev.GroundChanged, style: Style) -> str:
    zone = style.text(event.zone.name)
    if event.how == "holder":
        return f"{zone} is now held by {f'the {event.holder}' if event.holder else 'nobody'}."
    if event.refuge:
        return f"The defenders of {zone} can fall back to {style.text(event.refuge.name)}."
    return f"The defenders of {zone} have no way out."


def _arrived(event: ev.Arrived, style: Style) -> str:
    verb = {
        "entered": "entered the field at",
        "joined": "joined the fight at",
        "opened": "opened a fight at",
        "garrisoned": "took up position at",
        "halted": "halted at",
    }[event.how]
    bonus = f" ({signed(event.bonus)})" if event.bonus else ""
    return f"{MARK[event.side]} {style.bold(_units(event.units, style))} {verb} {style.text(event.zone.name)}{bonus}."


def _ordered(event: ev.Ordered, style: Style) -> str:
    who = f"{MARK[event.side]} {_units(event.units, style)}"
    if event.destination is None:
        return f"{who} halted at {style.text(event.zone.name)}."
    return f"{who} set out for {style.text(event.destination.name)}, due at the end of round {event.arrival}."


def _effect(event: ev.DeedDone, style: Style) -> str:
    unit = style.text(event.unit.name) if event.unit else ""
    lasting = "for good" if event.rounds is None else f"for {count(event.rounds, 'round')}"
    return {
        "points": f"{'allies' if event.amount > 0 else 'enemies'} +{abs(event.amount)}",
        "damage": f"{event.amount} damage to {unit}",
        "healing": f"{event.amount} hit points back to {unit}",
        "modifier": f"{signed(event.amount)} {lasting}",
    }[event.effect]


def _rallied(event: ev.Rallied | ev.FightRallied, style: Style) -> str:
    total, who = _number(event.total), style.text(event.roller.name)
    if isinstance(event, ev.FightRallied):
        unit, gain = f"the troops at {style.text(event.zone.name)}", "+1 on this round's roll"
    else:
        unit, gain = (
            style.text(event.unit.name),
            f"+1 on its next morale {'and clash rolls' if event.spurs else 'roll'}",
        )
    if event.face is None:
        check = f"{total} (typed)"
    else:
        check = total if event.face == event.total else f"{event.face} {signed(event.total - event.face)} = {total}"
    check += f" against {event.difficulty}"
    if event.total < event.difficulty:
        return f"📣 {who} could not rally {unit}: {check}."
    return f"📣 {who} rallied {unit}: {check}. {gain}."


def _party(event: ev.PartyChanged, style: Style) -> str:
    group, zone, others = style.text(event.group), style.text(event.zone.name), _units(event.others, style)
    return {
        "marches": f"{group} set out for {zone}, due at the end of round {event.arrival}.",
        "arrived": f"{group} reached {zone}.",
        "split": f"{group} split from {others}.",
        "merged": f"{group} rejoined {others} at {zone}.",
        "stance": f"{group} will fight {STANCES[event.stance]}.",
        "engaged": f"{group} engaged {others} at {zone}.",
        "added": f"{group} took the field at {zone}.",
    }[event.how]


def _field(event: ev.FieldChanged, style: Style) -> str:
    subject, other = (style.text(each.name) if each else "" for each in (event.subject, event.other))
    return {
        "added": f"The GM added {subject}{f' at {other}' if other else ''}.",
        "edited": f"The GM changed {subject}.",
        "removed": f"The GM removed {subject}.",
        "reopened": f"Fighting broke out again at {subject}.",
        "revealed": f"Revealed: {subject}.",
        "expected": f"{subject} will come to {other}.",
        "targets": f"{subject} will strike {other or 'the usual target'}.",
        "converted": "The battle now runs on the strength rules.",
        "commanders": "The GM changed the rules for rallies.",
    }[event.how]

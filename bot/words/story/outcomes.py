"""Victories, defeats and retreats, with what they cost in people."""

from collections.abc import Sequence

from bot.words.phrases import Phrase, headlines, story
from bot.words.phrases import fighting as text
from bot.words.story.names import short_list, spoken
from bot.words.story.rosters import Roster
from bot.words.story.scene import Beat, Scene, Weight
from engine import events as ev
from engine.model import OTHER, Side


def decided(scene: Scene, event: ev.Decided, roster: Roster) -> Beat:
    where, winner = (event.round, event.zone), event.winner
    if winner is None:
        said = [scene.say(text.NOBODY_LEFT, *where)]
    else:
        foes = roster[OTHER[winner]]
        victory = scene.say(
            _victory(event, winner, opposed=bool(foes)),
            *where,
            us=scene.army(roster[winner], winner),
            them=scene.army(foes, OTHER[winner]),
            side=story.SIDE[winner],
            party=spoken(event.party, scene.style),
            ours=event.points_to_win,
            theirs=event.loser_points,
        )
        said = [victory, *_cost(scene, event)]
    # Ground that changes hands matters more than ground that is kept.
    return Beat(event, said, event.zone, Weight.DECIDED + (not event.held), victories_headline(scene, [event]))


def kind_of(event: ev.Decided) -> str:
    if event.winner is None or event.rescue:
        return "saved" if event.rescue else "nobody"
    victor = "party" if event.party and event.winner == "allies" else event.winner
    return f"{victor}_{'held' if event.held else 'won'}"


def victories_headline(scene: Scene, events: list[ev.Decided]) -> str:
    """For fights that ended in one kind of way."""
    zones = short_list([scene.place(zone) for zone in dict.fromkeys(event.zone for event in events)])
    party = spoken(dict.fromkeys(name for event in events for name in event.party), scene.style)
    return scene.say(headlines.DECIDED[kind_of(events[0])], 0, zone=zones, party=party)


def _victory(event: ev.Decided, winner: Side, *, opposed: bool) -> str:
    if event.how == "walkover":
        return text.WALKOVER_HELD if event.held else text.WALKOVER
    if event.how == "withdrawal":
        return text.ABANDONED
    if event.party and winner == "enemies":
        return text.PARTY_LOST
    if event.party:
        return text.PARTY_SAVED if event.rescue else text.PARTY_HELD if event.held else text.PARTY_WON
    if event.cost and event.points_to_win:
        margin = "easy" if event.cost.bonus >= 4 else "fair" if event.cost.bonus >= 2 else "narrow"
    else:
        margin = "plain" if opposed else "last"
    return (text.HELD if event.held else text.TOOK)[margin]


def _cost(scene: Scene, event: ev.Decided) -> list[str]:
    def line(phrase: Phrase, units: list[ev.Ref], losses: Sequence[ev.Loss] = ()) -> str:
        whole_side = {event.winners: text.THE_VICTORS, event.losers: text.THE_LOSERS}.get(tuple(units))
        fields = _counted(scene, losses) | {"units": whole_side if whole_side and units[1:] else scene.units(units)}
        return scene.say(phrase, event.round, percent=event.cost and event.cost.casualties, **fields)

    said = []
    if beaten := [loss for loss in event.losses if loss.unit in event.losers and loss.people]:
        phrase = text.DEFEAT_COST if any(loss.after for loss in beaten) else text.WIPED_OUT
        said.append(line(phrase, [loss.unit for loss in beaten], beaten))
    broken = event.cost is not None and not event.cost.bonus
    losses = [loss for loss in event.losses if loss.unit in event.winners]
    counted = [loss.unit for loss in losses]
    if any(loss.people for loss in losses):
        said.append(line(text.BROKEN if broken else text.VICTORY_COST, counted, losses))
    uncounted = [unit for unit in event.winners if unit not in counted]
    if uncounted and event.cost and event.cost.casualties:
        said.append(line(text.BROKEN_SHARE if broken else text.VICTORY_COST_SHARE, uncounted))
    return said


def _counted(scene: Scene, losses: Sequence[ev.Loss]) -> dict[str, str]:
    total, lost = sum(loss.before for loss in losses), sum(loss.people for loss in losses)
    units = scene.units(loss.unit for loss in losses)
    return {"units": units, "total": f"{total:,}", "lost": f"{lost:,}", "left": f"{total - lost:,}"}


def unit_lost(scene: Scene, event: ev.UnitLost) -> Beat:
    where, unit = (event.round, event.zone), scene.units([event.unit])
    counted = any(loss.people and loss.before > 1 for loss in event.losses)
    phrase = (text.UNIT_LOST_COUNTED if counted else text.UNIT_LOST)[event.how]
    said = scene.say(phrase, *where, unit=unit, **_counted(scene, event.losses))
    headline = scene.say(headlines.UNIT_LOST[event.how], *where, unit=unit)
    return Beat(event, [said], event.zone, Weight.UNIT_LOST, headline)


def fell_back(scene: Scene, event: ev.FellBack) -> Beat:
    if len(event.losses) == len(event.units) and any(loss.people for loss in event.losses):
        phrases = text.FELL_BACK_COUNTED
    else:
        phrases = text.FELL_BACK_SHARE if event.casualties else text.FELL_BACK
    where, fields = (event.round, event.zone), _counted(scene, event.losses) | {"units": scene.units(event.units)}
    said = scene.say(
        phrases[event.how], *where, refuge=scene.place(event.destination), percent=event.casualties, **fields
    )
    return Beat(event, [said], event.zone, Weight.UNIT_LOST, scene.say(headlines.FELL_BACK, *where, **fields))

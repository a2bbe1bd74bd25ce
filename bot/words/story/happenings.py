"""What happens around the fighting: arrivals, the party's doings, and the GM's changes to the field."""

from typing import assert_never

from bot.words.phrases import Phrase, headlines
from bot.words.phrases import story as text
from bot.words.rolls import number
from bot.words.story.names import spoken
from bot.words.story.scene import Beat, Scene, Weight, helps_the_allies
from bot.words.style import count
from engine import events as ev
from engine.model import Side
from engine.text import signed

_STOPS = (".", "!", "?", "…", "”", '"', "。")


def arrived(scene: Scene, event: ev.Arrived, *, new_wave: bool) -> Beat:
    phrase: Phrase
    headline: Phrase
    if event.how == "joined":
        phrase = (text.JOINED_WITH_BONUS if event.bonus else text.JOINED)[event.side]
        weight, headline = Weight.ARRIVAL, headlines.JOINED[event.side]
    elif event.how == "opened":
        phrase = text.NEW_WAVE if new_wave else text.ARRIVED["opened"]
        weight, headline = Weight.ATTACK, headlines.NEW_WAVE if new_wave else headlines.ATTACKED
    else:
        phrase, headline = text.ARRIVED[event.how], headlines.REACHED
        weight = Weight.ARRIVAL if event.how == "entered" else Weight.MINOR
    where, units = (event.round, event.zone), scene.units(event.units)
    said = scene.say(phrase, *where, units=units, bonus=signed(event.bonus))
    return Beat(event, [said], event.zone, weight, scene.say(headline, *where, units=units))


def ordered(scene: Scene, event: ev.Ordered) -> Beat:
    phrase = text.ORDERED_TO_MARCH if event.destination else text.ORDERED_TO_HALT
    destination = scene.place(event.destination or event.zone)
    return Beat(
        event, [scene.say(phrase, event.round, units=scene.units(event.units), destination=destination)], event.zone
    )


def deed(scene: Scene, event: ev.DeedDone, score: tuple[int, int] | None) -> Beat:
    """`score` is the one to tell after it, if any."""
    side: Side = "allies" if helps_the_allies(event, scene.battle) else "enemies"
    ours, theirs = (score or (0, 0))[:: 1 if side == "allies" else -1]
    phrase = text.DEED_EFFECT[event.effect]
    if score:
        phrase = text.DEED_SCORE["ahead" if ours > theirs else "level" if ours == theirs else "behind"]
    elif event.effect == "modifier" and event.rounds is None:
        phrase = text.DEED_FOR_GOOD
    effect = scene.say(
        phrase,
        event.round,
        side=text.SIDE[side],
        points=count(abs(event.amount), "point"),
        hit_points=count(event.amount, "hit point"),
        amount=event.amount,
        value=signed(event.amount),
        rounds=count(event.rounds or 0, "round"),
        unit=scene.units([event.unit] if event.unit else []),
        ours=ours,
        theirs=theirs,
    )
    phrase = text.DEED_WITH_ITS_OWN_STOP if event.caption.endswith(_STOPS) else text.DEED
    caption = scene.say(phrase, event.round, caption=scene.style.text(event.caption))
    headline = scene.say(headlines.DEED[side], event.round, event.zone)
    return Beat(event, [caption, effect], event.zone, Weight.DEED, headline)


def rally(scene: Scene, event: ev.Rallied | ev.FightRallied, zone: ev.Ref | None) -> Beat:
    units = scene.units([event.unit]) if isinstance(event, ev.Rallied) else text.THE_TROOPS
    fields = {"who": scene.style.text(event.roller.name), "units": units}
    passed = event.total >= event.difficulty
    phrase = text.RALLIED if passed else text.NOT_RALLIED
    said = scene.say(phrase, event.round, total=number(event.total), difficulty=event.difficulty, **fields)
    if not passed:
        return Beat(event, [said], zone)
    return Beat(event, [said], zone, Weight.RALLY, scene.say(headlines.RALLIED, event.round, **fields))


def modifier(scene: Scene, event: ev.ModifierChanged) -> Beat:
    """Its end is told after every place, because a victory in any of them may have caused it."""
    phrase = (text.MODIFIER_EVERYWHERE if event.everywhere else text.MODIFIER)[event.how]
    name, value = scene.style.text(event.modifier.name), event.modifier.value
    side = text.SIDE["allies" if value > 0 else "enemies"]
    said = [scene.say(phrase, event.round, event.zone, name=name, side=side, value=signed(value))]
    if event.how in ("added", "revealed"):
        return Beat(event, said, None if event.everywhere else event.zone)
    return Beat(event, said, part="closing")


def party(scene: Scene, event: ev.PartyChanged) -> Beat | None:
    if event.how == "stance":
        return None
    where, group, others = (event.round, event.zone), spoken([event.group], scene.style), scene.units(event.others)
    said = [scene.say(text.PARTY[event.how], *where, group=group, others=others, round=event.arrival)]
    if event.how == "marches":
        return Beat(event, said, part="closing")
    if event.how == "engaged":
        headline = scene.say(headlines.ENGAGED, *where, group=group, others=others)
        return Beat(event, said, event.zone, Weight.ATTACK, headline)
    if event.how == "arrived":
        return Beat(event, said, event.zone, Weight.ARRIVAL, scene.say(headlines.REACHED, *where, units=group))
    return Beat(event, said, event.zone)


def field(scene: Scene, event: ev.FieldChanged) -> Beat | None:
    subject = event.subject
    if subject is None:
        return None
    match event.how:
        case "reopened":
            said, headline = (scene.say(each, event.round, subject) for each in (text.REOPENED, headlines.REOPENED))
            return Beat(event, [said], subject, Weight.ATTACK, headline)
        case "added" if event.other:
            return Beat(event, [scene.say(text.APPEARED, event.round, unit=scene.units([subject]))], event.other)
        case "added":
            return Beat(event, [scene.say(text.NEW_ZONE, event.round, subject)])
        case "revealed" | "expected":
            return Beat(event, [scene.say(text.REVEALED, event.round, unit=scene.units([subject]))])
        case "edited" | "removed" | "targets" | "converted" | "commanders":
            return None  # the GM's housekeeping, which the log keeps
    assert_never(event.how)

"""What every part of the story needs to know, and the pieces that it is made of."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from bot.words.goal import the
from bot.words.phrases import Phrase, say
from bot.words.phrases import story as text
from bot.words.story.names import spoken
from bot.words.style import Style
from engine import events as ev
from engine.model import Battle, Side


class Weight(IntEnum):
    """How much a thing matters, before its place is counted."""

    MINOR = 0
    ROLL = 10  # and up to 3 more, by how far the fight moved
    RALLY = 15
    TURN = 20
    BRINK = 28
    ARRIVAL = 32
    ATTACK = 40
    UNIT_LOST = 42
    DEED = 44
    TWIST = 50
    NEW_GOAL = 55
    DECIDED = 60


_AT_THE_GOAL, _WITH_THE_PARTY = 25, 12


@dataclass(frozen=True)
class Beat:
    """One event's part in the story. With no `zone`, it opens or closes its round."""

    event: ev.Event
    sentences: list[str]
    zone: ev.Ref | None = None
    weight: Weight | int = Weight.MINOR
    headline: str = ""
    part: Literal["opening", "closing"] = "opening"


class Scene:
    def __init__(self, battle: Battle, style: Style) -> None:
        self.battle, self.style = battle, style
        self._numbers = {key: number for number, key in enumerate(battle.zones)}
        self._party_zones = {group.zone for group in battle.groups.values() if group.destination is None}

    def say(self, phrase: Phrase, round_number: int, zone: ev.Ref | None = None, /, **fields: object) -> str:
        """Wordings take turns by round, so that no round repeats the last, and neighbouring places differ."""
        if zone is None:
            return say(phrase, self.style, round_number, **fields)
        turn = round_number + self._numbers.get(zone.id, 0)
        return say(phrase, self.style, turn, zone=self.place(zone), **fields)

    def place(self, zone: ev.Ref) -> str:
        return the(zone.name, self.style)

    def units(self, units: Iterable[ev.Ref]) -> str:
        return spoken((unit.name for unit in units), self.style)

    def army(self, names: list[str], side: Side) -> str:
        return spoken(names, self.style) or text.SIDE[side]

    def importance(self, beat: Beat) -> tuple[int, int]:
        """The goal and the party lift whatever happens near them, and a zone's worth breaks ties."""
        zone = self.battle.zones.get(beat.zone.id) if beat.zone else None
        if zone is None or beat.weight == Weight.MINOR:
            return beat.weight, 0
        at_the_goal = zone.id in self.battle.goal.hold + self.battle.goal.take
        party = bool(beat.event.party) if isinstance(beat.event, ev.Decided) else zone.id in self._party_zones
        return beat.weight + (_AT_THE_GOAL + party if at_the_goal else _WITH_THE_PARTY * party), zone.worth


def helps_the_allies(deed: ev.DeedDone, battle: Battle) -> bool:
    if deed.unit and (unit := battle.units.get(deed.unit.id)):
        return (unit.side == "allies") == (deed.effect == "healing")
    return deed.amount > 0

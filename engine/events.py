"""What happened. An event carries the names and secrecy of its moment, so it can be told without the battle."""

from dataclasses import dataclass
from typing import Literal

from engine.model import Band, Group, Side, Stance, Unit, Zone


@dataclass(frozen=True, slots=True)
class Ref:
    id: int
    name: str
    secret: bool = False


def ref(thing: Zone | Unit | Group) -> Ref:
    return Ref(thing.id, thing.name, isinstance(thing, Unit) and thing.hidden)


@dataclass(frozen=True, slots=True)
class Term:
    """One named number in a roll."""

    name: str
    value: int
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Roller:
    source: Literal["player", "typed", "corrected", "bot", "outline"] = "bot"
    name: str = ""


@dataclass(frozen=True, slots=True)
class UnitRoll:
    unit: Ref
    face: int
    bonus: int
    total: int | None  # None in the players' view, where a secret number applies
    band: Band
    run: tuple[Band, ...] = ()


@dataclass(frozen=True, slots=True)
class Blow:
    attacker: Ref
    target: Ref
    damage: int


@dataclass(frozen=True, slots=True)
class MoraleRoll:
    unit: Ref
    face: int
    bonus: int
    needs: int

    @property
    def held(self) -> bool:
        return self.face + self.bonus >= self.needs


@dataclass(frozen=True, slots=True)
class Cost:
    """What a `tide` victory cost, as the table of degrees had it at the time."""

    degree: str
    casualties: int  # percent of the winners
    loser: str
    bonus: int  # 0: the winners are broken


@dataclass(frozen=True, slots=True)
class TideRolled:
    round: int
    zone: Ref
    roller: Roller
    faces: tuple[int, ...]  # three dice, or their typed total
    terms: tuple[Term, ...]
    total: int | None
    state: str
    side: Side
    points: int
    score: tuple[int, int]
    kind: Literal["tide_rolled"] = "tide_rolled"
    points_to_win: int = 6


@dataclass(frozen=True, slots=True)
class UnitsRolled:
    """A d6 for each allied unit: a `quick` roll, or with blows a `strength` clash."""

    round: int
    zone: Ref
    roller: Roller
    terms: tuple[Term, ...]
    rolls: tuple[UnitRoll, ...]
    blows: tuple[Blow, ...] = ()
    morale: tuple[MoraleRoll, ...] = ()
    kind: Literal["units_rolled"] = "units_rolled"


@dataclass(frozen=True, slots=True)
class UnitLost:
    round: int
    zone: Ref
    unit: Ref
    side: Side
    how: Literal["routed", "destroyed"]
    kind: Literal["unit_lost"] = "unit_lost"


@dataclass(frozen=True, slots=True)
class Decided:
    round: int
    zone: Ref
    winner: Side | None
    how: Literal["dice", "walkover", "declared", "deed"]
    winners: tuple[Ref, ...]
    losers: tuple[Ref, ...]
    party: tuple[str, ...]
    rescue: bool
    loser_points: int | None  # in `tide` only
    kind: Literal["decided"] = "decided"
    cost: Cost | None = None
    points_to_win: int | None = None


@dataclass(frozen=True, slots=True)
class Arrived:
    round: int
    zone: Ref
    side: Side
    units: tuple[Ref, ...]
    how: Literal["entered", "joined", "opened", "garrisoned", "halted"]
    bonus: int = 0
    kind: Literal["arrived"] = "arrived"


@dataclass(frozen=True, slots=True)
class Ordered:
    round: int
    side: Side
    units: tuple[Ref, ...]
    zone: Ref
    destination: Ref | None
    arrival: int | None
    by_gm: bool
    kind: Literal["ordered"] = "ordered"


@dataclass(frozen=True, slots=True)
class ModifierChanged:
    round: int
    zone: Ref
    modifier: Term
    how: Literal["added", "expired", "lifted", "removed", "revealed"]
    kind: Literal["modifier_changed"] = "modifier_changed"


@dataclass(frozen=True, slots=True)
class DeedDone:
    round: int
    zone: Ref
    caption: str
    effect: Literal["points", "damage", "healing", "modifier"]
    amount: int
    unit: Ref | None = None
    rounds: int | None = None
    kind: Literal["deed_done"] = "deed_done"


@dataclass(frozen=True, slots=True)
class Rallied:
    round: int
    unit: Ref
    roller: Roller
    face: int | None  # None when the total was typed
    total: int
    difficulty: int
    spurs: bool
    kind: Literal["rallied"] = "rallied"


@dataclass(frozen=True, slots=True)
class PartyChanged:
    round: int
    group: str
    zone: Ref
    how: Literal["marches", "arrived", "split", "merged", "stance", "engaged", "added"]
    stance: Stance = "table"
    arrival: int | None = None
    others: tuple[Ref, ...] = ()
    kind: Literal["party_changed"] = "party_changed"


@dataclass(frozen=True, slots=True)
class FieldChanged:
    """The GM's hand on a zone, a unit or the rules."""

    round: int
    how: Literal["added", "edited", "removed", "reopened", "revealed", "expected", "targets", "converted", "commanders"]
    subject: Ref | None = None
    other: Ref | None = None
    kind: Literal["field_changed"] = "field_changed"


@dataclass(frozen=True, slots=True)
class RoundEnded:
    round: int
    standings: tuple[tuple[int, int, int], ...]  # zone id, allies, enemies, for each fight still open
    balance: float  # −1 to 1: the worth-weighted lead over every fight
    over: bool
    kind: Literal["round_ended"] = "round_ended"


@dataclass(frozen=True, slots=True)
class BattleChanged:
    round: int
    how: Literal["started", "carried_on", "ended"]
    kind: Literal["battle_changed"] = "battle_changed"


RollEvent = TideRolled | UnitsRolled
News = (
    UnitLost
    | Decided
    | Arrived
    | Ordered
    | ModifierChanged
    | DeedDone
    | Rallied
    | PartyChanged
    | FieldChanged
    | BattleChanged
)
Event = RollEvent | News | RoundEnded


def last_rolls(events: list[Event]) -> dict[int, RollEvent]:
    """Each zone's latest roll, by the zone's id."""
    return {event.zone.id: event for event in events if isinstance(event, RollEvent)}


def without_corrected(events: list[Event]) -> list[Event]:
    """Drop each roll that a later correction replaced, together with the losses and victory that it caused."""
    kept: list[Event] = []
    for event in events:
        if isinstance(event, RollEvent) and event.roller.source == "corrected":
            for index in reversed(range(len(kept))):
                earlier = kept[index]
                if isinstance(earlier, RollEvent | UnitLost | Decided) and earlier.zone.id == event.zone.id:
                    del kept[index]
                    if isinstance(earlier, RollEvent):
                        break
        kept.append(event)
    return kept

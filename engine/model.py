"""A battle as it stands.

Zones, units, columns and groups hold only immutable values, so copying each of them shallowly copies a battle.
Ids rise in listed order and are never reused. Field names are part of the stored format.
"""

from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Literal

Side = Literal["allies", "enemies"]
Rules = Literal["tide", "strength", "quick"]
Stance = Literal["table", "alongside"]
Commanders = Literal["morale", "both"]
Status = Literal["quiet", "fight", "decided"]
UnitState = Literal["standing", "broken", "defeated", "routed", "destroyed"]
Band = Literal["setback", "mixed", "success"]
DiceKind = Literal["zones", "clash", "morale", "rally"]
Winner = Literal["allies", "enemies", "draw"]

SIDES: tuple[Side, Side] = ("allies", "enemies")
OTHER: dict[Side, Side] = {"allies": "enemies", "enemies": "allies"}
SIGN: dict[Side, int] = {"allies": 1, "enemies": -1}
FRESH_BONUS = 5
PARTY_NAME = "The party"


@dataclass(frozen=True, slots=True)
class Modifier:
    id: int
    name: str
    value: int
    first_round: int = 1
    last_round: int | None = None
    until_won: int | None = None
    secret: bool = False

    def applies_in(self, round_number: int) -> bool:
        return self.first_round <= round_number and (self.last_round is None or round_number <= self.last_round)

    @property
    def hurts(self) -> Side:
        return "allies" if self.value < 0 else "enemies"


@dataclass(slots=True)
class Unit:
    id: int
    name: str
    side: Side
    zone: int  # where it last stood, or will enter; a column's own `zone` tells where it marches
    size: int | None = None
    secret: bool = False
    state: UnitState = "standing"
    arrives: int | None = None  # set until a reinforcement enters
    heralded: bool = False  # the GM has told the players that it is coming
    bonus: int = FRESH_BONUS
    survivors: float = 1.0
    full_strength: int = 0
    hp: int = 0
    target: int | None = None
    rallied_in: int = 0
    steadied: bool = False  # +1 on its next morale roll
    spurred: bool = False  # +1 on its next clash roll
    run: tuple[Band, ...] = ()

    @property
    def hidden(self) -> bool:
        """Whether the players must not know of it."""
        return self.secret or (self.arrives is not None and not self.heralded)

    @property
    def beaten(self) -> bool:
        return self.state not in ("standing", "broken")

    @property
    def on_the_field(self) -> bool:
        return not self.beaten and self.arrives is None

    def copy(self) -> "Unit":
        return Unit(*_unit_fields(self))


@dataclass(slots=True)
class Zone:
    id: int
    name: str
    links: tuple[int, ...] = ()
    matchup: int = 0
    worth: int = 1
    objective: bool = False
    secret: bool = False
    position: tuple[float, float] | None = None
    modifiers: tuple[Modifier, ...] = ()
    allies: tuple[int, ...] = ()
    enemies: tuple[int, ...] = ()
    status: Status = "quiet"
    allied_points: int = 0
    enemy_points: int = 0
    support: tuple[tuple[tuple[int, ...], int], ...] = ()  # each joined column's units and signed bonus
    rolled_in: int = 0
    decided_in: int | None = None
    winner: Side | None = None
    relieved: bool = False  # the party came while the allies were behind

    def stationed(self, side: Side) -> tuple[int, ...]:
        return self.allies if side == "allies" else self.enemies

    def station(self, side: Side, unit_ids: tuple[int, ...]) -> None:
        if side == "allies":
            self.allies = unit_ids
        else:
            self.enemies = unit_ids

    def copy(self) -> "Zone":
        return Zone(*_zone_fields(self))


@dataclass(slots=True)
class Column:
    side: Side
    units: tuple[int, ...]
    zone: int
    bonus: int
    departs: int  # the first round in which it may march
    destination: int | None = None
    errand: bool = False  # the GM sent it somewhere that is not a fight
    holding: bool = False

    @property
    def id(self) -> int:
        """Its first unit's id, so that it does not depend on the order in which fights were won."""
        return self.units[0]


@dataclass(slots=True)
class Group:
    """The party, or a part of it."""

    id: int
    name: str
    zone: int
    stance: Stance = "table"
    destination: int | None = None
    departs: int = 0


@dataclass(frozen=True, slots=True)
class Throw:
    """Natural dice, and the zone or unit and round that they were thrown for."""

    kind: DiceKind
    subject: int
    round: int
    faces: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A fight just before this round's roll, kept so that the GM can correct the dice."""

    zone: Zone
    units: tuple[Unit, ...]
    throws: tuple[Throw, ...]


@dataclass(slots=True)
class Battle:
    name: str
    rules: str  # a key of engine.systems.SYSTEMS
    zones: dict[int, Zone] = field(default_factory=dict)
    units: dict[int, Unit] = field(default_factory=dict)
    columns: dict[int, Column] = field(default_factory=dict)
    groups: dict[int, Group] = field(default_factory=dict)
    checkpoints: dict[int, Checkpoint] = field(default_factory=dict)
    round: int = 1
    over: bool = False  # by the rules
    ended: bool = False  # by the GM
    hp_per_point: int = 10
    rally_dc: int = 15
    commanders: Commanders = "morale"
    last_id: int = 0

    def new_id(self) -> int:
        self.last_id += 1
        return self.last_id

    def fights(self) -> list[Zone]:
        return [zone for zone in self.zones.values() if zone.status == "fight"]

    def units_in(self, zone: Zone, side: Side) -> list[Unit]:
        return [self.units[unit_id] for unit_id in zone.stationed(side)]

    def groups_in(self, zone: Zone) -> list[Group]:
        """The groups that stand in a zone; one with marching orders is already on the road."""
        return [group for group in self.groups.values() if group.zone == zone.id and group.destination is None]

    def column_of(self, unit_id: int) -> Column | None:
        return next((column for column in self.columns.values() if unit_id in column.units), None)

    def whereabouts(self, unit: Unit) -> Zone:
        column = self.column_of(unit.id)
        return self.zones[column.zone if column else unit.zone]

    def has_lifted(self, modifier: Modifier) -> bool:
        return modifier.until_won is not None and self.zones[modifier.until_won].winner == modifier.hurts

    def next_roll(self, zone: Zone) -> int:
        return self.round + (zone.rolled_in == self.round)

    def copy(self) -> "Battle":
        return replace(
            self,
            zones={key: Zone(*_zone_fields(zone)) for key, zone in self.zones.items()},
            units={key: Unit(*_unit_fields(unit)) for key, unit in self.units.items()},
            columns={key: replace(column) for key, column in self.columns.items()},
            groups={key: replace(group) for key, group in self.groups.items()},
            checkpoints=dict(self.checkpoints),
        )


# Several times as fast as dataclasses.replace, and a forecast copies ten thousand battles.
_unit_fields = attrgetter(*(item.name for item in fields(Unit)))
_zone_fields = attrgetter(*(item.name for item in fields(Zone)))

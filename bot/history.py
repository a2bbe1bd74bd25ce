"""What a battle's log holds. Field names here and in the engine's dataclasses are the stored format."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from engine.actions import Action
from engine.events import Event
from engine.model import Battle, Throw
from engine.scenario.form import FormText

TaggedEvent = Annotated[Event, Field(discriminator="kind")]


@dataclass(frozen=True)
class Start:
    kind: Literal["start"] = "start"


@dataclass(frozen=True)
class Undo:
    kind: Literal["undo"] = "undo"


@dataclass(frozen=True)
class Record:
    """What was asked, its dice, and its events. An undo's are what the table may hear of what it took back."""

    action: Annotated[Action | Start | Undo, Field(discriminator="kind")]
    dice: tuple[Throw, ...]
    events: list[TaggedEvent]


@dataclass(frozen=True)
class Snapshot:
    """The battle after an entry, with all that its board needs."""

    battle: Battle
    journal: list[TaggedEvent]  # this round so far
    recap: list[TaggedEvent] = field(default_factory=list)  # the rounds that this very entry closed
    kept: tuple[Throw, ...] = ()  # the bot's dice from rounds that were undone
    undone_id: int = 0  # the highest id that an undone action gave out: settings and old panels may still name it


@dataclass(frozen=True)
class Entry:
    revision: int
    effective: int  # the revision whose snapshot this is: its own, except for an undo
    parent: int | None  # the effective revision before `effective`, to which an undo goes back
    opened: int  # the revision that opened its board
    user_id: int
    who: str
    record: Record
    snapshot: Snapshot


@dataclass(frozen=True)
class Step:
    """An entry as the log tells it."""

    who: str
    round: int
    record: Record
    stands: bool


@dataclass(frozen=True)
class TableSettings:
    """Who runs the battle, and how. Undo leaves these alone."""

    gm: int
    co_gms: tuple[int, ...] = ()
    assigned: dict[int, int] = field(default_factory=dict)  # zone: user
    rally_bonuses: dict[int, tuple[int, int]] = field(default_factory=dict)  # user: Charisma, background
    play_by_post: bool = False
    pin: bool = False
    pin_failure_told: bool = False
    outline_seed: int | None = None
    outline_dice: bool = False

    def run_by(self, user_id: int) -> bool:
        return user_id == self.gm or user_id in self.co_gms

    def lets_roll(self, user_id: int, zone_id: int) -> bool:
        return self.assigned.get(zone_id, user_id) == user_id or self.run_by(user_id)


@dataclass(frozen=True)
class Draft:
    """A battle before its start. What was typed is kept even when it is not yet a scenario."""

    name: str
    form: FormText | None = None
    typed_yaml: str | None = None
    scenario: str | None = None  # valid YAML
    mistake: str | None = None
    notes: tuple[str, ...] = ()
    outline_seed: int | None = None
    first_round: int = 1

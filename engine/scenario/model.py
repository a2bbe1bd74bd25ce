"""What a valid scenario is. Validation also settles names: repeats are numbered and references resolved."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from engine import limits
from engine.errors import RuleError
from engine.model import OTHER, PARTY_NAME, SIDES, Commanders, Side, Stance
from engine.systems import SYSTEMS
from engine.systems.strength import scaled
from engine.text import clean_name, fold, numbered, parse_integer, quote, unknown, within

Path = tuple[str | int, ...]
YES = ("true", "yes", "on", "y")
NO = ("false", "no", "off", "n")


class MistakeAt(RuleError):
    """A mistake in one part of a scenario, which a reader turns into a line number."""

    def __init__(self, message: str, path: Path = ()) -> None:
        super().__init__(message)
        self.path = path


def _check(read: Any) -> BeforeValidator:
    def validate(value: object) -> object:
        if isinstance(value, list | dict):
            raise ValueError("One value is expected here, not a list or keys. Put it in quotes if it is all one name.")
        try:
            return read(str(value))
        except RuleError as error:
            raise ValueError(str(error)) from None  # pydantic then adds where it stands

    return BeforeValidator(validate)


def _whole(what: str, lowest: int, highest: int) -> BeforeValidator:
    return _check(lambda typed: within(parse_integer(typed, what), lowest, highest, what))


def _keyword(what: str, meanings: dict[str, object]) -> BeforeValidator:
    def read(typed: str) -> object:
        if fold(typed) not in meanings:
            raise RuleError(unknown(what, typed, list(meanings)))
        return meanings[fold(typed)]

    return _check(read)


def _system(typed: str) -> str:
    if fold(typed) not in SYSTEMS:
        raise RuleError(unknown("rule system", typed, list(SYSTEMS)))
    return fold(typed)


def _coordinate(typed: str) -> float:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}(\.[0-9]+)?(e-[0-9]+)?", fold(typed)):
        raise RuleError(f"A position is two numbers, such as [2, 1], and {quote(typed)} is not one.")
    within(int(float(fold(typed))), -limits.POSITION, limits.POSITION, "A position")
    return float(fold(typed))


def _several(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def _units(value: object) -> list[object]:
    return [{"name": unit} if isinstance(unit, str) else unit for unit in _several(value)]


def _groups(value: object) -> list[object]:
    return [PARTY_NAME if group is True else group for group in _several(value) if group is not False]


def _pair(value: object) -> object:
    pair = value.split(",") if isinstance(value, str) else value
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError("A position is two numbers, such as [2, 1].")
    return pair


Name = Annotated[str, _check(clean_name)]
Flag = Annotated[bool, _keyword("yes-or-no answer", dict.fromkeys(YES, True) | dict.fromkeys(NO, False))]
Units = Annotated[list["UnitSpec"], BeforeValidator(_units)]
Coordinate = Annotated[float, _check(_coordinate)]
_SIDES: dict[str, object] = {"allies": "allies", "enemies": "enemies", "ally": "allies", "enemy": "enemies"}
_STANCES: dict[str, object] = {"table": "table", "alongside": "alongside", "at the table": "table"}


class Spec(BaseModel):
    model_config = ConfigDict(extra="forbid")


class UnitSpec(Spec):
    name: Name
    strength: Annotated[int, _whole("A strength", 1, limits.TYPED_STRENGTH)] | None = None
    size: Annotated[int, _whole("A size", 1, limits.SIZE)] | None = None
    secret: Flag = False


class ReinforcementSpec(UnitSpec):
    side: Annotated[Side, _keyword("side", _SIDES)]
    zone: Name
    round: Annotated[int, _whole("A reinforcement's round", 1, limits.ROUND)]
    bonus: Annotated[int, _whole("A bonus, for either side,", 0, limits.BONUS)] | None = None


class ModifierSpec(Spec):
    name: Name
    value: Annotated[int, _whole("A modifier", -limits.MODIFIER, limits.MODIFIER)]
    rounds: Annotated[int, _whole("A modifier's rounds", 1, limits.ROUND)] | None = None
    until_won: Name | None = None
    secret: Flag = False


class ZoneSpec(Spec):
    name: Name
    party: Annotated[list[Name], BeforeValidator(_groups)] = Field(default_factory=list)
    stance: Annotated[Stance, _keyword("stance", _STANCES)] = "table"
    allies: Units = Field(default_factory=list)
    enemies: Units = Field(default_factory=list)
    matchup: Annotated[int, _whole("A match-up", -limits.MATCHUP, limits.MATCHUP)] = 0
    secret: Flag = False
    worth: Annotated[int, _whole("A zone's worth", 0, limits.WORTH)] = 1
    objective: Flag = False
    adjacent: Annotated[list[Name], BeforeValidator(_several)] = Field(default_factory=list)
    position: Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)] | None = None
    modifiers: Annotated[list[ModifierSpec], BeforeValidator(_several)] = Field(default_factory=list)

    def units(self, side: Side) -> list[UnitSpec]:
        return self.allies if side == "allies" else self.enemies


class Scenario(Spec):
    name: Name = "The battle"
    rules: Annotated[str, _check(_system)] = "tide"
    hp_per_point: Annotated[int, _whole("hp_per_point", 1, limits.HP_PER_POINT)] = 10
    rally_dc: Annotated[int, _whole("rally_dc", 1, limits.RALLY_DC)] = 15
    commanders: Annotated[Commanders, _keyword("commanders setting", {"morale": "morale", "both": "both"})] = "morale"
    zones: Annotated[list[ZoneSpec], BeforeValidator(_several)]
    reinforcements: Annotated[list[ReinforcementSpec], BeforeValidator(_several)] = Field(default_factory=list)

    def strongest_placed(self) -> int:
        return max((unit.strength or 0 for zone in self.zones for unit in zone.allies + zone.enemies), default=0)

    def _units(self) -> Iterator[tuple[Path, UnitSpec]]:
        for index, zone in enumerate(self.zones):
            for side in SIDES:
                yield from ((("zones", index, side, number), unit) for number, unit in enumerate(zone.units(side)))
        yield from ((("reinforcements", index), unit) for index, unit in enumerate(self.reinforcements))

    @model_validator(mode="after")
    def _settle(self) -> Self:
        self._check_counts()
        self._resolve_zone_names()
        self._number_repeats()
        self._check_rules()
        if not self._has_a_fight():
            raise MistakeAt("There is nothing to fight. Put enemies in a zone together with allies or the party.")
        return self

    def _check_counts(self) -> None:
        zones = [("zones", index) for index in range(len(self.zones))]
        groups = [("zones", index, "party") for index, zone in enumerate(self.zones) for _ in zone.party]
        counted: list[tuple[str, int, list[Any]]] = [
            ("zones", limits.ZONES, zones),
            ("units", limits.UNITS, [path for path, _ in self._units()]),
            ("groups in the party", limits.GROUPS, groups),
        ]
        for index, zone in enumerate(self.zones):
            modifiers = [("zones", index, "modifiers")] * len(zone.modifiers)
            counted.append(("modifiers in a zone", limits.MODIFIERS_PER_ZONE, modifiers))
        for what, most, paths in counted:
            if len(paths) > most:
                raise MistakeAt(
                    f"A battle can have {most} {what}, and this has {len(paths)}. Remove some.", paths[most]
                )

    def _resolve_zone_names(self) -> None:
        names: dict[str, str] = {}
        for index, zone in enumerate(self.zones):
            if fold(zone.name) in names:
                raise MistakeAt(f"There are two zones called {quote(zone.name)}. Rename one.", ("zones", index, "name"))
            names[fold(zone.name)] = zone.name

        def resolve(typed: str, *path: str | int) -> str:
            if fold(typed) not in names:
                hint = " Put several zones in brackets: [Gate, Market]." if "," in typed and "adjacent" in path else ""
                raise MistakeAt(unknown("zone", typed, list(names.values())) + hint, path)
            return names[fold(typed)]

        for index, zone in enumerate(self.zones):
            links = (resolve(name, "zones", index, "adjacent", number) for number, name in enumerate(zone.adjacent))
            zone.adjacent = list(dict.fromkeys(links))
            if zone.name in zone.adjacent:
                raise MistakeAt(f"{zone.name} is linked to itself. Name another zone.", ("zones", index, "adjacent"))
            for number, modifier in enumerate(zone.modifiers):
                path = ("zones", index, "modifiers", number)
                if modifier.until_won is not None:
                    modifier.until_won = resolve(modifier.until_won, *path, "until_won")
                    if not modifier.value:
                        raise MistakeAt("A modifier of 0 hurts neither side, so no win can end it. Change it.", path)
        for index, late in enumerate(self.reinforcements):
            late.zone = resolve(late.zone, "reinforcements", index, "zone")

    def _number_repeats(self) -> None:
        units = [unit for _, unit in self._units()]
        seen = [unit for unit in units if not unit.secret and not isinstance(unit, ReinforcementSpec)]
        hidden = [unit for unit in units if unit.secret or isinstance(unit, ReinforcementSpec)]
        taken: set[str] = set()
        # Hidden units come last, or a number on the board would give one away.
        for batch in (seen, hidden):
            repeats = []
            for unit in batch:
                if fold(unit.name) in taken:
                    repeats.append(unit)
                taken.add(fold(unit.name))
            for unit in repeats:
                unit.name = numbered(unit.name, taken)
        groups: set[str] = set()
        for zone in self.zones:
            zone.party = [numbered(name, groups) for name in zone.party]

    def _check_rules(self) -> None:
        for index, zone in enumerate(self.zones):
            if self.rules != "tide" and (zone.matchup or zone.secret):
                instead = "give each unit a strength" if self.rules == "strength" else "add a modifier"
                path = ("zones", index, "matchup" if zone.matchup else "secret")
                raise MistakeAt(f"The {self.rules} rules have no match-up. Remove it and {instead} instead.", path)
            if zone.stance == "alongside" and not zone.party:
                raise MistakeAt(f"{zone.name} has a stance but no party. Add party: true.", ("zones", index, "stance"))
        strongest = self.strongest_placed()
        for place, unit in self._units():
            if self.rules != "strength":
                if unit.strength is not None:
                    advice = "Set rules: strength, or use size for a head count."
                    raise MistakeAt(f"The {self.rules} rules have no strengths. {advice}", (*place, "strength"))
            elif unit.strength is None:
                raise MistakeAt(f"{quote(unit.name)} needs a strength: a number out of 10, or a head count.", place)
            elif (strength := scaled(unit.strength, strongest)) > limits.STRENGTH:
                problem = f"{quote(unit.name)} would have strength {strength:,} after scaling"
                raise MistakeAt(f"{problem}, and the limit is {limits.STRENGTH}. Make it weaker.", place)

    def _has_a_fight(self) -> bool:
        if any(zone.enemies and (zone.allies or zone.party) for zone in self.zones):
            return True
        links = [{zone.name, other} for zone in self.zones for other in zone.adjacent]
        for late in self.reinforcements:
            reach = {late.zone} if links else {zone.name for zone in self.zones}
            while further := {name for link in links if link & reach for name in link} - reach:
                reach |= further
            for zone in self.zones:
                if zone.units(OTHER[late.side]) and (zone.name == late.zone or (zone.objective and zone.name in reach)):
                    return True
        return False

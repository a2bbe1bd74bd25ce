"""The setup form: one line a zone, such as `North Gate: Town guard vs Orc vanguard -1`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from engine.errors import RuleError
from engine.model import PARTY_NAME
from engine.scenario.model import Path, Scenario
from engine.scenario.validate import validate
from engine.text import DASHES, QUOTES, fold, quote, unknown

_BULLET = re.compile(rf"^(?:[•◦▪‣·●]\s*|[*+{DASHES.replace('-', '')}-]\s+|[0-9]{{1,2}}[.)]\s+)")
_VERSUS = re.compile(r"(?:^|(?<=\s))(?:(?:vs|versus)(?=\s|$)|vs\.)", re.IGNORECASE)
_SHORT_VERSUS = re.compile(r"(?:^|(?<=\s))v\.?(?=\s+\S)", re.IGNORECASE)
_MATCHUP = re.compile(
    rf"(?:[\s,]+[(\[{QUOTES}]?([{DASHES}+] ?[0-9]+|0)|[(\[{QUOTES}]?(\+[0-9]+))[)\]{QUOTES}]?\.?$",
)
_COMMA = re.compile(r";|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")
_STRENGTH = re.compile(r"(.*?\S)[\s:]+\(?([0-9][0-9,]*(?:\.[0-9]+)?)\)?\.?")
_PARTY = re.compile(r"(?:(?:the )?party( ?\?)?|party(\?)? (.+?)(\?)?)", re.IGNORECASE)
_LINK = re.compile(rf"\s*(?:<?[{DASHES}]+>?|[↔→])\s*")


@dataclass(frozen=True)
class FormText:
    """The form as it was typed."""

    zones: str
    name: str = ""
    rules: str = "tide"
    links: str = ""
    hp_per_point: int = 10


def read_form(form: FormText, pick: Callable[[int], int]) -> tuple[Scenario, list[str]]:
    """The scenario, and notes on what could have been meant another way. `pick(n)` chooses from 0 to n − 1."""
    zones: list[dict[str, Any]] = []
    lines: dict[Path, int] = {("zones",): 1}
    notes: list[str] = []
    maybe: dict[str, list[tuple[dict[str, Any], str]]] = {}
    for number, text in _lines(form.zones):
        line = _ZoneLine(number, text, form.rules)
        lines["zones", len(zones)] = number
        zones.append(line.zone)
        notes += line.notes
        for group in line.maybe:
            maybe.setdefault(fold(group), []).append((line.zone, group))
    if not zones:
        raise RuleError("Type at least one zone, such as “Gate: Town guard vs Orcs”.")
    for candidates in maybe.values():
        zone, group = candidates[pick(len(candidates))]
        zone["party"].append(group)
        notes.append(f"Picked at random: {group} starts in {zone['name']}.")

    data: dict[str, Any] = {"rules": form.rules, "zones": zones}
    if form.name.strip():
        data["name"] = form.name
    if form.rules == "strength":
        data["hp_per_point"] = form.hp_per_point
    # The zones are checked first, so that links are matched against a bounded list of good names.
    scenario = validate(data, lines)
    if form.links.strip():
        _link(zones, form.links)
        scenario = validate(data, lines)
    return scenario, notes


def _lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.splitlines(), 1):
        if line := _BULLET.sub("", " ".join(line.strip("\ufeff\u200b").split())):
            yield number, line


class _ZoneLine:
    def __init__(self, number: int, text: str, rules: str) -> None:
        self._number, self._rules = number, rules
        self.notes: list[str] = []
        self.maybe: list[str] = []
        name, sides = self._split_name(text)
        self.zone: dict[str, Any] = {"name": name, "party": []}
        # In strength, a bare 0 is an attempt at a strength.
        if (matchup := _MATCHUP.search(sides)) and (rules != "strength" or matchup[1] != "0"):
            self.zone["matchup"], sides = matchup[1] or matchup[2], sides[: matchup.start()]
        allies, enemies = self._split_sides(sides.strip())
        self.zone["allies"] = [self._unit(entry) for entry in self._entries(allies) if not self._is_party(entry)]
        self.zone["enemies"] = [self._unit(entry) for entry in self._entries(enemies)]
        for entry in self._entries(enemies):
            if _PARTY.fullmatch(entry):
                raise self._mistake("the party is on the enemies' side. Put allies before “vs” and enemies after it.")
        if rules != "strength" and "matchup" not in self.zone and re.search(r"[\s(-][0-9]+\)?$", enemies):
            last = quote(self.zone["enemies"][-1]["name"])
            meant = "For a match-up, put a space and a sign before the number (+2 or -2). " if rules == "tide" else ""
            self._note(f"{last} was read as a name. {meant}For strengths, choose the strength rules.")

    def _mistake(self, message: str) -> RuleError:
        return RuleError(f"Line {self._number}: {message}")

    def _note(self, message: str) -> None:
        self.notes.append(f"Line {self._number}: {message}")

    def _split_name(self, text: str) -> tuple[str, str]:
        # A colon inside a word, as in 1:30, belongs to the name if another follows.
        colon = re.search(r"[:：](?=\s|$)", text) or re.search(r"[:：]", text)
        name = text[: colon.start()] if colon else text
        if not colon and (_VERSUS.search(name) or re.search(r"\sv\.?\s", name)):
            raise self._mistake(f"start with the zone's name and a colon, as in {quote('Gate: ' + text)}.")
        if not name.strip():
            raise self._mistake("the zone has no name. Put one before the colon.")
        return name.strip(), text[colon.end() :] if colon else ""

    def _split_sides(self, text: str) -> tuple[str, str]:
        marks = list(_VERSUS.finditer(text))
        if not marks:
            marks = list(_SHORT_VERSUS.finditer(text))
            marks = [mark for mark in marks if mark[0].islower()] or marks
            if len(marks) == 1 and marks[0][0].isupper():
                self._note("“V” was read as “vs”. If it is part of a name, write “vs” between or after the sides.")
        if len(marks) > 1:
            raise self._mistake("there is more than one “vs”. Keep one, and give each zone its own line.")
        return (text[: marks[0].start()], text[marks[0].end() :]) if marks else (text, "")

    def _entries(self, text: str) -> list[str]:
        return [entry.strip() for entry in _COMMA.split(text) if entry.strip()]

    def _is_party(self, entry: str) -> bool:
        party = _PARTY.fullmatch(entry)
        if party:
            uncertain = party[1] or party[2] or party[4]
            (self.maybe if uncertain else self.zone["party"]).append(party[3] or PARTY_NAME)
        return bool(party)

    def _unit(self, entry: str) -> dict[str, str]:
        if re.search(rf"(?:^|\s)[{DASHES}+][0-9]+$", entry):
            where = "A match-up goes once, at the end of the line." if self._rules == "tide" else "Remove the sign."
            raise self._mistake(f"{quote(entry)} ends in a signed number. {where}")
        if self._rules != "strength":
            return {"name": entry}
        if strength := _STRENGTH.fullmatch(entry):
            return {"name": strength[1], "strength": strength[2]}
        raise self._mistake(f"{quote(entry)} needs a strength after its name, as in {quote(entry + ' 7')}.")


def _link(zones: list[dict[str, Any]], text: str) -> None:
    by_name = {fold(zone["name"]): zone for zone in zones}
    for number, line in _lines(text):
        readings = _chains(line, set(by_name))
        where = f"Links, line {number}: "
        if len(readings) > 1:
            raise RuleError(f"{where}the dashes in these zones' names make it ambiguous. Rename one of the zones.")
        if not readings:
            parts = [part for part in _LINK.split(line) if fold(part) not in by_name]
            spaced = [part for part in re.split(rf" [{DASHES}] ", line) if fold(part) not in by_name]
            typed = min(spaced, parts, key=len)[0]
            problem = unknown("zone", typed, [zone["name"] for zone in zones]) if typed else "a dash leads nowhere."
            raise RuleError(f"{where}{problem} Join zones with dashes: Gate - Market - Docks.")
        if len(readings[0]) < 2:
            raise RuleError(f"{where}a link needs two zones. Join them with a dash: Gate - Market.")
        for first, second in pairwise(readings[0]):
            if first == second:
                raise RuleError(f"{where}{by_name[first]['name']} is linked to itself. Name another zone.")
            by_name[first].setdefault("adjacent", []).append(by_name[second]["name"])


def _chains(line: str, names: set[str]) -> list[list[str]]:
    """Up to two ways to read a line as zone names joined by dashes; names may hold dashes too."""
    cuts = [*((link.start(), link.end()) for link in _LINK.finditer(line)), (len(line), len(line) + 1)]
    longest = 4 * max(map(len, names))
    readings: dict[int, list[list[str]]] = {0: [[]]}
    for end, following in cuts:
        found = [
            [*chain, name]
            for start, chains in readings.items()
            if 0 < end - start <= longest and (name := fold(line[start:end])) in names
            for chain in chains
        ]
        if found:
            readings[following] = found[:2]
    return readings.get(len(line) + 1, [])

"""A line can bring a new unit in, but cannot move one. These are the lines that seem to try."""

import re

from engine.model import SIDES
from engine.scenario.lines.line import shown
from engine.scenario.lines.sheet import Part, Sheet
from engine.scenario.lines.words import in_quotes, pattern
from engine.text import fold

_GOING_BACK = r"retreats?|withdraws?|(?:falls?|pulls?|go(?:es)?|moves?) back|flees?|returns?|redeploys?|shifts?"
_GOING = r"(?:move|advance|head|ride|run|sail|proceed|turn|travel)s?|(?:march|go|rush|push)(?:es)?|fl(?:y|ies)"
_COMING = (
    r"(?:arrive|enter|appear|land|come|join|charge|attack|emerge|spawn|deploy|burst|break|pour|swarm|storm|descend"
    r"|swoop|climb|teleport|strike)s?|shows? up|turns? up"
)
# What stands between a reinforcement and its zone. A “Death march” or a “Rat swarm” may be at a zone.
PLACE = pattern(
    rf" (?:(?:will|is|are) )?(?:{_GOING_BACK}|{_GOING}|{_COMING}|moving|marching|sent)(?: (?:in|up|down|out|over))?"
    r"(?: from (?:\S+ ){1,4}?| )(?:into|onto|on|to|towards?|upon) "
    r"| (?:will )?(?:(?:arrive|enter|appear|land|come|join|charge|attack|emerge|spawn|deploy)s?|(?:show|turn)s? up)"
    r"(?: in)?(?: from (?:\S+ ){1,4}?| )(?:at|in) "
    r"| (?:at|in|into|on|to) "
    r"| (?:arrives?|enters?|attacks?|reach(?:es)?|joins?|reinforces?) (?!(?:at|in|into|on|to) )"
)
_BACK, _ONWARD = pattern(rf"\b(?:{_GOING_BACK})\b"), pattern(rf"\b(?:{_GOING}|moving|marching|sent)\b(?! up (?:at|in))")
# A plural and then a word in lower case, as in “Ogres smash”, or a verb that brings nobody in.
_HAS_A_VERB = re.compile(
    r"(?:[^\Wsu]s(?<![Cc]haos)|\bmen) (?!of |the |at |in |on |with |from |and |de )[a-z]"
    rf"| (?:{_GOING_BACK}|(?:leave|die|surrender|rout|wait|stay|regroup)s?|moves|marches|advances)$"
)
_PLACE_IN_A_NAME = pattern(r" (?:at|in|to|from) (.+?)(?= and |$)")


def _key(name: str) -> str:
    return fold(name).removeprefix("the ")


def check_entrances(sheet: Sheet) -> None:
    starts: dict[tuple[str, str], set[str]] = {}
    for name, zone in sheet.zones.items():
        for side in SIDES:
            for unit in zone.get(side, []):
                starts.setdefault((side, _key(unit["name"])), set()).add(name)
    entered: dict[tuple[str, str], Part] = {}
    for unit, way in sheet.entrances:
        line, name, key = unit.line, unit["name"], (unit["side"], _key(unit["name"]))
        known = key in starts or entered.setdefault(key, unit).line is not line
        if _BACK.search(way) or (known and _ONWARD.search(way)):
            problem = "a line cannot move a unit. Move it during the battle, or bring in a new one."
            raise line.refuse(problem, f"Fresh {name}".join(line.with_(way, " at ").rsplit(name, 1)))
        quoted = f"If that is meant, type {in_quotes(name)} with its quotes."
        if any(sheet.names.find(place) for place in _PLACE_IN_A_NAME.findall(name)):
            advice = "Give each zone its own clause: “enemy Ogres at Gate; enemy Trolls at Keep”."
            sheet.note(line, f"All of {shown(name)} was read as one unit's name. {advice} {quoted}")
        elif key in starts and unit["zone"] not in starts[key]:
            stays = f"Those in {min(starts[key])} stay there until you move them."
            sheet.note(line, f"This brings in a second unit called {shown(name)}. {stays} {quoted}")
        elif key not in starts and (_HAS_A_VERB.search(name) or _does_something(key, name, starts)):
            sheet.note(line, f"All of {shown(name)} was read as a new unit's name. {quoted}")


def _does_something(key: tuple[str, str], name: str, starts: dict[tuple[str, str], set[str]]) -> bool:
    """Whether this is a placed unit's name with a verb after it, as in “Dragon roars”."""
    last = name.rpartition(" ")[2]
    return last.islower() and last.endswith("s") and (key[0], key[1].rpartition(" ")[0]) in starts

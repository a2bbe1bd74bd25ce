"""Units' names as they are said in the middle of a sentence."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.words.phrases import story as text
from bot.words.style import Style
from engine.text import listed

_MOST_NAMED = 3
# “Town guard”, “Ogres” and “Duke's guard” take an article. “Smaug”, “Grom's riders” and “Orcs 2” do not.
_NEVER_COMMON = re.compile(r"['’\d]|\b(the|an?|of|sir|lord|lady|captain|king|queen|unseen)\b", re.IGNORECASE)
_A_RULERS = re.compile(r"(king|queen|prince|duke|baron|emperor)['’]s ", re.IGNORECASE)
_COMMON = re.compile(
    r" [a-z-]+$|(?i:(army|band|cavalry|company|crew|fleet|folk|garrison|guard|horde|host|infantry|legion|levy|men"
    r"|militia|pack|swarm|undead|watch|[b-df-hj-np-rtv-z]s|ves|ines|ies|gres|kes)$)"
)


@lru_cache(maxsize=1024)
def _article_and_name(name: str) -> tuple[str, str]:
    if name.startswith("The "):
        return "the ", name.removeprefix("The ")
    common = _A_RULERS.match(name) or (_COMMON.search(name) and not _NEVER_COMMON.search(name))
    return "the " * bool(common), name


def spoken(names: Iterable[str], style: Style) -> str:
    return short_list([article + style.text(name) for article, name in map(_article_and_name, names)])


def short_list(said: list[str]) -> str:
    """Nobody could follow a long one by ear."""
    if len(said) > _MOST_NAMED:
        said = [*said[: _MOST_NAMED - 1], text.OTHERS.format(number=len(said) - _MOST_NAMED + 1)]
    return listed(said)

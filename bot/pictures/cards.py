"""One zone on the map."""

from math import ceil, cos, pi, sin

from bot.pictures.canvas import (
    CARD,
    FAINT,
    FILL,
    GOLD,
    INK,
    LINE,
    ON_FILL,
    ROAD,
    Canvas,
    Point,
    clipped,
    drawable,
    font,
)
from bot.words.systems import words_of
from bot.words.systems.base import Score
from engine.model import SIDES, SIGN, Battle, Side, Zone

WIDTH, HEIGHT = 240, 164
TEXT = 27  # about 12 px when three cards stand side by side in 400
_HEADER = 64
_MOST_DICE = 6


def title_lines(number: int, name: str) -> list[str]:
    shown = drawable(name)
    if shown is None:
        return [f"Zone {number}"]
    words, room = f"{number}. {shown}".split(), WIDTH - 16
    fitting = max(n for n in range(1, len(words) + 1) if n <= 2 or font(TEXT).getlength(" ".join(words[:n])) <= room)
    return [clipped(" ".join(part), TEXT, room) for part in (words[:fitting], words[fitting:]) if part]


def draw_card(canvas: Canvas, battle: Battle, zone: Zone, number: int, centre: Point) -> None:
    x, top = centre[0], centre[1] - HEIGHT / 2
    fill, ink = (FILL[zone.winner], ON_FILL[zone.winner]) if zone.winner else (CARD, INK)
    fighting = zone.status == "fight"
    box = (x - WIDTH / 2, top, x + WIDTH / 2, top + HEIGHT)
    ground = fill if fighting or zone.winner else FAINT
    canvas.draw.rounded_rectangle(box, 14, ground, INK if fighting else ROAD, 5 if fighting else 2)
    lines = title_lines(number, zone.name)
    for index, line in enumerate(lines):
        canvas.text((x, top + 37 + 29 * index - 14 * (len(lines) - 1)), line, TEXT, ink)

    body = (x, top + _HEADER + 32)
    if zone.status == "decided":
        canvas.text(body, f"{zone.winner.upper()} WON" if zone.winner else "NOBODY LEFT", TEXT + 1, ink)
    elif fighting and (score := words_of(battle).map_score(battle, zone)):
        _tug_of_war(canvas, score, body)
    elif any(words_of(battle).map_number(battle, battle.units[key]) for key in zone.allies + zone.enemies):
        _dice(canvas, battle, zone, body)
    else:
        _tokens(canvas, battle, zone, body)
    _party(canvas, battle, zone, (x, top + HEIGHT - 17))


def _tug_of_war(canvas: Canvas, score: Score, at: Point) -> None:
    x, y = at
    reach = WIDTH / 2 - 58
    knot = x - reach * (score.allies - score.enemies) / score.to_win
    canvas.draw.line((x - reach - 8, y, x + reach + 8, y), ROAD, 6)
    if knot != x:
        canvas.draw.line((x, y, knot, y), LINE["allies" if knot < x else "enemies"], 16)
    canvas.draw.line((x, y - 20, x, y + 20), INK, 3)
    canvas.draw.regular_polygon((knot, y, 15), 4, 45, INK)
    for side, points in zip(SIDES, (score.allies, score.enemies), strict=True):
        canvas.token((x - SIGN[side] * (WIDTH / 2 - 34), y), side, 23, str(points))


def _dice(canvas: Canvas, battle: Battle, zone: Zone, at: Point) -> None:
    sides = [side for side in SIDES if zone.stationed(side)]
    for side in sides:
        labels = [words_of(battle).map_number(battle, unit) for unit in battle.units_in(zone, side)]
        if len(labels) > _MOST_DICE:
            labels[_MOST_DICE - 1 :] = [f"+{len(labels) - _MOST_DICE + 1}"]
        rows = 1 if len(labels) < 4 else 2
        across = ceil(len(labels) / rows)
        size = min(62 / rows, (108 if len(sides) == 2 else 216) / across)
        middle = at[0] - SIGN[side] * 58 * (len(sides) == 2)
        for index, label in enumerate(labels):
            offset = (index % across - (across - 1) / 2, index // across - (rows - 1) / 2)
            _d10(canvas, (middle + offset[0] * size, at[1] + offset[1] * size), side, size / 2, label)
    if len(sides) == 2:
        canvas.draw.line((at[0], at[1] - 26, at[0], at[1] + 26), ROAD, 2)


def _d10(canvas: Canvas, at: Point, side: Side, radius: float, label: str) -> None:
    def corners(*places: tuple[float, float]) -> list[Point]:
        return [
            (at[0] + r * radius * sin(turn * 2 * pi), at[1] - r * radius * cos(turn * 2 * pi)) for turn, r in places
        ]

    outline = corners((0, 1.05), (0.2, 1), (0.31, 1), (0.5, 1), (0.69, 1), (0.8, 1))
    canvas.draw.polygon(outline, LINE["allies"] if side == "allies" else "#4d100a", INK, 2)
    canvas.draw.polygon(corners((0, 1.05), (0.3, 0.86), (0.5, 0.8), (0.7, 0.86)), FILL[side])
    size = radius * (1.25, 0.95, 0.7, 0.6)[len(label) - 1]
    canvas.text((at[0], at[1] + radius * 0.08), label, round(size), ON_FILL[side])


def _tokens(canvas: Canvas, battle: Battle, zone: Zone, at: Point) -> None:
    """A token for each side present, with its number of units if it has several."""
    sides = [side for side in SIDES if zone.stationed(side)]
    for side in sides:
        units = len(zone.stationed(side))
        canvas.token((at[0] - SIGN[side] * 60 * (zone.status == "fight"), at[1]), side, 23, str(units) * (units > 1))
    if zone.status == "fight":
        canvas.text(at, "vs", TEXT)
        if not zone.allies and battle.groups_in(zone):
            canvas.star((at[0] - 60, at[1]), 27)


def _party(canvas: Canvas, battle: Battle, zone: Zone, at: Point) -> None:
    if groups := [group for group in battle.groups.values() if group.zone == zone.id]:
        names = ", ".join(drawable(group.name) or "Group" for group in groups)
        room = WIDTH - 50
        label = names if len(groups) == 1 or font(TEXT - 2).getlength(names) <= room else f"{len(groups)} groups"
        label = clipped("★ " + label, TEXT - 2, room + 24)
        half = font(TEXT - 2).getlength(label) / 2 + 10
        canvas.draw.rounded_rectangle((at[0] - half, at[1] - 16, at[0] + half, at[1] + 17), 12, GOLD, INK, 2)
        canvas.text(at, label, TEXT - 2)

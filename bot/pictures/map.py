"""The battlefield: zones, links, and who is marching along them."""

from collections import defaultdict
from itertools import pairwise
from math import dist

from bot.pictures import cards
from bot.pictures.canvas import CARD, FILL, GOLD, INK, LINE, ON_FILL, ROAD, Canvas, Point, font
from bot.pictures.layout import Cell, lay_out
from engine.model import Battle, Column, Group, Side
from engine.routes import arrival_round, routes_of
from engine.view import View

_GAP_X, _GAP_Y, _MARGIN, _KEY = 80, 66, 22, 46
_STEP_X, _STEP_Y = cards.WIDTH + _GAP_X, cards.HEIGHT + _GAP_Y
_LANES = (0, -52, 52, -104, 104, 156)


def draw_map(view: View) -> bytes:
    battle = view.battle
    cells = lay_out(battle)
    columns, rows = (max(axis) + 1 for axis in zip(*cells.values(), strict=True))
    # A narrow field stands in the middle of a full-width picture, and a single row needs a gutter for detours.
    width = max(columns, 3) * _STEP_X - _GAP_X + 2 * _MARGIN
    height = rows * _STEP_Y - _GAP_Y + 2 * _MARGIN + _KEY + 30 * (rows == 1)
    left = (width - (columns - 1) * _STEP_X) / 2
    centres = {key: (left + x * _STEP_X, _MARGIN + cards.HEIGHT / 2 + y * _STEP_Y) for key, (x, y) in cells.items()}
    roads: dict[tuple[int, int], list[Point]] = {}
    for zone in battle.zones.values():
        for other in zone.links:
            if zone.id < other:
                road = _road(cells[zone.id], cells[other], centres[zone.id], centres[other], len(roads))
                roads[zone.id, other], roads[other, zone.id] = road, road[::-1]

    canvas = Canvas(width, height)
    for (first, second), road in roads.items():
        if first < second:
            canvas.draw.line(road, ROAD, 6, "curve")
    arrows = _marches(canvas, battle, roads)
    for number, zone in enumerate(battle.zones.values(), 1):
        cards.draw_card(canvas, battle, zone, number, centres[zone.id])
    taken: dict[frozenset[int], int] = defaultdict(int)
    for (first, second, side), rounds in arrows.items():
        _arrow(canvas, roads[first, second], _LANES[taken[frozenset((first, second))]], side, rounds)
        taken[frozenset((first, second))] += 1
    _waiting_columns(canvas, battle, centres)
    _key(canvas, battle, width, height - _KEY / 2 - 6, marching=bool(arrows))
    return canvas.png()


def _road(first: Cell, second: Cell, start: Point, end: Point, number: int) -> list[Point]:
    """From one card's edge to the other's, never under a third."""
    across, down = second[0] - first[0], second[1] - first[1]
    way_x, way_y = (across > 0) - (across < 0), (down > 0) - (down < 0)
    half_x, half_y = cards.WIDTH / 2 - 6, cards.HEIGHT / 2 - 6
    if abs(across) < 2 and abs(down) < 2:
        return [
            (start[0] + way_x * half_x, start[1] + way_y * half_y),
            (end[0] - way_x * half_x, end[1] - way_y * half_y),
        ]
    shift = (number // 2 % 5 - 2) * 9  # so that two detours seldom share a line
    if not down:
        gutter = start[1] + (-1 if first[1] else 1) * _STEP_Y / 2 + shift * bool(first[1])
        edge = start[1] + (-1 if first[1] else 1) * half_y
        leave, enter = start[0] + way_x * 60, end[0] - way_x * 60
        return [(leave, edge), (leave, gutter), (enter, gutter), (enter, edge)]
    turn = way_x or (-1 if first[0] else 1)
    leave, enter = start[0] + turn * 60, end[0] + (-way_x or turn) * 60
    upper, lower = start[1] + way_y * _STEP_Y / 2 + shift, end[1] - way_y * _STEP_Y / 2 + shift
    aisle = start[0] + turn * _STEP_X / 2 + shift
    bends = [(aisle, upper), (aisle, lower)] if abs(down) > 1 else []
    return [
        (leave, start[1] + way_y * half_y),
        (leave, upper),
        *bends,
        (enter, lower),
        (enter, end[1] - way_y * half_y),
    ]


def _marches(
    canvas: Canvas, battle: Battle, roads: dict[tuple[int, int], list[Point]]
) -> dict[tuple[int, int, Side | None], list[int]]:
    """Colour each route, and gather arrival rounds by last link and side. The party's side is None."""
    arrows: dict[tuple[int, int, Side | None], list[int]] = defaultdict(list)
    marchers: list[Column | Group] = [
        *battle.groups.values(),
        *(column for _, column in sorted(battle.columns.items())),
    ]
    for marcher in marchers:
        if marcher.destination is None or marcher.destination == marcher.zone:
            continue
        side = marcher.side if isinstance(marcher, Column) else None
        route = [marcher.zone]
        while route[-1] != marcher.destination:
            route.append(routes_of(battle).step[route[-1]][marcher.destination])
        for link in pairwise(route):
            canvas.draw.line(roads[link], LINE[side] if side else "#d9a400", 14, "curve")
        arrows[route[-2], route[-1], side].append(arrival_round(battle, marcher) or 0)
    return arrows


def _arrow(canvas: Canvas, road: list[Point], lane: int, side: Side | None, rounds: list[int]) -> None:
    """A tag that points into the destination and gives the round of arrival."""
    (x0, y0), (x1, y1) = road[-2:]
    length = dist(road[-2], road[-1])
    dx, dy = (x1 - x0) / length, (y1 - y0) / length
    label = f"{'' if side else '★'}R{min(rounds)}{'+' * (len(set(rounds)) > 1)}"
    half = font(cards.TEXT - 2).getlength(label) / 2 + 7
    body = min(half / abs(dx) if dx else 99, 18 / abs(dy) if dy else 99)
    lane_x = lane * (1.5 if abs(dy) > abs(dx) else 1)
    x, y = (
        x1 - dx * (body + 26) + abs(dy) * lane_x,
        y1 - dy * (body + 26) + abs(dx) * lane * (1 if dx * dy <= 0 else -1),
    )
    fill = FILL[side] if side else GOLD
    base = (x + dx * (body - 2), y + dy * (body - 2))
    head = [(base[0] - dy * 26, base[1] + dx * 26), (x + dx * (body + 28), y + dy * (body + 28))]
    canvas.draw.polygon([*head, (base[0] + dy * 26, base[1] - dx * 26)], fill, INK, 2)
    canvas.draw.rounded_rectangle((x - half, y - 18, x + half, y + 18), 0 if side == "enemies" else 14, fill, INK, 2)
    canvas.text((x, y), label, cards.TEXT - 2, ON_FILL[side] if side else INK)


def _waiting_columns(canvas: Canvas, battle: Battle, centres: dict[int, Point]) -> None:
    """A token on a card's corner shows where a column stands now."""
    for zone_id, side in sorted({(column.zone, column.side) for column in battle.columns.values()}):
        x, y = centres[zone_id]
        at = (x + (cards.WIDTH / 2 - 4) * (-1 if side == "allies" else 1), y + cards.HEIGHT / 2 - 40)
        canvas.draw.rounded_rectangle(
            (at[0] - 20, at[1] - 20, at[0] + 20, at[1] + 20), 20 if side == "allies" else 3, CARD
        )
        canvas.token(at, side, 16, "»")


def _key(canvas: Canvas, battle: Battle, width: int, y: float, *, marching: bool) -> None:
    canvas.token((_MARGIN + 14, y), "allies", 13)
    canvas.text((_MARGIN + 36, y), "Allies", cards.TEXT - 2, anchor="lm")
    canvas.token((_MARGIN + 144, y), "enemies", 12)
    canvas.text((_MARGIN + 166, y), "Enemies", cards.TEXT - 2, anchor="lm")
    notes = ["» column"] * bool(battle.columns) + ["R: round it arrives"] * marching
    canvas.text((_MARGIN + 310, y), "    ".join(notes) or " ", cards.TEXT - 2, anchor="lm")
    when = "The end" if battle.ended or battle.over else f"Round {battle.round}"
    canvas.text((width - _MARGIN, y), when, cards.TEXT - 2, anchor="rm")

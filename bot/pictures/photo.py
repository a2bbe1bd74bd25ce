"""The GM's own picture as the ground, with the zones pinned on it."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil, dist

from PIL import Image

from bot.pictures.grid import COLUMNS, ROWS, place_of
from bot.pictures.labels import Labeller
from bot.pictures.palette import INK, PARCHMENT
from bot.pictures.pieces import Box, Piece, Point, path
from bot.pictures.plan import MARGIN, MOST_IN_FULL, TOP, WIDTH, Plan, Spot, links_of
from bot.pictures.roads import winding
from engine.model import Battle

_PIN = Box(-9, -9, 9, 9)
_ROOM, _STEP = 112, 8


def frame_of(picture: bytes, page_width: float) -> Box:
    """Where the picture lies on the page. A tall one is narrower, so that the page stays about square at most."""
    width, height = Image.open(BytesIO(picture)).size
    scale = min((page_width - 2 * MARGIN) / width, page_width / height)
    half = round(width * scale / 2)
    return Box(page_width / 2 - half, TOP, page_width / 2 + half, TOP + round(height * scale))


def pasted(picture: bytes, frame: Box, *, veil: float) -> Piece:
    """Under a `veil` of parchment, so that ink stands out on it."""
    size = f'width="{frame.width:g}" height="{frame.height:g}"'
    svg = f'<image {size} preserveAspectRatio="none" href="data:image/jpeg;base64,{b64encode(picture).decode()}"/>'
    svg += path(f"M0,0h{frame.width:g}v{frame.height:g}H0Z", PARCHMENT, INK, more=f'fill-opacity="{veil}"')
    return Piece(svg, Box(0, 0, frame.width, frame.height), (frame.left, frame.top))


def pins_of(cells: Sequence[str], frame: Box) -> list[Point]:
    """The middle of each cell. Pins that share one stand side by side in it."""
    pins = []
    for index, cell in enumerate(cells):
        column, row = place_of(cell)
        sharing, turn = cells.count(cell), cells[:index].count(cell)
        across = ceil(sharing**0.5)
        x = column + (turn % across + 0.5) / across
        y = row + (turn // across + 0.5) / ceil(sharing / across)
        pins.append((frame.left + frame.width * x / len(COLUMNS), frame.top + frame.height * y / ROWS))
    return pins


def plan_photo(battle: Battle, picture: bytes, cells: Mapping[int, str]) -> Plan:
    brief = len(battle.zones) > MOST_IN_FULL
    width = WIDTH * (2 if len(battle.zones) > 2 * MOST_IN_FULL else 1.5 if brief else 1)
    frame = frame_of(picture, width)
    labeller = Labeller(battle, _ROOM - 24 * brief, brief=brief)
    labels = {key: labeller.label(zone) for key, zone in battle.zones.items()}
    placed = [key for key in battle.zones if key in cells]
    pins = dict(zip(placed, pins_of([cells[key] for key in placed], frame), strict=True))
    # Zones with no cell stand in rows below the picture.
    loose, across, y = [key for key in battle.zones if key not in cells], int(width // (_ROOM + 12)), frame.bottom + 24
    for row in (loose[first : first + across] for first in range(0, len(loose), across)):
        pins |= {key: (width * (index + 0.5) / len(row), y) for index, key in enumerate(row)}
        y += max(labels[key].height for key in row) + 40
    order = [*loose, *placed]
    sizes = tuple((labels[key].width, labels[key].height) for key in order)
    places = dict(zip(order, label_places(tuple(pins[key] for key in order), sizes, width), strict=True))
    spots = {key: Spot(pins[key], _PIN.moved(*pins[key]), labels[key], places[key]) for key in battle.zones}
    roads = {(first, second): winding((pins[first], pins[second])) for first, second in links_of(battle)}
    bottom = max(frame.bottom, *(max(spot.label_box.bottom, spot.mark.bottom) for spot in spots.values()))
    return Plan(width, bottom + 3, spots, roads, labeller.shown)


@lru_cache(maxsize=64)
def label_places(pins: tuple[Point, ...], sizes: tuple[Point, ...], page_width: float) -> list[Point]:
    """The middle of each label's top edge: as near its pin as it can be, and over no pin or other label."""
    taken = [Box(x - 19, y - 20, x + 19, y + 8) for x, y in pins]  # with room for a flag and a star
    places = []
    for (x, y), (width, height) in zip(pins, sizes, strict=True):
        half, lowest = width / 2, max(box.bottom for box in taken) + 3
        left, right = MARGIN + half + 2, page_width - MARGIN - half - 2
        xs = {min(max(x + _STEP * step, left), right) for step in range(-22, 23)}
        ys = [top for step in range(-22, 23) if TOP + 2 <= (top := y + 10 + _STEP * step)]

        def remoteness(at: Point, pin: Point = (x, y), half: float = half, height: float = height) -> float:
            nearest = (min(max(pin[0], at[0] - half), at[0] + half), min(max(pin[1], at[1]), at[1] + height))
            return dist(pin, nearest) + 0.2 * dist(pin, at)

        tries = [*sorted(((a, b) for a in sorted(xs) for b in ys), key=remoteness), (min(max(x, left), right), lowest)]
        boxes = ((at, Box(at[0] - half - 3, at[1] - 2, at[0] + half + 3, at[1] + height + 2)) for at in tries)
        at, box = next((at, box) for at, box in boxes if not any(map(box.meets, taken)))
        places.append(at)
        taken.append(box)
    return places

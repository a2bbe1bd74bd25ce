"""The forecast, for the GM alone."""

from bot.pictures.canvas import FAINT, FILL, INK, ON_FILL, ROAD, Canvas, clipped, drawable
from bot.words.odds import percent
from engine.forecast import Forecast

_WIDTH, _TEXT, _MARGIN = 920, 27, 24
_MOST_BARS = 8


def draw_forecast(forecast: Forecast) -> bytes:
    fights = [fight for fight in forecast.fights if fight.zone.status != "decided"][:_MOST_BARS]
    numbers = {key: number for number, key in enumerate(forecast.battle.zones, 1)}
    bars = [("The battle", forecast.chance("allies"), forecast.chance("enemies"))]
    bars += [(drawable(f.zone.name) or f"Zone {numbers[f.zone.id]}", f.allies, f.enemies) for f in fights]
    canvas = Canvas(_WIDTH, 90 + 54 * len(bars))
    left, right = 280, _WIDTH - _MARGIN
    canvas.text((left, 30), "Allies win", _TEXT, anchor="lm")
    canvas.text((right, 30), "Enemies win", _TEXT, anchor="rm")
    for index, (name, allies, enemies) in enumerate(bars):
        y = 80 + 54 * index + 14 * (index > 0)
        canvas.text((_MARGIN, y), clipped(name, _TEXT, left - _MARGIN - 12), _TEXT, anchor="lm")
        canvas.draw.rectangle((left, y - 21, right, y + 21), FAINT)
        canvas.draw.rectangle((left, y - 21, left + (right - left) * allies, y + 21), FILL["allies"])
        canvas.draw.rectangle((right - (right - left) * enemies, y - 21, right, y + 21), FILL["enemies"])
        canvas.draw.rectangle((left, y - 21, right, y + 21), None, ROAD if index else INK, 2)
        if allies > 0.12:
            canvas.text((left + 10, y), percent(allies), _TEXT, ON_FILL["allies"], "lm")
        if enemies > 0.12:
            canvas.text((right - 10, y), percent(enemies), _TEXT, ON_FILL["enemies"], "rm")
    return canvas.png()

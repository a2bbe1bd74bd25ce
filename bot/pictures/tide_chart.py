"""The tide, round by round."""

from collections.abc import Sequence
from math import ceil

from bot.pictures.canvas import CARD, FILL, INK, Canvas

_WIDTH, _TEXT = 920, 27


def draw_tide(balances: Sequence[float]) -> bytes:
    """`balances` runs from −1 to 1, one for each round."""
    canvas = Canvas(_WIDTH, 440)
    left, right, middle, reach = 60, _WIDTH - 40, 222, 150
    canvas.text((_WIDTH / 2, 32), "The tide, round by round", _TEXT + 3)
    canvas.draw.rectangle((left, middle - reach, right, middle + reach), CARD)
    step = (right - left) / max(len(balances), 1)
    tallest = max([0.25, *map(abs, balances)]) * 1.35
    for index, lead in enumerate(balances):
        x, y = left + step * (index + 0.5), middle - reach * lead / tallest
        half = min(step * 0.4, 50)
        box = (x - half, min(y, middle), x + half, max(y, middle))
        canvas.draw.rectangle(box, FILL["allies" if lead > 0 else "enemies"], INK, 2 if half > 4 else 0)
        if index % ceil(len(balances) / 14) == 0:
            canvas.text((x, middle + reach + 26), str(index + 1), _TEXT)
    canvas.draw.line((left, middle, right, middle), INK, 3)
    canvas.text((left + 10, middle - reach + 20), "▲ Allies ahead", _TEXT, anchor="lm")
    canvas.text((left + 10, middle + reach - 20), "▼ Enemies ahead", _TEXT, anchor="lm")
    return canvas.png()

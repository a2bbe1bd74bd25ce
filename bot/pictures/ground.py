"""An uploaded picture, made ready to store, and shown to the GM under its grid."""

import warnings
from collections.abc import Mapping
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from bot.pictures.grid import COLUMNS, ROWS
from bot.pictures.lettering import legible, words
from bot.pictures.page import centred
from bot.pictures.palette import INK, PARCHMENT, SLIP
from bot.pictures.photo import frame_of, label_places, pasted, pins_of
from bot.pictures.pieces import Box, Piece, Sheet, path
from bot.pictures.plan import WIDTH
from bot.pictures.render import as_jpeg, encoded
from bot.pictures.symbols import PIN, leader, ribbon
from engine.errors import RuleError

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "AVIF")
_MOST_PIXELS, _LONGEST_SIDE, _MOST_STRETCH, _MOST_STORED = 40_000_000, 1000, 4, 200_000
_TOO_LARGE = f"That picture has more than {_MOST_PIXELS // 10**6} megapixels. Save a smaller copy, and upload that."


def shrunk(content: bytes) -> bytes:
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height > _MOST_PIXELS:
            raise RuleError(_TOO_LARGE)
        if max(image.size) > _MOST_STRETCH * min(image.size):
            raise RuleError(f"That picture is over {_MOST_STRETCH} times as long as it is wide. Crop it for a map.")
        image.draft("RGB", (_LONGEST_SIDE, _LONGEST_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":
            image = image.point(lambda level: level / 256).convert("L")
        image = image.convert("RGBA")
    except Image.DecompressionBombError:
        raise RuleError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise RuleError("That file is not a picture that I can read. Upload a PNG, JPEG or WebP.") from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise RuleError("That picture is damaged or cut short. Save it again, and upload the new copy.") from None
    image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    # A new image has none of the old one's metadata, such as where a photograph was taken.
    flat = Image.new("RGB", image.size, PARCHMENT)
    flat.paste(image, mask=image)
    attempts = (encoded(flat, "JPEG", quality=quality, optimize=True) for quality in (80, 60, 40, 20, 5))
    return next(stored for stored in attempts if len(stored) <= _MOST_STORED)


def draw_grid(picture: bytes, cells_by_name: Mapping[str, str]) -> bytes:
    frame = frame_of(picture, WIDTH - 24).moved(18, -7)
    across, down = frame.width / len(COLUMNS), frame.height / ROWS
    lines = "".join(f"M{across * step:.1f},0v{frame.height:g}" for step in range(1, len(COLUMNS)))
    lines += "".join(f"M0,{down * step:.1f}h{frame.width:g}" for step in range(1, ROWS))
    mesh = path(lines, stroke=SLIP, width=1.6, more='opacity=".7"') + path(lines, stroke=INK, width=0.6)
    pieces = [pasted(picture, frame, veil=0), Piece(mesh, Box(0, 0, frame.width, frame.height), frame[:2])]
    for column, letter in enumerate(COLUMNS):
        pieces.append(centred(words(letter, 15), frame.left + across * (column + 0.5), frame.top - 9))
    for row in range(ROWS):
        pieces.append(centred(words(str(row + 1), 15), frame.left - 9, frame.top + down * (row + 0.5)))
    pins = pins_of(list(cells_by_name.values()), frame)
    tags = [ribbon(legible(name, f"Zone at {cell}"), 100) for name, cell in cells_by_name.items()]
    places = label_places(tuple(pins), tuple((each.extent.width, each.extent.height) for each in tags), WIDTH)
    tags = [
        each.moved(x - each.extent.width / 2 - each.extent.left, y) for each, (x, y) in zip(tags, places, strict=True)
    ]
    pieces += [leader(at, [each.box]) for at, each in zip(pins, tags, strict=True)]
    pieces += [*tags, *(PIN.moved(*at) for at in pins)]
    return as_jpeg(Sheet(WIDTH, max([frame.bottom, *(each.box.bottom for each in tags)]) + 10, pieces))

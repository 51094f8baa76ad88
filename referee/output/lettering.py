"""Labels in any script for which this computer has a font."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

from matplotlib import font_manager, get_data_path
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
INK, CREAM, PINK, GOLD = (42, 18, 66), (255, 248, 236), (255, 138, 178), (255, 210, 63)

_FAVOURITES = ("dejavusans-bold.ttf", "segoeuib.ttf", "arial bold.ttf", "arial unicode.ttf")


@lru_cache(maxsize=512)
def label(text: str, size: int, paper: Colour = CREAM, widest: int = 10_000) -> Image.Image:
    """The text on a rounded card, shrunk if need be to `widest` pixels."""
    runs = [(_font(file, size), words) for file, words in _runs(text)]
    margin, height = size // 2, round(size * 1.55)
    width = round(sum(font.getlength(words) for font, words in runs)) + 2 * margin
    card = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(card)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), size // 2, paper)
    x = float(margin)
    for font, words in runs:
        draw.text((x, size * 1.12), words, INK, font, anchor="ls", direction=_direction(font))
        x += font.getlength(words)
    card.thumbnail((max(widest, 1), height), Image.Resampling.LANCZOS)
    return card


def stick(picture: Image.Image, card: Image.Image, middle: float, top: float) -> None:
    """Centred on `middle`, but never over the picture's edge."""
    left = max(0, min(round(middle - card.width / 2), picture.width - card.width))
    picture.paste(card, (left, max(0, min(round(top), picture.height - card.height))), card)


def can_draw(text: str) -> bool:
    return all(_font_for(letter) for letter in text if _needs_a_glyph(letter))


def _direction(font: ImageFont.FreeTypeFont) -> str | None:
    """Otherwise a sentence that starts with an Arabic name is laid out from the right."""
    return "ltr" if font.layout_engine == ImageFont.Layout.RAQM else None


def _runs(text: str) -> list[tuple[Path | None, str]]:
    """Stretches that share a font. Spaces and marks stay with the letter before them."""
    runs: list[tuple[Path | None, str]] = []
    for letter in text:
        file = _font_for(letter) if _needs_a_glyph(letter) or not runs else runs[-1][0]
        if runs and runs[-1][0] == file:
            runs[-1] = file, runs[-1][1] + letter
        else:
            runs.append((file, letter))
    return runs


def _needs_a_glyph(letter: str) -> bool:
    return unicodedata.category(letter)[0] not in "ZMC"


@cache
def _font_for(letter: str) -> Path | None:
    for file in _font_files():
        with suppress(OSError, RuntimeError):  # damaged, or it comes in one size only
            if font_manager.get_font(file).get_char_index(ord(letter)) and _font(file, 24):
                return file
    return None


@lru_cache(maxsize=64)
def _font(file: Path | None, size: int) -> ImageFont.FreeTypeFont:
    if file := file or _font_for("a"):
        return ImageFont.truetype(file, size)
    return ImageFont.load_default(size)


@cache
def _font_files() -> list[Path]:
    own = font_manager.findSystemFonts(get_data_path())  # DejaVu: a bare Linux has no other font
    files = map(Path, {*font_manager.findSystemFonts(), *own})
    # The "last resort" fonts claim every letter, and draw a box for each.
    return sorted((file for file in files if "LastResort" not in file.name), key=_preference)


def _preference(file: Path) -> tuple[int, bool, bool, str]:
    name = file.name.lower()
    rank = _FAVOURITES.index(name) if name in _FAVOURITES else len(_FAVOURITES)
    return rank, "sans" not in name, "bold" not in name, name

"""The font for a text: matplotlib's DejaVu Sans or, for letters that it lacks, one of the machine's."""

import functools
import importlib.metadata

import numpy as np
from numpy.typing import NDArray

_USUAL = "matplotlib/mpl-data/fonts/ttf/DejaVuSans.ttf"  # Pillow's own font has no accented letters.


@functools.lru_cache(maxsize=4096)
def font_file(text: str) -> str:
    """The usual one, if no font has all of the text's letters."""
    letters = [ord(letter) for letter in text if not letter.isspace()]
    if text.isascii() or np.isin(letters, _letters_in(_usual())).all():
        return _usual()
    return next((path for path in _installed() if np.isin(letters, _letters_in(path)).all()), _usual())


@functools.cache
def _usual() -> str:
    return str(importlib.metadata.distribution("matplotlib").locate_file(_USUAL))


@functools.cache
def _installed() -> list[str]:
    """Plain sans-serif ones first."""
    from matplotlib.font_manager import findSystemFonts  # Slow to import, and most texts do without.

    return sorted(findSystemFonts(), key=lambda path: ("Sans" not in path, "Regular" not in path, path))


@functools.cache
def _letters_in(path: str) -> NDArray[np.int32]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):  # A damaged file, or a kind of font that FreeType cannot scale.
        return np.empty(0, np.int32)
    return np.fromiter(font.get_charmap() if font.scalable else (), np.int32)

"""Drawing a position with Pillow. Import this only when an image is asked for."""

import functools
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from matclash_env.render.fonts import font_file
from matclash_env.render.words import player, status

WIDTH, HEIGHT = 800, 608  # Multiples of 16, as video codecs want.
MARGIN = 16
FELT, PANEL, LINE = "#17212b", "#243240", "#43566a"
CHALK, MUTED, INK = "#f4f1e8", "#a5b4c3", "#1c2228"
PAPER, DULL_PAPER, GOLD = "#faf6ea", "#b4b7b6", "#f5c542"
SEAT_COLOURS = ("#d1493f", "#2f7fd1")

_SCALE = 2  # Pillow does not smooth shapes, so they are drawn large and then reduced.
_BAR = 36
_SMALLEST_TEXT = 9
_HAND_TOP, _HAND_HEIGHT, _HAND_KINDS = 458, 104, 12
_VOWEL = "[aeiouy\u00e0-\u00e6\u00e8-\u00ef\u00f2-\u00f6\u00f8-\u00fc]"
# A syllable's first sound, with three letters or more on either side. No dictionary knows a name.
_SYLLABLE = re.compile(
    rf"(?i)(?<=\w{{3}})(?:sch[lmnrw]?|c[hk]|[pt]h|[bfgkp][lr]|[dt]r|[b-df-hj-np-tv-xz])(?={_VOWEL}\w)"
)
# Japanese and Chinese have no spaces. A line may end after any of their letters, but leaves the next two.
_UNSPACED = re.compile("(?<=[\u3041-\u9fff])(?=..)")

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


class Face(NamedTuple):
    """What is printed on a card."""

    name: str
    mark: str
    note: str
    colour: str


@functools.cache
def _font(path: str, size: int) -> Any:
    """DejaVu runs a little wide."""
    return ImageFont.truetype(path, round(size * _SCALE * 0.92), layout_engine=ImageFont.Layout.BASIC)


@functools.lru_cache(maxsize=4096)
def _length(text: str, size: int) -> float:
    return float(_font(font_file(text), size).getlength(text) / _SCALE)


def fitted(text: str, largest: int, width: float, height: float) -> tuple[int, list[str]]:
    """The largest size at which the lines fit, and those lines. A word is divided only if it must be."""
    sizes = range(largest, min(largest, _SMALLEST_TEXT) - 1, -1)
    for may_divide, size in itertools.product((False, True), sizes):
        room, lines = max(int(height // (size + 2)), 1), _wrapped(text, size, width, may_divide)
        if len(lines) <= room and all(_length(line, size) <= width for line in lines):
            return size, lines
    lines = _wrapped(text, size, width, may_divide=True, anywhere=True)
    return size, lines if len(lines) <= room else [*lines[: room - 1], f"{lines[room - 1]}.."]


def _wrapped(text: str, size: int, width: float, may_divide: bool, anywhere: bool = False) -> list[str]:
    lines = list[str]()
    for word in text.split():
        if lines and _length(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
            continue
        rest = word
        while _length(rest, size) > width:
            heads = [rest[: joint.start()] for joint in _UNSPACED.finditer(rest)]
            heads += [f"{rest[: joint.start()]}-" for joint in _SYLLABLE.finditer(rest) if may_divide]
            heads = [head for head in heads if _length(head, size) <= width]
            if not heads and anywhere:
                heads = [
                    rest[:end] for end in range(1, min(len(rest), 40)) if _length(rest[:end], size) <= width
                ]
            if not heads:
                break
            lines.append(head := max(heads, key=len))
            rest = rest[len(head) - (not rest.startswith(head)) :]
        lines.append(rest)
    return lines


def _scaled(points: Iterable[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]


def side_by_side(count: int, within: Box, width: float, gap: float = 5) -> list[Box]:
    """Places for cards in a centred row. They overlap when there is no room."""
    stride = min(width + gap, (within.width - width) / max(count - 1, 1))
    left = within.centre[0] - (width + stride * (count - 1)) / 2
    return [Box(left + place * stride, within.y, width, within.height) for place in range(count)]


class Canvas:
    def __init__(self, title: str, corner: str = "") -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, HEIGHT * _SCALE), FELT)
        self._draw = ImageDraw.Draw(self._image)
        self.box(Box(0, 0, WIDTH, _BAR), PANEL, radius=0)
        self.text((MARGIN, _BAR / 2), title, 16, anchor="lm", width=WIDTH - 3 * MARGIN - _length(corner, 16))
        self.text((WIDTH - MARGIN, _BAR / 2), corner, 16, GOLD, anchor="rm")

    def finish(self, caption: str) -> NDArray[np.uint8]:
        self.box(Box(0, HEIGHT - _BAR, WIDTH, _BAR), PANEL, radius=0)
        self.text((WIDTH / 2, HEIGHT - _BAR / 2), caption, 16, width=WIDTH - 2 * MARGIN)
        return np.array(self._image.reduce(_SCALE))

    def box(self, box: Box, fill: str | None, outline: str | None = None, radius: float = 7) -> None:
        corners = _scaled([(box.x, box.y), (box.x + box.width, box.y + box.height)])
        whole = [round(coordinate) for corner in corners for coordinate in corner]
        radius = min(radius, box.width / 3, box.height / 3)
        self._draw.rounded_rectangle(whole, int(radius * _SCALE), fill, outline, 2 * _SCALE)

    def disc(self, centre: Point, radius: float, fill: str | None, outline: str | None = None) -> None:
        x, y = centre
        corners = _scaled([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(corners, fill, outline, 2 * _SCALE)

    def polygon(self, points: Iterable[Point], fill: str) -> None:
        self._draw.polygon(_scaled(points), fill)

    def stroke(self, points: Sequence[Point], colour: str, width: float) -> None:
        self._draw.line(_scaled(points), colour, round(width * _SCALE))
        for point in points:
            self.disc(point, width / 2 - 0.3, colour)

    def text(
        self, at: Point, text: str, size: int, colour: str = CHALK, anchor: str = "mm", width: float = WIDTH
    ) -> None:
        """One line, made smaller and then cut short until it fits."""
        text = unicodedata.normalize("NFC", text[:WIDTH])
        while size > _SMALLEST_TEXT and _length(text, size) > width:
            size -= 1
        while len(text) > 3 and _length(text, size) > width:
            text = text[: min(len(text) - 3, int(len(text) * width / _length(text, size)))] + ".."
        self._draw.text(_scaled([at])[0], text, colour, _font(font_file(text), size), anchor)

    def paragraph(self, box: Box, text: str, size: int, colour: str = CHALK) -> None:
        """Centred lines, made smaller until they fit. Those that still do not are cut short."""
        size, lines = fitted(unicodedata.normalize("NFC", text[:WIDTH]), size, box.width, box.height)
        x, y = box.centre
        for place, line in enumerate(lines):
            self.text(
                (x, y + (place - (len(lines) - 1) / 2) * (size + 2)), line, size, colour, width=box.width
            )

    def listing(self, lines: Sequence[str]) -> None:
        """Plain lines over the whole table."""
        stride = min(22.0, (HEIGHT - 2 * _BAR - MARGIN) / max(len(lines), 1))
        for place, line in enumerate(lines):
            at = (MARGIN, _BAR + MARGIN + place * stride)
            self.text(at, line, max(int(stride) - 6, _SMALLEST_TEXT), anchor="lm", width=WIDTH - 2 * MARGIN)

    def card(self, box: Box, face: Face, playable: bool | None = None) -> None:
        """A playable card has a gold edge, and an unplayable one is dull."""
        self.box(box, DULL_PAPER if playable is False else PAPER, GOLD if playable else None)
        x, y, width, height = inner = box.inset(4)
        # A note of more than two lines, such as an ability, takes room from the name and the mark.
        is_long = _length(face.note, 10) > 1.8 * width
        name_end, note_top = (height * share for share in ((0.28, 0.44) if is_long else (0.36, 0.72)))
        self.box(Box(x, y, width, name_end), face.colour, radius=4)
        self.paragraph(Box(x + 1, y, width - 2, name_end), face.name, 11 if is_long else 12, "white")
        middle, size = y + (name_end + note_top) / 2 + 1, int((note_top - name_end) * 0.72)
        self.text((inner.centre[0], middle), face.mark, size, INK, width=width)
        self.paragraph(
            Box(x, y + note_top, width, height - note_top + 2), face.note, 9 if is_long else 10, INK
        )

    def back(self, box: Box, seat: int) -> None:
        self.box(box, CHALK, radius=4)
        self.box(box.inset(2), SEAT_COLOURS[seat], radius=3)
        self.disc(box.centre, box.width / 4, None, CHALK)

    def backs(self, within: Box, count: int, seat: int) -> None:
        for box in side_by_side(min(count, 20), within, within.height * 0.7, gap=3):
            self.back(box, seat)

    def hand(
        self, cards: Sequence[str], face_of: Callable[[str], Face], playable: Callable[[str], bool | None]
    ) -> None:
        """The viewer's cards along the bottom, one of each kind with its count. Playable ones stand out."""
        kinds = Counter(cards).most_common(None if len(set(cards)) <= _HAND_KINDS else _HAND_KINDS - 1)
        unshown = len(cards) - sum(copies for _, copies in kinds)
        row, places = Box(MARGIN, _HAND_TOP, WIDTH - 2 * MARGIN, _HAND_HEIGHT), len(kinds) + bool(unshown)
        boxes = side_by_side(places, row, min(84, row.width / max(places, 1) - 5))
        for box, (card, copies) in zip(boxes, sorted(kinds), strict=False):
            if playable(card):
                box = box._replace(y=box.y - 7)
            self.card(box, face_of(card), playable(card))
            if copies > 1:
                self.disc((box.x + box.width - 8, box.y - 1), 10, INK, CHALK)
                self.text((box.x + box.width - 8, box.y - 1), str(copies), 12, width=16)
        if unshown:
            self.paragraph(boxes[-1], f"and {unshown} more", 14)

    def scoreboard(self, box: Box, view: dict[str, Any], seat: int, score: str, lines: Sequence[str]) -> None:
        """A seat's panel, edged in gold while it is to move."""
        self.box(box, PANEL, GOLD if view["to_move"] == seat else None)
        x, y, width, _ = box.inset(8)
        self.box(Box(x, y, width, 34), SEAT_COLOURS[seat], radius=5)
        self.text((x + 8, y + 17), player(seat), 16, "white", "lm")
        self.text((x + width - 8, y + 17), score, 26, "white", "rm", width - 84)
        for place, line in enumerate(lines):
            self.text((x + 2, y + 48 + 17 * place), line, 13, MUTED, "lm", width - 4)


def caption(view: dict[str, Any], prompt: str) -> str:
    return f"{player(view['seat'])}: {prompt}" if view["legal"] else status(view)

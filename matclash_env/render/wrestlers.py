"""Two wrestlers on a mat, for the images of the games that have a top and a bottom."""

from typing import NamedTuple

from matclash_env.render.canvas import CHALK, GOLD, SEAT_COLOURS, Canvas, Point
from matclash_env.render.words import player

_MAT, _CENTRE = "#2c5a4c", "#35695a"


class _Pose(NamedTuple):
    """In hundredths of the mat's radius, from its centre."""

    head: Point
    body: list[Point]
    limbs: list[list[Point]]


_STANCE = _Pose(
    (-24, -40),
    [(-36, -22), (-52, 6)],
    [[(-52, 6), (-32, 22), (-38, 46)], [(-52, 6), (-60, 26), (-72, 44)], [(-36, -22), (-26, -4), (-9, -9)]],
)
_BOTTOM = _Pose(
    (52, 12),
    [(30, 14), (-10, 16)],
    [[(-10, 16), (-6, 44), (-34, 45)], [(30, 14), (32, 30), (38, 45)]],
)
_TOP = _Pose(
    (22, -34),
    [(4, -22), (-34, -2)],
    [[(-34, -2), (-42, 24), (-64, 44)], [(4, -22), (16, -2), (10, 24)]],
)


def draw_mat(canvas: Canvas, centre: Point, radius: float, top: int | None) -> None:
    canvas.disc(centre, radius, _MAT, GOLD)
    canvas.disc(centre, radius * 0.86, _CENTRE)
    if top is None:
        _wrestler(canvas, centre, radius, _STANCE, 0)
        _wrestler(canvas, centre, radius, _STANCE, 1, mirrored=True)
    else:
        _wrestler(canvas, centre, radius, _BOTTOM, 1 - top)
        _wrestler(canvas, centre, radius, _TOP, top)
    words = "Neutral" if top is None else f"{player(top)} on top"
    canvas.text((centre[0], centre[1] + radius * 0.65), words, 15, width=radius * 1.1)


def _wrestler(
    canvas: Canvas, centre: Point, radius: float, pose: _Pose, seat: int, mirrored: bool = False
) -> None:
    unit = radius / 100

    def placed(point: Point) -> Point:
        return centre[0] + (-point[0] if mirrored else point[0]) * unit, centre[1] + (point[1] - 4) * unit

    for colour, edge in ((CHALK, 3), (SEAT_COLOURS[seat], 0)):
        for limb in pose.limbs:
            canvas.stroke([*map(placed, limb)], colour, 10 * unit + edge)
        canvas.stroke([*map(placed, pose.body)], colour, 19 * unit + edge)
        canvas.disc(placed(pose.head), 12 * unit + edge / 2, colour)
    canvas.text(placed(pose.head), str(seat), int(15 * unit), "white")

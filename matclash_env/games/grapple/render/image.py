"""A duel as a picture."""

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.grapple.render.words import (
    POSTURE_WORDS,
    hand_notes,
    high_first,
    item_words,
    printed_rank,
    stage_name,
    stakes,
)
from matclash_env.games.grapple.rules.grid import coordinates
from matclash_env.games.grapple.rules.state import BOARD, Pool, Stage
from matclash_env.render.canvas import (
    FELT,
    GOLD,
    INK,
    LINE,
    MUTED,
    PANEL,
    PAPER,
    SEAT_COLOURS,
    Box,
    Canvas,
    Point,
    caption,
    side_by_side,
)
from matclash_env.render.guide import Guide
from matclash_env.render.words import player, titled

_POOL_COLOURS = ("#b8433c", "#b08a2a", "#3f8fb0")
_CARD_WIDTH, _CARD_HEIGHT = 58, 82


def draw(guide: Guide, view: View) -> Array:
    canvas = Canvas(guide.game.title, f"Round {view['round']} of {view['round_limit']}")
    for seat, y in ((other(view["seat"]), 48), (view["seat"], 382)):
        _fighter(canvas, Box(16, y, 236, 178), view, seat, guide.game.rules.full_pools.tolist())
    _grid(canvas, Box(16, 234, 236, 140), view)
    _progression(canvas, Box(268, 504, 516, 34), view)
    canvas.box(Box(268, 48, 516, 442), "#24513f", radius=40)
    if view["versus"]:
        _versus(canvas, view)
    else:
        canvas.text((526, 269), "No Versus yet", 18, MUTED)
    return canvas.finish(caption(view, guide.prompt(view)))


def _fighter(canvas: Canvas, box: Box, view: View, seat: int, full: list[int]) -> None:
    lines = [
        f"{titled(view['skill'][seat])} skill, {POSTURE_WORDS[view['posture'][seat]]}"
        + (", an ally" if view["ally"][seat] else ""),
        f"Holds {item_words(view, 'in_hand', seat)}",
        f"Keeps {item_words(view, 'kept', seat)}",
    ]
    canvas.scoreboard(box, view, seat, "", lines)
    for pool in Pool:
        bar, left = Box(box.x + 8, box.y + 104 + 23 * pool, box.width - 16, 19), view[pool.label][seat]
        canvas.box(bar, FELT, radius=4)
        if left:
            canvas.box(
                bar._replace(width=bar.width * min(left / full[pool], 1)), _POOL_COLOURS[pool], radius=4
            )
        canvas.text((bar.x + 6, bar.centre[1]), f"{pool.label.title()} {left}", 13, "white", "lm")


def _grid(canvas: Canvas, box: Box, view: View) -> None:
    columns, rows = view["grid"]
    side = min(box.width / columns, box.height / rows)
    left, bottom = box.centre[0] - side * columns / 2, box.centre[1] + side * rows / 2
    canvas.box(Box(left, bottom - side * rows, side * columns, side * rows), PANEL, radius=0)
    for column in range(columns):
        for row in range(column % 2, rows, 2):
            canvas.box(Box(left + side * column, bottom - side * (row + 1), side, side), LINE, radius=0)
    for seat, (column, row) in enumerate(map(coordinates, view["squares"])):
        at = (left + side * (column + 0.5), bottom - side * (row + 0.5))
        canvas.disc(at, max(side * 0.42, 6), SEAT_COLOURS[seat])
        canvas.text(at, str(seat), 13, "white")


def _progression(canvas: Canvas, box: Box, view: View) -> None:
    stages = range(Stage.PINNED, -Stage.PINNED - 1, -1)
    for stage, place in zip(stages, side_by_side(len(stages), box, 70, gap=4), strict=True):
        reached = view["wrestling"] and stage == view["progression"]
        colour = LINE if stage == 0 else SEAT_COLOURS[stage < 0]
        canvas.box(place, colour if reached else PANEL, GOLD if reached else None)
        canvas.text(place.centre, stage_name(stage), 13, "white" if reached else MUTED)
    y = box.y + box.height + 15
    canvas.text((box.x, y), f"{player(0)}'s advantage", 12, MUTED, "lm")
    canvas.text((box.x + box.width, y), f"{player(1)}'s advantage", 12, MUTED, "rm")
    held = (
        f"Pinned for {view['pinned_rounds']} of {view['pin_rounds']} rounds" if view["pinned_rounds"] else ""
    )
    canvas.text((box.centre[0], y), held if view["wrestling"] else "Not wrestling", 13)


def _versus(canvas: Canvas, view: View) -> None:
    versus = view["versus"]
    for seat, y, words_y in ((other(view["seat"]), 64, 162), (view["seat"], 392, 376)):
        hidden = versus["hidden"][seat]
        cards = [""] * versus["hidden_sizes"][seat] if hidden is None else high_first(hidden)
        face_up = high_first(versus["face_up"][seat])
        boxes = side_by_side(len(cards + face_up), Box(292, y, 468, _CARD_HEIGHT), _CARD_WIDTH)
        for box, card in zip(boxes, cards + face_up, strict=True):
            if card:
                _playing_card(canvas, box, card, face_up=card in face_up)
            else:
                canvas.back(box, seat)
        colour = GOLD if versus["winner"] == seat else "white"
        canvas.text((526, words_y), titled(hand_notes(view, seat)), 15, colour)
    for place, box in enumerate(side_by_side(BOARD, Box(292, 212, 468, _CARD_HEIGHT), _CARD_WIDTH, gap=8)):
        if place < len(versus["board"]):
            _playing_card(canvas, box, versus["board"][place])
        else:
            canvas.box(box, None, "#3c7059")
    label = f"Last Versus, {stakes(versus)}" if view["phase"] == "round" else stakes(versus)
    canvas.text((526, 320), titled(label), 17)


def _playing_card(canvas: Canvas, box: Box, card: str, face_up: bool = False) -> None:
    colour = "#c0271f" if card[1] in "dh" else INK
    canvas.box(box, PAPER, LINE, radius=6)
    canvas.text((box.x + 7, box.y + 16), printed_rank(card), 22, colour, "lm")
    _suit(canvas, (box.centre[0], box.y + 47), card[1], colour)
    if face_up:
        canvas.text((box.centre[0], box.y + 71), "face up", 10, INK)


def _suit(canvas: Canvas, centre: Point, suit: str, colour: str) -> None:
    """The built-in font has no suits."""
    x, y = centre
    if suit == "d":
        canvas.polygon([(x, y - 15), (x + 11, y), (x, y + 15), (x - 11, y)], colour)
        return
    if suit == "c":
        for across, down in ((0, -8), (-7, 3), (7, 3)):
            canvas.disc((x + across, y + down), 6.8, colour)
    else:
        tip = 1 if suit == "h" else -1
        lobes = y - 5 if suit == "h" else y + 3
        for across in (-6, 6):
            canvas.disc((x + across, lobes), 7, colour)
        canvas.polygon(
            [(x - 12, lobes + 4 * tip), (x, lobes), (x + 12, lobes + 4 * tip), (x, lobes + 18 * tip)], colour
        )
    if suit != "h":
        canvas.polygon([(x, y - 4), (x + 4, y + 15), (x - 4, y + 15)], colour)

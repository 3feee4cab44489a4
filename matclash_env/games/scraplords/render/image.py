"""The board as a picture, with the viewer's gates at the bottom."""

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.scraplords.render.faces import ground_note, standing_notes
from matclash_env.games.scraplords.rules.board import COLUMN_NAMES, ROWS
from matclash_env.render.canvas import GOLD, INK, MUTED, PANEL, SEAT_COLOURS, Box, Canvas, Face, caption
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, player, tally, titled

_TILE_WIDTH, _TILE_HEIGHT = 92, 66
_GATE_COLOURS = ("#4d2c2e", "#213f60")
_COLOURS = {
    "character": "#26734d",
    "attack": "#a8501c",
    "defense": "#33608f",
    "trap": "#7a4fa3",
    "item": "#8a6d1a",
}


def draw(guide: Guide, view: View) -> Array:
    options = guide.game.config.rules
    canvas = Canvas(guide.game.title, f"Turn {view['turn']} of {options.turn_limit}")
    for seat, y in ((other(view["seat"]), 46), (view["seat"], 288)):
        lines = [
            f"{view['hand_sizes'][seat]} in hand, {view['deck_sizes'][seat]} in the deck",
            f"{counted(view['actions_left'], 'action')} left"
            if view["active"] == seat and not view["result"]
            else "",
        ]
        score = f"{view['bounties'][seat]}/{options.bounties_to_win}"
        canvas.scoreboard(Box(16, y, 204, 152), view, seat, score, lines)
        back_lot = tally(map(guide.card_label, view["back_lots"][seat]))
        canvas.paragraph(Box(22, y + 84, 192, 66), f"Back-Lot: {back_lot}", 11, MUTED)
    for tile in view["board"]:
        _tile(canvas, guide, view, tile)
    if attack := view["attack"]:
        canvas.box(_place(attack["target"]), None, "white")
        total = f"{attack['total']} " if attack["actions"] else ""
        kind = "Duel" if attack["duel"] else "Attack"
        words = f"{kind} on {attack['target']}: {total}against {attack['defense']}"
        canvas.paragraph(Box(16, 204, 204, 78), words, 17, GOLD)
    canvas.hand(view["hand"], lambda card: _face(guide, card), lambda card: guide.playable(card, view))
    return canvas.finish(caption(view, guide.prompt(view)))


def _place(tile: str) -> Box:
    column, row = COLUMN_NAMES.index(tile[0]) - 1, ROWS - int(tile[1:])
    return Box(234 + column * _TILE_WIDTH, 44 + row * _TILE_HEIGHT, _TILE_WIDTH, _TILE_HEIGHT).inset(2)


def _tile(canvas: Canvas, guide: Guide, view: View, tile: str) -> None:
    box, on = _place(tile), view["board"][tile]
    owner = {1: view["seat"], ROWS: other(view["seat"])}.get(int(tile[1:]))
    canvas.box(box, PANEL if owner is None else _GATE_COLOURS[owner])
    canvas.text((box.x + 5, box.y + 9), tile if owner is None else f"{tile} gate", 10, MUTED, "lm")
    if not on and (effect := view.get("field_effects", {}).get(tile)):
        canvas.paragraph(
            Box(box.x + 5, box.y + 18, box.width - 10, box.height - 22), ground_note(effect), 10, GOLD
        )
    if on and on["card"]:
        _character(canvas, guide, view, tile)
    elif on:
        lying = Box(box.x + 5, box.y + 18, box.width - 10, box.height - 22)
        seat = on["face_down_seat"] if on["face_down"] else on["trap_seat"]
        canvas.box(lying, INK, SEAT_COLOURS[seat])
        words = f"{titled(on['face_down'])}, down" if on["face_down"] else f"{player(seat)}'s trap"
        canvas.paragraph(lying.inset(4), words, 11)


def _character(canvas: Canvas, guide: Guide, view: View, tile: str) -> None:
    box, on = _place(tile), view["board"][tile]
    face, x, width = guide.game.card_face(on["card"]), box.centre[0], box.width - 8
    canvas.box(box, SEAT_COLOURS[on["seat"]], GOLD if tile == view["selected"] else None)
    notes = [f"P{on['seat']} {tile}", *(standing_notes(on) or [face["skills"]])]
    canvas.text((x, box.y + 12), face["title"], 12, "white", width=width)
    canvas.text((x, box.y + 32), f"{on['attack']} / {on['defense']}", 20, "white", width=width)
    canvas.text((x, box.y + 51), ", ".join(filter(None, notes)), 10, "white", width=width)


def _face(guide: Guide, card: str) -> Face:
    face = guide.game.card_face(card)
    return Face(
        face["title"],
        face["mark"] or face["kind"].upper(),
        face["ability"] or face["note"],
        _COLOURS[face["kind"]],
    )

"""A match as a picture."""

from collections.abc import Mapping

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.scuffle.config import Card
from matclash_env.games.scuffle.render.faces import ability_text
from matclash_env.games.scuffle.render.narration import period_name
from matclash_env.games.scuffle.render.text import pending_effects
from matclash_env.games.scuffle.rules.state import ROW_SIZE
from matclash_env.render.canvas import LINE, MUTED, Box, Canvas, Face, caption, side_by_side
from matclash_env.render.guide import Guide
from matclash_env.render.words import counted, player, tally, titled
from matclash_env.render.wrestlers import draw_mat

_COLOURS = {"blue": "#2a62b8", "yellow": "#b08400", "green": "#26803f"}


def draw(guide: Guide, cards: Mapping[str, Card], view: View) -> Array:
    seat, rival = view["seat"], other(view["seat"])
    canvas = Canvas(guide.game.title, period_name(view["period"]))
    canvas.backs(Box(230, 48, 300, 48), view["hand_sizes"][rival], rival)
    draw_mat(canvas, (668, 240), 116, view["top"])
    for each, panel_y, row_y in ((rival, 50, 108), (seat, 316, 336)):
        calls = [counted(count, f"{chart} call") for chart, count in view["infractions"][each].items()]
        lines = [
            *calls,
            titled(", ".join((["dealer"] if each == view["dealer"] else []) + pending_effects(view, each))),
        ]
        canvas.scoreboard(Box(16, panel_y, 196, 112), view, each, str(view["score"][each]), lines)
        row = view["rows"][each]
        for place, box in enumerate(side_by_side(ROW_SIZE, Box(230, row_y, 300, 92), 76, gap=10)):
            if place < len(row):
                canvas.card(box, _face(cards[row[place]]))
            else:
                canvas.box(box, None, LINE)
    canvas.text((114, 228), f"{counted(view['pile_size'], 'card')} in the pile", 14, MUTED)
    canvas.text((114, 250), f"{counted(view['turns_left'], 'turn')} on the clock", 14, MUTED)
    if known := view["known"][rival]:
        held = tally(map(guide.card_label, known))
        canvas.paragraph(Box(544, 44, 248, 72), f"{player(rival)} is known to hold {held}", 12, MUTED)
    if attack := view["attack"]:
        canvas.paragraph(Box(226, 216, 76, 104), f"{player(attack['by'])} attacks", 15)
        canvas.card(Box(386, 222, 76, 92), _face(cards[attack["on"]]))
        canvas.card(Box(306, 214, 88, 108), _face(cards[attack["card"]]))
    canvas.hand(view["hand"], lambda card: _face(cards[card]), lambda card: guide.playable(card, view))
    return canvas.finish(caption(view, guide.prompt(view)))


def _face(card: Card) -> Face:
    face = _plain_face(card)
    if not card.abilities:
        return face
    detail = f"{card.attack}/{card.defend}" if card.attack else card.chart or ""
    return face._replace(mark=f"{face.mark} {detail}".strip(), note=ability_text(card))


def _plain_face(card: Card) -> Face:
    name, place = titled(card.name), f" ({card.needs})" if card.needs else ""
    if card.type == "action":
        return Face(name, str(card.colour)[0].upper(), "action", _COLOURS[str(card.colour)])
    if card.type == "scoring":
        mark = "FALL" if card.points == "fall" else f"+{card.points}"
        return Face(name + place, mark, f"attack {card.attack}, defend {card.defend}", "#555f69")
    if card.type == "infraction":
        return Face(name + place, "!", f"{card.chart} call", "#a3302a")
    return Face(
        name + place, *(("AGAIN", "redraw") if card.type == "conduct" else ("END", "new hands")), "#15181b"
    )

"""A bout as a picture."""

from matclash_env.core.game import Game, View
from matclash_env.core.state import Array, other
from matclash_env.games.mat_clash.render.text import bout_number, marks
from matclash_env.render.canvas import MUTED, PANEL, Box, Canvas, Face, caption
from matclash_env.render.words import counted, player, tally
from matclash_env.render.wrestlers import draw_mat

_SCORING = "#26734d"
_COLOURS = {"fall": "#a3302a", "tempo": "#7a4fa3", "guard": "#33608f", "wild": "#33608f"}


def render_image(game: Game, view: View) -> Array:
    def face(card: str) -> Face:
        printed = game.card_face(card)
        colour = _COLOURS.get(printed["kind"], _SCORING)
        return Face(printed["title"], printed["badge"], printed["ability"] or printed["note"], colour)

    seat, rival, dual, guide = view["seat"], other(view["seat"]), "bouts" in view, game.guide
    canvas = Canvas(game.title, f"Bout {bout_number(view)}" if dual else "")
    canvas.backs(Box(230, 50, 340, 54), view["hand_sizes"][rival], rival)
    if view["shown"][rival]:
        seen = tally(map(guide.card_label, view["shown"][rival]))
        canvas.text((400, 118), f"Seen: {seen}", 13, MUTED, width=340)
    draw_mat(canvas, (400, 286), 150, view["top"])
    for each, y, marks_y in ((rival, 50, 176), (seat, 316, 302)):
        lines = [
            f"{counted(view['hand_sizes'][each], 'card')} in hand",
            f"{counted(view['draws_left'][each], 'draw')} left",
            *([counted(view["team_score"][each], "team point")] if dual else []),
        ]
        canvas.scoreboard(Box(16, y, 196, 112), view, each, str(view["score"][each]), lines)
        if hanging := ", ".join(marks(view, each)):
            canvas.text((114, marks_y), hanging, 13, width=196)
    canvas.text((114, 228), f"{counted(view['pile_size'], 'card')} in the pile", 14, MUTED)
    canvas.text((114, 250), counted(view["transitions"], "transition"), 14, MUTED)
    for each, y in ((rival, 50), (seat, 336)):
        canvas.box(Box(588, y, 196, 92), PANEL)
        played = tally(map(guide.card_label, view["played"][each]))
        if "discarded" in view and view["discarded"][each]:
            played += f"; discarded {tally(map(guide.card_label, view['discarded'][each]))}"
        canvas.text((686, y + 13), f"{player(each)} has played", 13)
        canvas.paragraph(Box(594, y + 24, 184, 64), played, 11, MUTED)
    if attack := view["attack"]:
        canvas.text((686, 166), f"{player(attack['by'])} attacks", 15)
        canvas.card(Box(634, 182, 104, 138), face(attack["card"]))
    canvas.hand(view["hand"], face, lambda card: guide.playable(card, view))
    return canvas.finish(caption(view, guide.prompt(view)))

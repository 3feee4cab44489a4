"""A bout as a picture."""

from typing import TYPE_CHECKING

from matclash_env.core.game import View
from matclash_env.core.state import Array, other
from matclash_env.games.mat_clash.render.guide import NEEDS
from matclash_env.games.mat_clash.rules.cards import Card, is_skip, is_threat
from matclash_env.render.canvas import MUTED, PANEL, Box, Canvas, Face, caption
from matclash_env.render.words import counted, player, tally
from matclash_env.render.wrestlers import draw_mat

if TYPE_CHECKING:
    from matclash_env.games.mat_clash.render.guide import MatClashGuide

_MARKS = {
    Card.PIN: ("FALL", "any position"),
    Card.MAT_BEAST: ("FALL", "any position"),
    Card.DEFENSE: ("STOP", "when attacked"),
    Card.MOMENTUM: ("SKIP", "after a card"),
    Card.STALLING: ("-1", "skip and draw"),
    Card.CUT_EM: ("-1", "after a takedown"),
    Card.WILD: ("?", "as another card"),
    Card.COMEBACK: ("=", "level the score"),
    Card.SCRAMBLE: ("", "counter"),
    Card.CLONE: ("COPY", "counter"),
}


def draw(guide: "MatClashGuide", view: View) -> Array:
    seat, rival, dual = view["seat"], other(view["seat"]), "bouts" in view
    canvas = Canvas(guide.game.title, f"Bout {len(view['bouts']) + (view['result'] is None)}" if dual else "")
    canvas.backs(Box(230, 50, 340, 54), view["hand_sizes"][rival], rival)
    if view["shown"][rival]:
        seen = tally(map(guide.card_label, view["shown"][rival]))
        canvas.text((400, 118), f"Seen: {seen}", 13, MUTED, width=340)
    draw_mat(canvas, (400, 286), 150, view["top"])
    for each, y in ((rival, 50), (seat, 316)):
        lines = [
            f"{counted(view['hand_sizes'][each], 'card')} in hand",
            f"{counted(view['draws_left'][each], 'draw')} left",
            *([counted(view["team_score"][each], "team point")] if dual else []),
        ]
        canvas.scoreboard(Box(16, y, 196, 112), view, each, str(view["score"][each]), lines)
    canvas.text((114, 228), f"{counted(view['pile_size'], 'card')} in the pile", 14, MUTED)
    canvas.text((114, 250), counted(view["transitions"], "transition"), 14, MUTED)
    for each, y in ((rival, 50), (seat, 336)):
        canvas.box(Box(588, y, 196, 92), PANEL)
        played = tally(map(guide.card_label, view["played"][each]))
        canvas.text((686, y + 13), f"{player(each)} has played", 13)
        canvas.paragraph(Box(594, y + 24, 184, 64), played, 11, MUTED)
    if attack := view["attack"]:
        canvas.text((686, 166), f"{player(attack['by'])} attacks", 15)
        canvas.card(Box(634, 182, 104, 138), _face(guide, attack["card"]))
    canvas.hand(view["hand"], lambda card: _face(guide, card), lambda card: guide.playable(card, view))
    return canvas.finish(caption(view, guide.prompt(view)))


def _face(guide: "MatClashGuide", card: str) -> Face:
    kind = guide.game.style.cards[card]
    mark, note = _MARKS.get(kind) or ("", NEEDS[kind] + ", fall threat" * is_threat(kind))
    if kind == Card.PIN and guide.game.config.rules.pin_from_top_only:
        note = "on top"
    scores = kind in NEEDS or kind == Card.COMEBACK
    colour = (
        "#a3302a" if is_threat(kind) else "#7a4fa3" if is_skip(kind) else "#26734d" if scores else "#33608f"
    )
    return Face(guide.card_label(card), mark or f"+{guide.game.style.points[kind]}", note, colour)

"""The coach's messages: a hint, and the parts of a review."""

from matclash_app.session import review
from matclash_app.session.session import Session
from matclash_app.web.table import Message, Table
from matclash_app.web.visit import scene


def hint(table: Table, position: int = -1) -> Message:
    session, guide = table.session, table.deck.game.guide
    env = session.env_at(position)
    advice, view = session.coach.hint(env), env.view(env.agent_selection)
    moves = [
        {"name": move, "label": guide.action_label(move, view), "probability": probability}
        for move, probability in advice.policy.items()
    ]
    return {"version": table.version, "moves": moves, "chance": advice.chance, "note": advice.note}


def overview(table: Table, seat: int) -> Message:
    table.require_no_secrets()
    session = table.session
    listeners = session.listeners(seat)
    return {
        "log": [table.line(at, listeners, table.person) for at in range(len(session.steps) + 1)],
        "chances": list(review.chances(session, seat).items()),
        "note": table.deck.coach.note,
    }


def position(table: Table, seat: int, number: int) -> Message:
    """A past position with all cards shown; where the seat was to move, also the hint and the move."""
    table.require_position(number)
    shown, later = scene(table, seat, number, shows_all=True), table.session.steps[number:]
    is_mover = shown["view"]["to_move"] == seat
    return {
        "scene": shown,
        "hint": hint(table, number) if is_mover else None,
        "played": later[0].move if is_mover and later else None,
    }


def mistakes(session: Session, seat: int, since: int) -> list[Message]:
    """The seat's costliest moves. That takes seconds, so give it a session that no table is using."""
    found = []
    for mistake in review.costliest(session, seat, since=since):
        move, better = review.in_words(session, mistake)
        words = {"move": move, "better": better, "why": review.why(session, mistake)}
        found.append(vars(mistake) | words | {"better_move": mistake.better})
    return found

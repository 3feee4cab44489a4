"""A view as lines of text."""

from collections.abc import Iterator
from typing import Any

from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.grapple.render.words import (
    POSTURE_WORDS,
    hand_notes,
    high_first,
    item_words,
    printed_rank,
    stage_words,
    stakes,
)
from matclash_env.games.grapple.rules.grid import square_name
from matclash_env.games.grapple.rules.state import BOARD, Pool
from matclash_env.render.words import counted, player

_SUITS = dict(zip("cdhs", "♣♦♥♠", strict=True))
_NOTES = {"ally": "has an ally", "throw_earned": "has a throw to take", "loses_round": "loses a round"}


def lines(view: View) -> Iterator[str]:
    hold = f"wrestling, {stage_words(view['progression'])}" if view["wrestling"] else "not wrestling"
    yield f"Round {view['round']} of {view['round_limit']}, {player(view['turn'])}'s: {hold}"
    if view["pinned_rounds"]:
        yield f"Pinned for {view['pinned_rounds']} of the {counted(view['pin_rounds'], 'round')} of a fall"
    yield from _grid(view)
    seats = other(view["seat"]), view["seat"]  # The viewer comes last, next to their cards.
    for seat in seats:
        pools = ", ".join(f"{pool.label.title()} {view[pool.label][seat]}" for pool in Pool)
        notes = [
            POSTURE_WORDS[view["posture"][seat]],
            *(note for key, note in _NOTES.items() if view[key][seat]),
        ]
        yield f"{player(seat)}{' (you)' * (seat == view['seat'])}: {pools}"
        yield f"  {view['skill'][seat]} skill, {', '.join(notes)}"
        yield f"  holds {item_words(view, 'in_hand', seat)}, keeps {item_words(view, 'kept', seat)}"
    if versus := view["versus"]:
        title = "Last Versus" if view["phase"] == "round" else "Versus"
        yield f"{title}, {player(versus['attacker'])} attacking: {stakes(versus)}"
        yield _holding(view, versus, seats[0])
        yield f"  Board     {' '.join([*map(_card, versus['board']), *['..'] * BOARD][:BOARD])}"
        yield _holding(view, versus, seats[1])


def _grid(view: View) -> Iterator[str]:
    columns, rows = view["grid"]
    marks = {square: str(seat) for seat, square in enumerate(view["squares"])}
    for row in reversed(range(rows)):
        squares = " ".join(marks.get(square_name(column, row), ".") for column in range(columns))
        yield f"{row + 1:>3} {squares}" + ("   north is up" if row == rows - 1 else "")
    yield "    " + " ".join(square_name(column, 0)[0] for column in range(columns))


def _card(card: str) -> str:
    return printed_rank(card) + _SUITS[card[1]]


def _holding(view: View, versus: dict[str, Any], seat: int) -> str:
    hidden, face_up = versus["hidden"][seat], versus["face_up"][seat]
    cards = ["??"] * versus["hidden_sizes"][seat] if hidden is None else map(_card, high_first(hidden))
    shown = f" + {' '.join(map(_card, high_first(face_up)))} face up" if face_up else ""
    notes = hand_notes(view, seat)
    return f"  {player(seat)}  {' '.join(cards)}{shown}" + (f": {notes}" if notes else "")

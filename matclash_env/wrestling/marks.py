"""What abilities have left hanging over a wrestler, in words, from a view."""

from collections.abc import Iterator

from matclash_env.core.game import View
from matclash_env.render.words import counted, sentences, titled

_AMOUNTS = {
    "to_discard": "must discard {}",
    "to_draw": "then draws {}",
    "bonus": "next card scores +{}",
    "scoring_bonus": "next scoring card scores +{}",
    "loses_turn": "loses a turn",
    "takes_turn": "has the next turn",
}


def shared_marks(view: View, seat: int) -> Iterator[str]:
    for key, words in _AMOUNTS.items():
        if key in view and view[key][seat]:
            yield words.format(view[key][seat])
    spent = (limit["card"] for limit in view.get("limits", ()) if limit["left"][seat] == 0)
    for card in dict.fromkeys(spent):
        yield f"{titled(card)} used up"


def uses_left(view: View, card: str) -> str:
    """For the view's seat, of the card with this printed name. Empty if it has no limit."""
    limits = [limit for limit in view.get("limits", ()) if limit["card"] == card]
    lines = []
    for limit in limits:
        left = limit["left"][view["seat"]]
        which = "That ability" if len(limits) == 1 else f"'{titled(limit['ability'])}'"
        lines.append(f"{which} has {counted(left, 'use')} left." if left else f"{which} is used up.")
    return sentences(*lines)


def bonus_for(view: View, has_points: bool) -> int:
    """What a card would gain if the view's seat played it now."""
    keys = ("bonus", "scoring_bonus") if has_points else ("bonus",)
    return sum(view[key][view["seat"]] for key in keys if key in view)


def bonus_text(bonus: int, is_counted: bool) -> str:
    """`is_counted` is whether the points that were just named hold it already."""
    if not bonus:
        return ""
    return f"That includes a bonus of {bonus}." if is_counted else f"It scores a bonus of {bonus}."

"""What abilities leave for later in both games: its place in the state, the observation and the view."""

from typing import Any

import numpy as np

from matclash_env.cards.wrestling import MAX_AMOUNT, MAX_BONUS
from matclash_env.core.observation import Field, put_pair
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Array, Record
from matclash_env.jit.compiling import inlined_rule, rule
from matclash_env.wrestling.limits import MAX_LIMITED, Limits

PENDING = (
    ("draws_later", np.int16, (2,)),  # After the discards.
    ("bonus", np.int16, (2,)),
    ("scoring_bonus", np.int16, (2,)),
)
"""Fields for a state."""
USE_COUNTS = ("uses", np.int8, (MAX_LIMITED, 2))
"""One more, by limited ability and seat. It is large, so it goes last."""

TO_DRAW = Field(
    "to_draw",
    "the cards that each will draw after discarding",
    (2,),
    high=MAX_DECK,
    unit=2,
    when=lambda r: r.has_later_draws,
)
BONUSES = tuple(
    Field(name, meaning, (2,), high=MAX_BONUS, unit=2, when=lambda r: r.has_bonuses)
    for name, meaning in (
        ("bonus", "the bonus that waits for each one's next card"),
        ("scoring_bonus", "the bonus that waits for each one's next scoring card"),
    )
)
USES = Field(
    "uses",
    "a pair for each limited ability: how often each has used it",
    (MAX_LIMITED, 2),
    high=MAX_AMOUNT,
    rows=lambda r: range(r.limited),
)


@rule
def clear_shared(s: Record, r: Record) -> None:
    for seat in range(2):
        s.draws_later[seat] = s.bonus[seat] = s.scoring_bonus[seat] = 0
        for limit in range(r.limited):
            s.uses[limit, seat] = 0


@inlined_rule
def observe_shared(s: Record, r: Record, seat: int, o: Record) -> None:
    put_pair(o.to_draw, s.draws_later, seat)
    put_pair(o.bonus, s.bonus, seat)
    put_pair(o.scoring_bonus, s.scoring_bonus, seat)
    for limit in range(r.limited):
        put_pair(o.uses[limit], s.uses[limit], seat)


def shared_view(s: Record | Array, r: Record, limits: Limits) -> dict[str, Any]:
    """A key is there only if the deck has a word for it."""
    view: dict[str, Any] = {}
    if r.has_later_draws:
        view["to_draw"] = s["draws_later"].tolist()
    if r.has_bonuses:
        view |= {key: s[key].tolist() for key in ("bonus", "scoring_bonus")}
    if r.limited:
        view["limits"] = limits.view(s["uses"])
    return view

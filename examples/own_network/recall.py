"""A game that needs memory. Each seat is shown a colour of its own once, and must name it later.

Every decision before the naming is forced. A seat that is right beats one that is wrong. Against `random`,
guessing scores 50%, and perfect recall 87.5%.
"""

import numpy as np

import matclash_env
from matclash_env.protocol import (
    NO_OPTIONS,
    NOBODY,
    Core,
    Field,
    Game,
    below,
    finish,
    other,
    rule,
    state_type,
)

COLOURS = ("red", "green", "blue", "yellow")
WAIT = len(COLOURS)
NAMING = 6
"""The first turn on which a colour is named."""


@rule
def reset(s, r):
    s.colour[0], s.colour[1], s.to_move = below(s.rng, WAIT), below(s.rng, WAIT), below(s.rng, 2)


@rule
def legal(s, r, allowed):
    for action in range(WAIT + 1):
        allowed[action] = (action == WAIT) == (s.turn < NAMING)


@rule
def apply(s, r, action):
    s.named[s.to_move], s.turn, s.to_move = action, s.turn + 1, other(s.to_move)
    if s.turn == NAMING + 2:
        right = s.named[0] == s.colour[0], s.named[1] == s.colour[1]
        finish(s, NOBODY if right[0] == right[1] else int(right[1]), 0)


@rule
def observe(s, r, seat, o):
    o.shown[s.colour[seat]] = s.turn < 2
    o.turn[s.turn] = 1


@rule
def redeal(s, r, seat):
    s.colour[other(seat)], s.named[other(seat)] = below(s.rng, WAIT), below(s.rng, WAIT)


@matclash_env.register
class Recall(Game):
    name = "recall"
    title = "Recall"
    core = Core(
        name="recall",
        state=state_type(("colour", np.int8, 2), ("named", np.int8, 2), ("turn", np.int8)),
        rules=NO_OPTIONS,
        fields=(Field("shown", "my colour, at first", (WAIT,)), Field("turn", "one-hot", (NAMING + 3,))),
        action_slots=WAIT + 1,
        reset=reset,
        legal=legal,
        apply=apply,
        observe=observe,
        redeal=redeal,
    )
    endings = ("named",)
    step_limit = 20

    def actions(self):
        return {name: slot for slot, name in enumerate((*COLOURS, "wait"))}

    def view(self, s, seat):
        return {"hand": [COLOURS[s.colour[seat]]] if s.turn < 2 else [], "turn": int(s.turn)}

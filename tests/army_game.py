"""A game from another package, in which each player brings a deck. It has no card list."""

from collections import Counter

import numpy as np

from matclash_env.protocol import (
    NOBODY,
    Core,
    Field,
    Game,
    Section,
    below,
    fill,
    finish,
    other,
    record_type,
    rule,
    state_type,
)

POWER = {"key": 0, "lock": 0, "spy": 0, "dud": 0, "cook": 1, "page": 1, "archer": 2, "guard": 2, "knight": 3}
POWER |= {"rider": 3, "lancer": 3, "pike": 2, "scout": 1, "squire": 2}
KEY, LOCK, SPY, KINDS, HAND = 0, 1, 2, len(POWER), 6
MARCH, REST = 0, 1


@rule
def reset(s, r):
    s.to_move = below(s.rng, 2)
    for seat in range(2):
        for _ in range(HAND):
            place, kind = below(s.rng, r.decks[seat].sum()), 0
            while place >= r.decks[seat, kind]:
                place -= r.decks[seat, kind]
                kind += 1
            s.hands[seat, kind] += 1
            s.might[seat] += r.power[kind]
        if s.hands[seat, KEY] and s.hands[seat, LOCK]:
            s.might[seat] += r.treasure


@rule
def legal(s, r, allowed):
    allowed[MARCH] = allowed[REST] = True


@rule
def apply(s, r, action):
    seat = s.to_move
    if action == MARCH:
        s.score[seat] += s.might[seat]
    s.moves += 1
    if s.hands[seat, SPY] >= r.spies_to_win:
        finish(s, seat, 1)
    elif s.moves == 6:
        finish(s, NOBODY if s.score[0] == s.score[1] else int(s.score[1] > s.score[0]), 0)
    s.to_move = other(seat)


@rule
def observe(s, r, seat, o):
    o.moves[s.moves] = 1


@rule
def redeal(s, r, seat):
    pass


@rule
def heuristic(o, r, allowed, merit):
    merit[MARCH] = r.is_heuristic_sound


class Config(Section):
    decks: list[dict[str, int]] = [dict.fromkeys(POWER, 1) | {"cook": 3}] * 2
    treasure: int = 0
    spies_to_win: int = 9
    is_heuristic_sound: int = 1


class Armies(Game):
    """Each draws six cards, and scores their power at each march. A key with a lock adds the `treasure`."""

    name = "armies"
    title = "Armies"
    endings = ("battle", "plot")
    config_type = Config
    card_names = list(POWER)
    core = Core(
        name="armies",
        state=state_type(
            ("hands", np.int8, (2, KINDS)),
            ("might", np.int16, (2,)),
            ("score", np.int16, (2,)),
            ("moves", np.int8),
        ),
        rules=record_type(
            ("decks", np.int16, (2, KINDS)),
            ("power", np.int16, (KINDS,)),
            *((name, np.int16) for name in ("treasure", "spies_to_win", "is_heuristic_sound")),
        ),
        fields=(Field("moves", "one-hot", (7,)),),
        action_slots=2,
        reset=reset,
        legal=legal,
        apply=apply,
        observe=observe,
        redeal=redeal,
        heuristic=heuristic,
    )

    def deck(self):
        return sum(map(Counter, self.config.decks), Counter())

    def write_rules(self, r):
        decks = [[deck.get(card, 0) for card in POWER] for deck in self.config.decks]
        fill(r, **self.config.model_dump() | {"decks": decks, "power": list(POWER.values())})

    def actions(self):
        return {"march": MARCH, "rest": REST}

    def view(self, s, seat):
        return {"hand": [], "score": s.score.tolist()}

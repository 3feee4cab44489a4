"""The words for abilities that Mat Clash and SCUFFLE! share. "You" are the player of the card."""

from collections.abc import Mapping, Sequence
from enum import auto

from matclash_env.cards.abilities import Vocabulary
from matclash_env.cards.phrases import Choice, Number, Phrase
from matclash_env.jit.compiling import Code

MAX_AMOUNT = 9
_PLACES = {"neutral": "in neutral", "top": "on top", "bottom": "on the bottom"}


class Trigger(Code):
    PLAY = 0
    SCORING = auto()
    STOPPED = auto()


class Condition(Code):
    AHEAD = 0
    BEHIND = auto()
    POSITION = auto()
    FEW_CARDS = auto()


class Effect(Code):
    DRAW = 0
    DISCARD = auto()
    OPPONENT_DISCARDS = auto()
    OPPONENT_SHOWS = auto()
    SCORE = auto()
    LOSE = auto()
    OPPONENT_LOSES = auto()
    POSITION = auto()
    PLAY_AGAIN = auto()
    SKIP = auto()


def wrestling_vocabulary(
    positions: Mapping[str, int], only: Mapping[Effect, Sequence[Trigger]] | None = None
) -> Vocabulary:
    """Its fields are `amount` and `position`. `only` keeps some effects to some triggers."""

    def effect(code: Effect, *wordings: str) -> Phrase:
        return Phrase(code, *wordings, only=(only or {}).get(code))

    places = {_PLACES[name]: value for name, value in positions.items() if name in _PLACES}
    for start in ("", "in ", "on ", "in the ", "on the "):
        places |= {start + name: value for name, value in positions.items()}
    return Vocabulary(
        slots={
            "n": Number(1, MAX_AMOUNT),
            "few": Number(0, MAX_AMOUNT),
            "position": Choice("position", positions),
            "place": Choice("position", places),
        },
        triggers=[
            Phrase(Trigger.PLAY, "on play", "when played"),
            Phrase(Trigger.SCORING, "on scoring|score", "when it scores"),
            Phrase(Trigger.STOPPED, "on being stopped", "on stop|stopped", "when stopped"),
        ],
        conditions=[
            Phrase(Condition.AHEAD, "[you are] ahead"),
            Phrase(Condition.BEHIND, "[you are] behind"),
            Phrase(Condition.POSITION, "[you are] {place} [position]"),
            Phrase(
                Condition.FEW_CARDS,
                "[you are] holding at most {few} card(s)",
                "[you are] holding {few} [card(s)] or fewer|less [card(s)]",
            ),
        ],
        effects=[
            effect(Effect.DRAW, "draw {n} [card(s)]"),
            effect(Effect.DISCARD, "discard {n} [card(s)]"),
            effect(Effect.OPPONENT_DISCARDS, "[the|your] opponent discards {n} [card(s)]"),
            effect(Effect.OPPONENT_SHOWS, "[the|your] opponent shows|reveals {n} [card(s)]"),
            effect(Effect.SCORE, "score {n} [point(s)]"),
            effect(Effect.LOSE, "lose {n} [point(s)]"),
            effect(Effect.OPPONENT_LOSES, "[the|your] opponent loses {n} [point(s)]"),
            effect(Effect.POSITION, "go|move to {position} [position]"),
            effect(Effect.PLAY_AGAIN, "play again"),
            effect(
                Effect.SKIP, "skip [the|your] opponent's turn", "skip", "[the|your] opponent skips [a turn]"
            ),
        ],
    )

"""The words for abilities of Mat Clash and SCUFFLE!. "You" are the player of the card.

Prices are in points of Mat Clash. What a word does is in `wrestling/conditions.py`, or for an effect in
each game's `rules/abilities.py`.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, auto

from matclash_env.cards.slots import Choice, Number
from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.cards.words import Form, More, Word, Words
from matclash_env.jit.compiling import Code

MAX_AMOUNT = 9
MAX_BONUS = 99
"""The bonuses that wait for a card add up to this at most."""
OVERTIME = 4
"""As the number of a period."""
_PLACES = {"neutral": "in neutral", "top": "on top", "bottom": "on the bottom"}


class Trigger(Words):
    PLAY = Word("on play", "when played", note="The card is played.")
    SCORING = Word(
        "on scoring|score [even if stolen]", "when it scores", note="The card scores points of its own."
    )
    KEEPING = Word("on keeping its points", note="Nothing can take the card's points away any more.")
    STOPPED = Word("on being stopped", "on stop|stopped", "when stopped", note="The card is answered.")
    STOPPING = Word("on stopping an attack", "on defending", note="The card is played to answer another.")


class Limit(Words):
    BOUT = Word(
        Form("once a bout|match|game", amount=1),
        Form("twice a bout|match|game", amount=2),
        Form("{n} times a bout|match|game"),
        note="For each player, over all copies of the card.",
        share=0.6,
    )
    PERIOD = Word(
        Form("once a period", amount=1),
        Form("twice a period", amount=2),
        Form("{n} times a period"),
        note="The same, counted afresh in each period.",
    )


class Cost(Words):
    DISCARD = Word("discard {n} [card(s)]", price=-0.6, more=More.WORSE, note="You choose the cards.")
    LOSE = Word("lose {n} [point(s)]", price=-1, more=More.WORSE, note="You must have that many points.")


class Moment(Code):
    """When a condition is judged."""

    BEFORE_CARD = 0
    BEFORE_ABILITIES = auto()
    BY_THEN = auto()


MOMENTS = {
    "before this card": Moment.BEFORE_CARD,
    "before abilities": Moment.BEFORE_ABILITIES,
    "by then": Moment.BY_THEN,
}


class Subject(Enum):
    """What a condition looks at."""

    SCORE = auto()
    POSITION = auto()
    HANDS = auto()


class _Changing(Word):
    """A condition that a card can change, so that it may name the moment at which it is judged."""

    def __init__(
        self, subject: Subject, who: str, *tests: Sequence[str], note: str, share: float | None = None
    ) -> None:
        """Each of `tests` holds the wordings of one form, without `who`."""
        self.subject = subject
        forms = []
        for wordings in tests:
            forms += [
                Form(*(f"{who} {test}" for test in wordings)),
                Form(
                    *(f"{who} {test} before this card" for test in wordings),
                    *(f"{who} already {test}" for test in wordings),
                    moment=Moment.BEFORE_CARD,
                    only=(Trigger.PLAY, Trigger.STOPPING),
                    listed=False,
                ),
                Form(
                    *(f"{who} {test} before abilities" for test in wordings),
                    moment=Moment.BEFORE_ABILITIES,
                    listed=False,
                ),
                Form(
                    *(f"{who} {test} (by then | afterwards | after that)" for test in wordings),
                    *(f"{who} then|now {test}" for test in wordings),
                    moment=Moment.BY_THEN,
                    listed=False,
                ),
            ]
        super().__init__(*forms, note=note, share=share)


_YOU, _THEY = "[you are]", "[the|your] opponent is"
_AT_MOST = ["holding at most {few} card(s)", "holding {few} [card(s)] or fewer|less [card(s)]"]
_AT_LEAST = ["holding at least {many} card(s)", "holding {many} [card(s)] or more [card(s)]"]


class Condition(Words):
    AHEAD = _Changing(
        Subject.SCORE,
        _YOU,
        ["ahead"],
        ["ahead by at least {many}"],
        note="Your score is the higher.",
        share=0.4,
    )
    BEHIND = _Changing(
        Subject.SCORE,
        _YOU,
        ["behind"],
        ["behind by at least {many}"],
        note="Your score is the lower.",
        share=0.35,
    )
    TIED = _Changing(Subject.SCORE, _YOU, ["tied|level"], note="The scores are equal.")
    POSITION = _Changing(Subject.POSITION, _YOU, ["{place} [position]"], note="That is your position.")
    FEW_CARDS = _Changing(Subject.HANDS, _YOU, _AT_MOST, note="The card that is played does not count.")
    MANY_CARDS = _Changing(Subject.HANDS, _YOU, _AT_LEAST, note="The card that is played does not count.")
    OPPONENT_FEW_CARDS = _Changing(Subject.HANDS, _THEY, _AT_MOST, note="By the size of their hand.")
    OPPONENT_MANY_CARDS = _Changing(Subject.HANDS, _THEY, _AT_LEAST, note="By the size of their hand.")
    PERIOD = Word(
        Form("in overtime", period=OVERTIME), Form("in period {period}"), note="Overtime is not period 3."
    )


def subject_of(condition: Condition) -> Subject | None:
    """None for one that no card changes."""
    return condition.word.subject if isinstance(condition.word, _Changing) else None


class Effect(Words):
    DRAW = Word("draw {n} [card(s)]", price=1, more=More.BETTER, note="You draw private cards.")
    DRAW_LATER = Word(
        "draw {n} [card(s)] after discarding",
        price=1,
        more=More.BETTER,
        note="You draw once you have chosen your discards.",
    )
    OPPONENT_DRAWS = Word(
        "[the|your] opponent draws {n} [card(s)]", price=-1, more=More.WORSE, note="They draw private cards."
    )
    DISCARD = Word(
        "discard {n} [card(s)] [after drawing]",
        price=-0.6,
        more=More.WORSE,
        note="You choose the cards, after all else that the move does.",
    )
    OPPONENT_DISCARDS = Word(
        "[the|your] opponent discards {n} [card(s)]",
        price=0.6,
        more=More.BETTER,
        note="They choose the cards, after all else that the move does.",
    )
    DISCARD_AT_RANDOM = Word(
        "discard {n} [card(s)] at random", price=-1, more=More.WORSE, note="Chance picks from your hand."
    )
    OPPONENT_DISCARDS_AT_RANDOM = Word(
        "[the|your] opponent discards {n} [card(s)] at random",
        price=1,
        more=More.BETTER,
        note="Chance picks from their hand.",
    )
    DISCARD_FROM_THEIR_ROW = Word(
        "discard {n} [card(s)] from [the|your] opponent's row",
        price=2,
        more=More.BETTER,
        note="You choose the colours.",
    )
    OPPONENT_DISCARDS_FROM_ROW = Word(
        "[the|your] opponent discards {n} [card(s)] from their row",
        price=1.5,
        more=More.BETTER,
        note="They choose the colours.",
    )
    DISCARD_FROM_ROW = Word(
        "discard {n} [card(s)] from your row", price=-1.5, more=More.WORSE, note="You choose the colours."
    )
    OPPONENT_SHOWS = Word(
        "[the|your] opponent shows|reveals {n} [card(s)]",
        price=0.2,
        more=More.BETTER,
        note="Chance picks from the cards that you have not seen.",
    )
    RETURN_TO_HAND = Word(
        "return to hand [after the attack]", price=1.5, note="The card goes back to your hand, face up."
    )
    SCORE = Word("score {n} [point(s)]", price=1, more=More.BETTER, note="No answer undoes these points.")
    OPPONENT_SCORES = Word(
        "[the|your] opponent scores {n} [point(s)]", price=-1, more=More.WORSE, note="They get the points."
    )
    LOSE = Word("lose {n} [point(s)]", price=-1, more=More.WORSE, note="No score goes below 0.")
    OPPONENT_LOSES = Word(
        "[the|your] opponent loses {n} [point(s)]", price=1, more=More.BETTER, note="No score goes below 0."
    )
    NEXT_CARD = Word(
        "your next card scores {bonus} [point(s)]",
        price=0.9,
        more=More.BETTER,
        note="The very next card that you play, even one with no points of its own.",
    )
    NEXT_SCORING_CARD = Word(
        "your next scoring card scores {bonus} [point(s)]",
        price=0.7,
        more=More.BETTER,
        note="The bonus waits for a card that has points of its own.",
    )
    POSITION = Word("go|move to {position} [position]", price=0, note="Both wrestlers move.")
    PLAY_AGAIN = Word("play again", price=1.5, note="You take another turn.")
    PLAY_AT_ONCE = Word(
        "play again at once", price=1, note="The next turn is yours, and nothing is saved for later."
    )
    PLAY_LATER = Word(
        "play again after your next card",
        price=1.5,
        note="So that card cannot be answered, but for a threat.",
    )
    SKIP = Word(
        "skip [the|your] opponent's [next] turn",
        "skip",
        "[the|your] opponent skips [a turn]",
        price=1.5,
        note="They lose their next turn, but may still answer.",
    )


def wrestling_vocabulary(positions: Mapping[str, int], lacks: Sequence[tuple[Words, str]] = ()) -> Vocabulary:
    """`lacks` are the words that the game refuses, each with the reason."""
    places = {_PLACES[name]: value for name, value in positions.items() if name in _PLACES}
    for start in ("", "in ", "on ", "in the ", "on the "):
        places |= {start + name: value for name, value in positions.items()}

    def own(words: Iterable[Words]) -> list[Words]:
        return [word for word in words if not any(word is lacked for lacked, _ in lacks)]

    return Vocabulary(
        slots={
            "n": Number(1, MAX_AMOUNT),
            "few": Number(0, MAX_AMOUNT),
            "many": Number(1, 20),
            "bonus": Number(1, MAX_AMOUNT, signed=True),
            "period": Number(1, OVERTIME - 1, field="period"),
            "position": Choice("position", positions),
            "place": Choice("position", places),
        },
        triggers=own(Trigger),
        limits=own(Limit),
        conditions=own(Condition),
        costs=own(Cost),
        effects=own(Effect),
        implied=(Trigger.PLAY,),
        refused=lacks,
    )

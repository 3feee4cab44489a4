"""ScrapLords' vocabulary of abilities, from the declarations in `words/`."""

from typing import Any

from matclash_env.cards.vocabulary import Vocabulary
from matclash_env.games.scraplords.rules.cards import HELD, TRAPS, Type
from matclash_env.games.scraplords.rules.words.conditions import Condition, Cost, Limit, Place
from matclash_env.games.scraplords.rules.words.effects import TRAIT_WORDS, Effect
from matclash_env.games.scraplords.rules.words.english import SNIPPETS
from matclash_env.games.scraplords.rules.words.slots import SLOTS
from matclash_env.games.scraplords.rules.words.triggers import (
    CALLED,
    IN_A_FIGHT,
    LASTING,
    ONE_SHOT_TRIGGERS,
    STEPS_WAIT_AFTER,
    Trigger,
)

__all__ = [
    "CALLED",
    "IN_A_FIGHT",
    "LASTING",
    "ONE_SHOT_TRIGGERS",
    "STEPS_WAIT_AFTER",
    "TRAIT_WORDS",
    "VOCABULARY",
    "Condition",
    "Cost",
    "Effect",
    "Limit",
    "Place",
    "Trigger",
]

_IN_ITS_FIGHT = {
    **dict.fromkeys(("attack_upgrade", "condition"), Trigger.ATTACKING),
    **dict.fromkeys(("defense_upgrade", "tele_portal", "bargaining_chip"), Trigger.DEFENDING),
}


def _implied(card: Any, is_paid_for: bool) -> tuple[Trigger, ...]:
    """The triggers of a sentence that names none. With a limit or a cost, its player calls on it."""
    kind = Type.CHARACTER if card is None else card.kind
    if TRAPS >> kind & 1:
        return (Trigger.SPRUNG,)
    if card is not None and card.type in _IN_ITS_FIGHT:
        return (_IN_ITS_FIGHT[card.type],)
    if kind != Type.CHARACTER and HELD >> kind & 1:
        return (
            (Trigger.BACK_LOT, Trigger.ACTION)
            if kind == Type.HELD_BOUNTY
            else (Trigger.ACTION, Trigger.BACK_LOT)
        )
    return (Trigger.FREE_ACTION,) if is_paid_for else LASTING


VOCABULARY = Vocabulary(
    slots=SLOTS,
    triggers=Trigger,
    places=Place,
    limits=Limit,
    costs=Cost,
    conditions=Condition,
    effects=Effect,
    implied=_implied,
    snippets=SNIPPETS,
)

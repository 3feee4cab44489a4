"""The names of the actions, which follow from the names of the cards."""

from collections.abc import Iterator, Sequence

from matclash_env.errors import InputError
from matclash_env.files.names import spelling
from matclash_env.games.scuffle.rules.cards import (
    CHARGE,
    CHOOSE,
    DEFEND,
    DISCARD,
    LET_SCORE,
    MAX_KINDS,
    PASS,
    PLAY,
    READY,
    CardType,
    Colour,
    Position,
)


def action_slots(names: Sequence[str], types: Sequence[CardType]) -> dict[str, int]:
    """Each action's slot by name, or an error if two cards or two actions would be typed alike."""
    actions = list(_actions(names, types))
    _refuse_twins("cards", names)
    _refuse_twins("actions", [name for name, _ in actions])
    return dict(actions)


def _actions(names: Sequence[str], types: Sequence[CardType]) -> Iterator[tuple[str, int]]:
    for card, name in enumerate(names):
        if types[card] == CardType.INFRACTION:
            yield from (
                (f"{name}_on_{colour.label}", CHARGE + colour * MAX_KINDS + card) for colour in Colour
            )
        else:
            yield name, PLAY + card
    for card, name in enumerate(names):
        if types[card] == CardType.ACTION:
            yield f"defend_{name}", DEFEND + card
    yield from ((f"discard_{name}", DISCARD + card) for card, name in enumerate(names))
    yield from ((f"choose_{position.label}", CHOOSE + position) for position in Position)
    yield from (("ready", READY), ("let_score", LET_SCORE), ("pass", PASS))


def _refuse_twins(things: str, names: Sequence[str]) -> None:
    seen: dict[str, str] = {}
    for name in names:
        if spelling(name) in seen:
            twins = f"'{seen[spelling(name)]}' and '{name}'"
            raise InputError(f"the {things} {twins} would be typed alike; rename a card, or list it once")
        seen[spelling(name)] = name

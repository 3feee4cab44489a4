"""Random configs, from small changes of the house deck to wholly new card lists."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from matclash_env.errors import InputError
from matclash_env.games.scuffle.config import read_abilities, triggers_of
from matclash_env.games.scuffle.rules.cards import WORDS, Chart, Colour, Position

_COLOURS = [colour.label for colour in Colour]
_POSITIONS = [position.label for position in Position]
_HOUSE_TYPES = {
    **dict.fromkeys(_COLOURS, "action"),
    **dict.fromkeys(("takedown", "escape", "reversal", "near_fall_2", "near_fall_3"), "scoring"),
    **dict.fromkeys(("penalty", "stalling"), "infraction"),
    "conduct": "conduct",
    "end_of_period": "end_of_period",
}
_T = TypeVar("_T")


def random_config(rng: np.random.Generator) -> dict[str, Any]:
    share_with_abilities = _pick(rng, (0, 0, 0.3, 0.7))
    make = _new_cards if rng.random() < 0.5 else _changed_cards
    config: dict[str, Any] = {"cards": make(rng, share_with_abilities)}
    if rng.random() < 0.4:
        config["charts"] = {chart.label: _chart(rng) for chart in Chart}
    if rng.random() < 0.4:
        turns = _pick(rng, (20, 40, 80, 150))
        config["rules"] = {"defending_ends_turn": rng.random() < 0.5, "period_turns": turns}
    if rng.random() < 0.25:
        config["rules"] = config.get("rules", {}) | {"hand_size": _between(rng, 4, 10)}
    return config


def _pick(rng: np.random.Generator, choices: Sequence[_T]) -> _T:
    return choices[int(rng.integers(len(choices)))]


def _between(rng: np.random.Generator, low: int, high: int) -> int:
    return int(rng.integers(low, high + 1))


def _chart(rng: np.random.Generator) -> list[int | str]:
    points = sorted(_between(rng, 0, 3) for _ in range(_between(rng, 1, 5)))
    return [*(step or "warning" for step in points), *(["disqualification"] if rng.random() < 0.7 else [])]


def _ability(rng: np.random.Generator, card_type: str, points: object = None) -> str:
    while True:
        count = 1 + (rng.random() < 0.25)
        text = "; ".join(WORDS.random_text(rng, triggers_of(card_type, points)) for _ in range(count))
        try:
            read_abilities(text, "card", card_type, points, False)
        except InputError:  # An effect that would do nothing on this type of card.
            continue
        return text


def _changed_cards(rng: np.random.Generator, share_with_abilities: float) -> dict[str, Any]:
    cards: dict[str, Any] = {}
    for number, name in enumerate(rng.permutation(list(_HOUSE_TYPES))[: _between(rng, 1, 6)].tolist()):
        card_type, is_new = _HOUSE_TYPES[name], rng.random() < 0.4
        least, most = {"action": (6, 20), "scoring": (2, 14)}.get(card_type, (1, 6))
        card: dict[str, Any] = {"count": _between(rng, 1, 6) if is_new else _between(rng, least, most)}
        if card_type == "scoring" and rng.random() < 0.6:
            card["points"] = _between(rng, 1, 5)
        if share_with_abilities and (number == 0 or rng.random() < share_with_abilities):
            card["ability"] = _ability(rng, card_type)
        cards[f"new_{name}" if is_new else name] = {"like": name, **card} if is_new else card
    if rng.random() < 0.3:
        cards["fall"] = {"count": _between(rng, 0, 3)}
    return cards


def _new_cards(rng: np.random.Generator, share_with_abilities: float) -> list[dict[str, Any]]:
    cards: list[dict[str, Any]] = []

    def add(card_type: str, most: int, least: int = 1, /, **keys: object) -> None:
        name = f"{card_type}_{1 + sum(card['type'] == card_type for card in cards)}"
        cards.append({"name": name, "type": card_type, "count": _between(rng, least, most), **keys})

    colours = rng.permutation(_COLOURS)[: _pick(rng, (2, 3, 3, 3))].tolist()
    needs = [*_POSITIONS, "any", "any", "any"]
    for colour in colours:
        add("action", 16, 7, colour=colour)
    for _ in range(_between(rng, 0, 3)):
        add("action", 5, colour=_pick(rng, colours))
    # There is a way to score from each position, and then any number more.
    for position in _POSITIONS + [_pick(rng, needs[:4]) for _ in range(_between(rng, 2, 24))]:
        falls = position == "top" and rng.random() < 0.1
        points = "fall" if falls else min(int(rng.geometric(0.45)), 8)
        colour_pair = {"attack": _pick(rng, colours), "defend": _pick(rng, colours)}
        after = (
            {}
            if rng.random() < 0.3
            else {"after": _pick(rng, ("top", "top", "neutral", "neutral", "bottom"))}
        )
        add("scoring", 1 if falls else 5, position=position, points=points, **colour_pair, **after)
    for _ in range(_between(rng, 0, 3)):
        add("infraction", 4, chart=_pick(rng, list(Chart)).label, position=_pick(rng, needs))
    for _ in range(_between(rng, 0, 3)):
        after = {"after": _pick(rng, _POSITIONS)} if rng.random() < 0.3 else {}
        add("conduct", 3, position=_pick(rng, needs), **after)
    for _ in range(_between(rng, 1, 2)):
        add("end_of_period", 3)
    if share_with_abilities:
        certain = _pick(rng, cards)
        for card in cards:
            if card is certain or rng.random() < share_with_abilities:
                card["ability"] = _ability(rng, card["type"], card.get("points"))
    return cards

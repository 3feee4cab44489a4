"""Pools of cards for the benchmarks of `build` and `meta`."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from matclash_env.registry import load_game


def varied_pool(seed: int, kinds: int = 50, planted: Sequence[dict[str, Any]] = ()) -> dict[str, Any]:
    """The cards of `junkyard_gangs` with other numbers, and more like them, which its own list lacks.

    A planted card is `like` one of the standard deck, and has a place chosen at random.
    """
    rng, config = np.random.default_rng(seed), load_game("scraplords", "junkyard_gangs").full_config()
    cards = [card | {"count": config["deck"].get(card["name"], card["count"])} for card in config["cards"]]
    more = kinds - len(cards) - len(planted)
    for number, index in enumerate(rng.choice(len(cards), more, replace=more > len(cards))):
        cards.append(cards[index] | {"name": f"extra {number}", "count": 0})
    for card in cards:
        for key in ("attack", "defense", "bonus"):
            if card.get(key):
                card[key] = max(1, card[key] + int(rng.integers(-1, 2)))
    standard = {card["name"]: card for card in load_game("scraplords").full_config()["cards"]}
    for card in planted:
        own = {key: value for key, value in card.items() if key != "like"}
        cards.insert(rng.integers(len(cards)), standard.get(card.get("like"), {}) | own | {"count": 0})
    return config | {"cards": cards, "deck": {}}

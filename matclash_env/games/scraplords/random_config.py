"""Playable configs at random, from a small edit of the house deck to a wholly new card list."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from matclash_env.games.scraplords.card_abilities import can_be_in_play, mistakes, triggers_of
from matclash_env.games.scraplords.rules.cards import BOUNTIES, HAND_SIZE, TRAPS, Type
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Trigger

Row = dict[str, Any]

_TAGS = ("pack", "heavy", "flyer")
_NEED_ABILITIES = (Type.PERK, Type.USABLE_ITEM)
_RANGES = {"attack": (1, 4), "defense": (2, 9), "value": (1, 3), "bonus": (1, 3)}


def random_config(rng: np.random.Generator, house_cards: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    has_abilities, change = bool(rng.random() < 0.5), rng.choice([0.1, 0.4, 1.0])
    if change < 1:
        cards = [_edited(rng, dict(card)) if rng.random() < change else dict(card) for card in house_cards]
        kinds = [_random_type(rng, has_abilities) for _ in range(rng.integers(int(12 * change) + 1))]
    else:
        cards = []
        kinds = [Type.CHARACTER] * 2 + [_random_type(rng, has_abilities) for _ in range(rng.integers(2, 30))]
    cards += [_new_card(rng, f"{kind.label}_{number}", kind) for number, kind in enumerate(kinds, 1)]
    if rng.random() < 0.35:
        _tilt(rng, cards)
    if has_abilities:
        _add_abilities(rng, cards, max(change, 0.25) * 0.7)
    config = {"cards": cards, "rules": _options(rng) if rng.random() < change else {}}
    _make_dealable(cards)
    if rng.random() < 0.2:
        config["decks"] = [{card["name"]: _own_count(rng, card) for card in cards} for _ in range(2)]
    return config


def _kind(card: Row) -> Type:
    return Type[card["type"].upper()]


def _between(rng: np.random.Generator, low: int, high: int) -> int:
    return int(rng.integers(low, high + 1))


def _random_type(rng: np.random.Generator, has_abilities: bool) -> Type:
    kinds = [kind for kind in Type if has_abilities or kind not in _NEED_ABILITIES]
    return Type.CHARACTER if rng.random() < 0.4 else kinds[rng.integers(len(kinds))]


def _edited(rng: np.random.Generator, card: Row) -> Row:
    for key, (low, high) in _RANGES.items():
        if key in card:
            card[key] = min(max(card[key] + _between(rng, -1, 1), low), high)
    return card | {"count": max(card["count"] + _between(rng, -2, 2), 0)}


def _tilt(rng: np.random.Generator, cards: list[Row]) -> None:
    """Make all the characters frailer or tougher, which changes how the whole game is played."""
    toughness = 2 ** rng.uniform(-2, 0.6)
    for card in cards:
        if "defense" in card:
            card["defense"] = min(max(round(toughness * card["defense"]), 1), _RANGES["defense"][1])


def _new_card(rng: np.random.Generator, name: str, kind: Type) -> Row:
    card: Row = {
        "name": name,
        "type": kind.label,
        "count": _between(rng, 1, 6 if kind == Type.CHARACTER else 4),
    }
    keys = {Type.CHARACTER: ("attack", "defense", "value"), Type.BOUNTY_ITEM: ("value",)}.get(kind, ())
    has_bonus = Type.ATTACK_UPGRADE <= kind <= Type.CONDITION
    card |= {key: _between(rng, *_RANGES[key]) for key in (("bonus",) if has_bonus else keys)}
    if kind == Type.CHARACTER and rng.random() < 0.3:
        card |= {"range": _between(rng, 2, 3)} if rng.random() < 0.5 else {"first_strike": True}
    return card


def _add_abilities(rng: np.random.Generator, cards: list[Row], share: float) -> None:
    kinds, names = [_kind(card) for card in cards], [card["name"] for card in cards]
    characters = [index for index, kind in enumerate(kinds) if kind == Type.CHARACTER]
    for index in characters:
        if own := [tag for tag in _TAGS if rng.random() < 0.3]:
            cards[index]["tags"] = own
    tags = sorted({tag for card in cards for tag in card.get("tags", ())})
    in_play = [name for name, kind in zip(names, kinds, strict=True) if can_be_in_play(kind)]
    # The first character has one for certain, and needs no other card, so that it can always be activated.
    for index, kind in enumerate(kinds):
        is_first = index == characters[0]
        if TRAPS >> kind & 1 or not (is_first or kind in _NEED_ABILITIES or rng.random() < share):
            continue
        triggers = [
            trigger for trigger in triggers_of(kind) if not (is_first and trigger == Trigger.TO_ACTIVATE)
        ]
        while "ability" not in cards[index]:
            draws = range(1 + int(rng.random() < 0.4))
            choices = [
                [Trigger.ALWAYS] if kind == Type.CHARACTER and rng.random() < 0.3 else triggers for _ in draws
            ]
            text = "; ".join(VOCABULARY.random_text(rng, each, card=in_play, tag=tags) for each in choices)
            if not any(mistakes(kinds, index, VOCABULARY.parse(text, card=names, tag=tags))):
                cards[index]["ability"] = text


def _options(rng: np.random.Generator) -> Row:
    return {
        "bounties_to_win": _between(rng, 6, 10),
        "turn_limit": 2 * _between(rng, 15, 50),
        "owner_may_claim": bool(rng.random() < 0.7),
        "scorer_counts": bool(rng.random() < 0.7),
        "duel_bonus": _between(rng, 0, 2),
        "first_strike_bonus": _between(rng, 0, 3),
    }


def _make_dealable(cards: list[Row]) -> None:
    """Few bounty items, enough characters, and two piles that the draft can halve."""
    items_left = HAND_SIZE - 1
    for card in cards:
        if _kind(card) == Type.BOUNTY_ITEM:
            card["count"] = min(card["count"], items_left)
            items_left -= card["count"]
    characters = [card for card in cards if _kind(card) == Type.CHARACTER]
    for short in range(24 - sum(card["count"] for card in characters)):
        characters[short % len(characters)]["count"] += 1
    for pile in (True, False):
        part = [card for card in cards if bool(BOUNTIES >> _kind(card) & 1) == pile]
        if sum(card["count"] for card in part) % 2:
            (characters if pile else part)[0]["count"] += 1


def _own_count(rng: np.random.Generator, card: Row) -> int:
    """For one of two decks that are brought instead of drafted."""
    fewest = (card["count"] + 1) // 2 if _kind(card) == Type.CHARACTER else 0
    return _between(rng, fewest, card["count"])

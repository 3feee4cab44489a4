"""Playable configs at random, from a small edit of the house deck to a wholly new card list."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.errors import InputError
from matclash_env.games.scraplords.card_abilities import spelled_out, triggers_of
from matclash_env.games.scraplords.card_checks import mistakes
from matclash_env.games.scraplords.config import REQUIRED
from matclash_env.games.scraplords.rules.board import TILE_NAMES, TILES
from matclash_env.games.scraplords.rules.cards import BOUNTIES, HAND_SIZE, Type
from matclash_env.games.scraplords.rules.vocabulary import IN_A_FIGHT, VOCABULARY, Trigger

Row = dict[str, Any]

_TAGS = ("pack", "heavy", "flyer")
_NEED_ABILITIES = (Type.PERK, Type.USABLE_ITEM, Type.HELD_BOUNTY, Type.TRAP)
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
    config: Row = {"cards": cards, "rules": _options(rng) if rng.random() < change else {}}
    if rng.random() < 0.25 * change:
        _add_book_options(rng, config)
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
    card |= {key: _between(rng, *_RANGES[key]) for key in REQUIRED.get(kind.label, ()) if key in _RANGES}
    if kind == Type.CHARACTER and rng.random() < 0.3:
        card |= {"range": _between(rng, 2, 3)} if rng.random() < 0.5 else {"first_strike": True}
    return card


def _add_abilities(rng: np.random.Generator, cards: list[Row], share: float) -> None:
    kinds = [_kind(card) for card in cards]
    characters = [index for index, kind in enumerate(kinds) if kind == Type.CHARACTER]
    for index in characters:
        if own := [tag for tag in _TAGS if rng.random() < 0.3]:
            cards[index]["tags"] = own
    tags = list(dict.fromkeys(tag for card in cards for tag in card.get("tags", ())))
    names = {"card": [card["name"] for card in cards], "tag": tags}
    lists, parsed = VOCABULARY.name_lists(names), list[Abilities](() for _ in cards)
    # The first character has one for certain, and needs no other card, so that it can always be activated.
    for index, kind in enumerate(kinds):
        is_first = index == characters[0]
        if not (is_first or kind in _NEED_ABILITIES or rng.random() < share):
            continue
        triggers = [each for each in triggers_of(kind) if not (is_first and each == Trigger.TO_ACTIVATE)]
        while "ability" not in cards[index]:
            draws = range(2 if rng.random() < 0.4 else 1)
            texts = [VOCABULARY.random_text(rng, _likely(rng, kind, triggers), **names) for _ in draws]
            text = "; ".join(texts)
            try:
                parsed[index] = spelled_out(kind, VOCABULARY.parse(text, None, **names), lists)
            except InputError:  # Two words can meet in a text that has two readings.
                continue
            if not any(mistakes(kinds, parsed, index)):
                cards[index]["ability"] = text


def _likely(rng: np.random.Generator, kind: Type, triggers: list[Trigger]) -> list[Trigger]:
    """Half of the time, the few triggers that most real cards of this type have."""
    usual = (Trigger.ALWAYS,) if kind == Type.CHARACTER else (Trigger.BACK_LOT, Trigger.ACTION, *IN_A_FIGHT)
    likely = [each for each in triggers if each in usual]
    return likely if likely and rng.random() < 0.5 else triggers


def _field_effects(rng: np.random.Generator) -> Row:
    """The same from both ends."""
    effects: Row = {}
    for tile in rng.choice(TILES // 2, _between(rng, 1, 3), replace=False):
        stat = ("attack", "defense", "cost")[rng.integers(3)]
        effect = {stat: 2 if stat == "cost" else int(rng.choice([-1, 1, 2]))}
        effects |= {TILE_NAMES[tile]: effect, TILE_NAMES[-1 - tile]: dict(effect)}
    return effects


def _add_book_options(rng: np.random.Generator, config: Row) -> None:
    flags = ("damage_lasts", "traps_first", "thief_chooses")
    config["rules"] |= {flag: bool(rng.random() < 0.5) for flag in flags}
    config["rules"]["actions_per_turn"] = int(rng.choice([2, 3, 3, 3, 4]))
    if rng.random() < 0.3:
        config["field_effects"] = _field_effects(rng)
    for card in config["cards"]:
        if _kind(card) == Type.CHARACTER and rng.random() < 0.1:
            card["action_cost"] = 2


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

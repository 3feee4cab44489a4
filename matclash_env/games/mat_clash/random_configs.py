"""Random playable configs, from a few edits of the standard deck to wholly new lists of cards."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from matclash_env.cards.wrestling import Trigger
from matclash_env.games.mat_clash.rules.cards import linked, standard_cards
from matclash_env.games.mat_clash.rules.state import MAX_KINDS, VOCABULARY

_T = TypeVar("_T")
_Row = dict[str, Any]
_FLAGS = ("must_play", "skip_threats", "pin_from_top_only", "tech_fall_ends_bout")
_POSITIONS = ("neutral", "top", "bottom")


def random_config(freestyle: bool, rng: np.random.Generator) -> dict[str, Any]:
    style = "freestyle" if freestyle else "folkstyle"
    cards = _new_cards(rng) if rng.random() < 0.35 else _edited_cards(style, rng)
    if rng.random() < 0.15:
        thinning = int(rng.integers(2, 4))
        cards = [card | {"count": -(-card["count"] // thinning)} for card in cards]
    if rng.random() < 0.5:
        for index in rng.permutation(len(cards))[: rng.integers(1, 2 + len(cards) // 2)]:
            _add_abilities(cards[index], cards, rng)
    rules: dict[str, Any] = {flag: True for flag in _FLAGS if rng.random() < 0.1}
    if rng.random() < 0.4:
        rules |= {"draws": int(rng.integers(5)), "pin_after": int(rng.integers(4))}
        rules |= {"defended_reversal": "bottom"} if freestyle else {"clone_negates": bool(rng.integers(2))}
    hand_size = int(rng.integers(4, 13)) if rng.random() < 0.4 else 9
    rules["hand_size"] = min(hand_size, sum(card["count"] for card in cards) // 3)
    return {"cards": cards, "rules": rules}


def _one_of(choices: Sequence[_T], rng: np.random.Generator) -> _T:
    return choices[int(rng.integers(len(choices)))]


def _edited_cards(style: str, rng: np.random.Generator) -> list[_Row]:
    cards = [card.model_dump() for card in linked(list(standard_cards(style).values()), style)]
    boldness = rng.random() ** 2
    for number in range(1, 1 + rng.binomial(6, boldness)):
        origin = _one_of(cards, rng)
        cards.append(origin | {"name": f"{origin['name']}_v{number}", "like": origin["name"], "count": 2})
    for card in cards:
        if rng.random() < 0.1 + boldness:
            card["count"] = max(card["count"] + int(rng.integers(-2, 4)), 0)
        if "points" in card and rng.random() < 0.05 + boldness / 2 + ("like" in card):
            card["points"] = max(card["points"] + int(rng.integers(-2, 3)), 1)
    return cards


def _new_cards(rng: np.random.Generator) -> list[_Row]:
    kinds = int(rng.integers(8, 21) if rng.random() < 0.85 else rng.integers(21, MAX_KINDS + 1))
    # The first few give every list something to do in each position, and a way to defend.
    shapes = ["neutral", "bottom", "top", "answer"]
    shapes += [_one_of((*shapes, "neutral", "any", "threat", "follow_up"), rng) for _ in range(kinds - 5)]
    cards = [_new_card(f"{shape}_{number}", shape, rng) for number, shape in enumerate(shapes, 1)]
    cards[0]["after"] = "top"
    answers = [card["name"] for card in cards if card["timing"] == "answer"]
    for number, card in enumerate(cards):
        card["count"] = 1 + int(rng.poisson((100 if number < 4 else 30) / kinds))
        can_be_open = card["timing"] != "answer" and "turn" not in card
        if card.get("threat") or (can_be_open and rng.random() < 0.5) or number == 0:
            card["answered_by"] = [answers[0], *(name for name in answers[1:] if rng.random() < 0.4)]
            if rng.random() < 0.3:
                card["if_stopped"] = _one_of(("same", "before", *_POSITIONS), rng)
        if card["timing"] == "follow_up" and rng.random() < 0.3:
            card["follows"] = [cards[0]["name"]]
    copied = [card["name"] for card in cards[:12] if card["name"] == answers[0] or rng.random() < 0.4]
    return [*cards, {"name": "joker", "count": int(rng.integers(4)), "plays_as": copied}]


def _new_card(name: str, shape: str, rng: np.random.Generator) -> _Row:
    def chance(probability: float, **keys: Any) -> _Row:
        return keys if rng.random() < probability else {}

    points, after = int(rng.integers(1, 6)), _one_of(("same", "same", "neutral", "top", "top", "bottom"), rng)
    card: _Row = {"name": name, "timing": "turn"}
    if shape == "answer":
        counter = chance(0.25, points=points, after="top") or chance(0.15, scoring="steal", after="top")
        return card | {"timing": "answer"} | counter
    if shape == "threat":
        throw = chance(0.5, points=points + 2, position="neutral", after=after)
        return card | {"threat": True} | (throw or {"waits": True, "rank": 101})
    if shape == "follow_up":
        stall = chance(0.4, timing="turn_or_follow_up", gives=1, draws=1, stalls=True)
        turn = chance(0.8, turn=_one_of(("skip", "skip", "keep"), rng)) or {"points": 1}
        return card | {"timing": "follow_up"} | stall | turn
    if shape == "any":
        return card | (chance(0.4, scoring="level", after="top") or {"draws": int(rng.integers(1, 3))})
    return card | {"position": shape, "points": points, "after": after}


def _add_abilities(card: _Row, cards: list[_Row], rng: np.random.Generator) -> None:
    triggers = [Trigger.PLAY]
    if "points" in card:
        triggers += [Trigger.SCORING, Trigger.KEEPING]
    if "answered_by" in card:
        triggers.append(Trigger.STOPPED)
    if any(card["name"] in attack.get("answered_by", ()) for attack in cards) and "plays_as" not in card:
        triggers.append(Trigger.STOPPING)
    card["ability"] = "; ".join(
        VOCABULARY.random_text(rng, triggers) for _ in range(1 + (rng.random() < 0.2))
    )

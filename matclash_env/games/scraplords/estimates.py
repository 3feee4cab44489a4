"""What a card's abilities come to, by rule of thumb, for the general network.

There are too many ways to put words together for a network to learn each from play. Here an ability is its
effects, each weighed by how often it acts and on how many. The numbers need only be roughly right: training
finds what each sum is worth.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence

from matclash_env.cards.abilities import Abilities, Ability, Clause, branches_of, tag_names
from matclash_env.cards.slots import UNSET
from matclash_env.core.features import Features
from matclash_env.files.names import spelling
from matclash_env.games.scraplords.card_abilities import source_of
from matclash_env.games.scraplords.config import Card
from matclash_env.games.scraplords.rules.cards import Type
from matclash_env.games.scraplords.rules.state import Source
from matclash_env.games.scraplords.rules.terms import Group, Lasts, Measure, Pile, Region, Stat
from matclash_env.games.scraplords.rules.vocabulary import Condition, Effect, Trigger

_FIRINGS = {
    **dict.fromkeys((Trigger.CAPTURED, Trigger.CAPTURING), 0.02),
    **dict.fromkeys((Trigger.FAILING, Trigger.HOLDING), 0.15),
    **dict.fromkeys((Trigger.THIEF, Trigger.SCORING), 0.3),
    **dict.fromkeys((Trigger.DUEL_WON, Trigger.DEFEATING, Trigger.DEFEATED, Trigger.SPRUNG), 0.5),
    **dict.fromkeys((Trigger.ATTACKING, Trigger.DEFENDING), 0.7),
    **dict.fromkeys((Trigger.END_OF_TURN, Trigger.FREE_ACTION, Trigger.MOVED), 2),
}
"""In the life of one character. Any other trigger counts once."""
_MEMBERS: dict[int, tuple[float, float, float]] = {
    Group.FRIENDS: (1, 0.8, 0),
    Group.OTHER_FRIENDS: (0, 0.8, 0),
    Group.ADJACENT_FRIENDS: (0, 0.25, 0),
    Group.ENEMIES: (0, 0, 1.2),
    Group.ADJACENT_ENEMIES: (0, 0, 0.4),
    Group.CHARACTERS: (1, 0.8, 1.2),
    Group.OTHER_CHARACTERS: (0, 0.8, 1.2),
    Group.ADJACENT_CHARACTERS: (0, 0.25, 0.4),
}
"""How many a group holds, as a rule: the character itself, its friends, and its enemies."""
_IN_REGION: dict[int, float] = {
    Region.OWN_GATE: 0.15,
    Region.ENEMY_GATE: 0.1,
    Region.GATE: 0.25,
    Region.OWN_HALF: 0.6,
    Region.ENEMY_HALF: 0.4,
}
_IN_PILE: dict[int, float] = {Pile.BOARD: 3, Pile.BACK_LOTS: 8, Pile.BOARD_OR_BACK_LOTS: 10}
_TURNS: dict[int, float] = {Lasts.THIS_TURN: 0.4, Lasts.FOR_GOOD: 1.5}
_USUAL_CHANCE, _USUAL_PILE, _OF_A_FAMILY = 0.4, 4, 0.3
_MOST = 4
"""More of one effect than this seldom does more."""
_SCALE = 2
"""So that a usual ability has about the say of a flag."""
_PLACES = {
    Source.BOARD: "on the board",
    Source.HAND: "from the hand",
    Source.BACK_LOT: "from the Back-Lot",
    Source.DISCARDS: "in its use",
}
_NEEDS = (Effect.NEEDS, Effect.NEEDS_IN_PLAY, Effect.NEEDS_ON_YOUR_SIDE)


class Estimator:
    def __init__(self, cards: Sequence[Card], counts: Sequence[int]) -> None:
        self._cards = cards
        self._characters = [n * (card.kind == Type.CHARACTER) for card, n in zip(cards, counts, strict=True)]
        self._tags = [spelling(tag) for tag in tag_names(cards)]

    def of(self, card: Card, abilities: Abilities) -> Features:
        found: Features = defaultdict(float)
        for ability in abilities:
            firings, place = self._firings(ability), _place(card, ability)
            is_chosen = ability.optional or ability.when.code.word.voluntary or bool(ability.costs)
            gains = [sum(self._worth(card, effect) for effect in branch) for branch in ability.branches]
            gain = max(gains) + sum(cost.price for cost in ability.costs)
            outcome = "gain" if gain > 0 else "loss"
            found[f"{outcome} {place}{', by choice' * is_chosen}"] += firings * abs(gain)
            for effect in ability.effects:
                stat = effect.values["stat"]
                what = effect.code.label if stat == UNSET else Stat(stat).label
                size = firings * self._size(card, effect) / len(gains)
                itself, friends, enemies = self._whom(effect)
                if place == "on the board":
                    when = "lasting" if ability.when.code.word.lasting else "passing"
                    found[f"{when} {what}, itself"] += size * itself
                    found[f"{when} {what}, others"] += size * (friends - enemies)
                else:
                    found[f"off the board, {what}"] += size * (itself + friends - enemies)
        return {f"estimate: {name}": _SCALE * value for name, value in found.items() if value}

    def _firings(self, ability: Ability) -> float:
        when = ability.when
        chances = [
            math.prod(self._chance(condition, when) for condition in branch)
            for branch in branches_of(ability.conditions)
        ]
        holds = 1 - math.prod(1 - chance for chance in chances) if chances else 1
        others = sum(_MEMBERS.get(when.values["group"], (1,))) * self._fitting(when)
        left = ability.limit.code.word.share if ability.limit else 1
        return float(_FIRINGS.get(when.code, 1) * others * holds * left)

    def _chance(self, condition: Clause, when: Clause) -> float:
        if when.code.word.excludes == condition.code.label:
            chance = 0.0
        elif condition.code in (Condition.AT_LEAST, Condition.AT_MOST, Condition.FOUND):
            least = max(condition.values["amount"] + (condition.code is Condition.AT_MOST), 1)
            chance = (1 - math.exp(-self._count(condition))) ** (least**2)
            chance = 1 - chance if condition.code is Condition.AT_MOST else chance
        else:
            chance = (condition.code.word.share or _USUAL_CHANCE) * self._fitting(condition) ** 0.7
        return 1 - chance if condition.negated else chance

    def _worth(self, card: Card, effect: Clause) -> float:
        itself, friends, enemies = self._whom(effect)
        price = effect.code.word.price * (-1 if effect.code is Effect.WEAKEN else 1)
        if effect.code is Effect.SEIZE:  # Only an enemy can be captured.
            itself = friends = 0
        return float(price * self._size(card, effect) * (itself + friends - enemies))

    def _size(self, card: Card, effect: Clause) -> float:
        values, amount = effect.values, effect.values["amount"]
        if effect.code is Effect.CAP:  # It is next to nothing, unless it is under the defense.
            above = self._share_of_characters([each.defense > amount for each in self._cards])
            size = max(above if values["aimed"] else card.defense > amount, 0.1)
        elif effect.code is Effect.LIMIT_ATTACKS:
            size = amount**-2
        elif effect.code is Effect.CAPTURE:
            size = self._share_of_characters([each.defense <= amount for each in self._cards])
        elif effect.code in _NEEDS:
            size = 1
        else:
            is_counted = values["pile"] != UNSET or (values["group"] != UNSET and not values["aimed"])
            size = (amount or 1) * (self._count(effect) if is_counted else 1)
        return float(min(max(size, -_MOST), _MOST) * _TURNS.get(values["lasts"], 1))

    def _whom(self, effect: Clause) -> tuple[float, float, float]:
        """As in `_MEMBERS`. An effect on no character is the card's own."""
        values = effect.values
        if not values["aimed"]:
            return 1, 0, 0
        if values["group"] not in _MEMBERS:
            return (0, 0, 1) if effect.price * effect.code.word.price < 0 else (0, 1, 0)
        members = _MEMBERS[values["group"]]
        share = 1 if values["pile"] != UNSET else self._fitting(effect)
        share /= max(share * sum(members), 1) if values["chosen"] else 1
        return share * members[0], share * members[1], share * members[2]

    def _count(self, clause: Clause) -> float:
        """How many of what it names there are, as a rule."""
        values = clause.values
        if values["pile"] == UNSET:
            return sum(_MEMBERS.get(values["group"], (1,))) * self._fitting(clause)
        return (
            _IN_PILE.get(values["pile"], _USUAL_PILE)
            * self._fitting(clause)
            * (1 if values["family"] == UNSET else _OF_A_FAMILY)
        )

    def _fitting(self, clause: Clause) -> float:
        """The share of characters that have the clause's name, tag, number and region."""
        values = clause.values

        def fits(index: int, card: Card) -> bool:
            if values["card"] != UNSET:
                return index == values["card"]
            if values["tag"] != UNSET:
                return self._tags[values["tag"]] in map(spelling, card.tags)
            if values["measure"] == UNSET:
                return True
            number = getattr(card, Measure(values["measure"]).label)
            return bool(values["least"] <= number <= (values["most"] or number))

        share = self._share_of_characters([fits(*each) for each in enumerate(self._cards)])
        return share * _IN_REGION.get(values["region"], 1)

    def _share_of_characters(self, holds: Sequence[bool]) -> float:
        return sum(itertools.compress(self._characters, holds)) / max(sum(self._characters), 1)


def _place(card: Card, ability: Ability) -> str:
    if ability.when.code is Trigger.TO_ACTIVATE:
        return "to play it"
    source = source_of(card.kind, ability)
    # A character has a better use than to be spent from the hand. Any other card has not.
    return "in its use" if source is Source.HAND and card.kind != Type.CHARACTER else _PLACES[source]

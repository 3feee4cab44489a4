"""All that the rules know of each card, in a form in which two cards can be compared by their faces."""

from typing import Any, NamedTuple

from matclash_audit.versions import card_rules
from matclash_env.cards.variations import cards_named, gains
from matclash_env.core.game import Game
from matclash_env.editing.values import card_groups


class Trait(NamedTuple):
    value: Any
    more: int = 0
    """1 if a larger value is better for the card's player, -1 if it is worse, and 0 if nobody knows."""
    having: int = 0
    """For an effect: the same, for having it at all."""
    is_effect: bool = False


Traits = dict[str, Trait]
_LACKING = Trait(0)


def card_traits(game: Game) -> dict[str, Traits]:
    """All that the rules know of each card: its keys, each effect with its amount, and who names it."""
    if game.card_list is None:
        return {}
    rules, groups, better = card_rules(game), card_groups(game), game.card_list.better
    traits = {
        card: {key: Trait(value, better.get(key, 0)) for key, value in row.items() if key != "ability"}
        for card, row in rules.items()
    }
    for card, row in rules.items():
        lists = {k: v for k, v in row.items() if isinstance(v, list) and k not in game.card_list.copying}
        for key, names in lists.items():
            for named in (one for name in names for one in groups.get(name, ())):
                traits[named][f"in {card}'s {key}"] = Trait("yes")
    for card, abilities in zip(rules, game.abilities, strict=False):
        for gain in gains(abilities):
            amount = traits[card].get(gain.key, _LACKING).value + gain.amount
            traits[card][gain.key] = Trait(amount, gain.more, gain.having, is_effect=True)
        for named in {list(rules)[index] for index in cards_named(abilities)} - {card}:
            traits[named][f"in {card}'s ability"] = Trait("yes")
    return traits


def differences(worse: Traits, better: Traits) -> dict[str, int | None]:
    """For each difference: 1 if it favours `better`, None if play must say, and else -1."""
    signs: dict[str, int | None] = {}
    for key, trait in {**worse, **better}.items():
        ours, theirs = worse.get(key, _LACKING).value, better.get(key, _LACKING).value
        if ours == theirs:
            continue
        direction = trait.having if trait.is_effect and not (ours and theirs) else trait.more
        if not (isinstance(ours, int | float) and isinstance(theirs, int | float)):
            signs[key] = -1
        elif direction:
            signs[key] = 1 if direction * (theirs - ours) > 0 else -1
        else:
            signs[key] = -1 if trait.is_effect or isinstance(ours, bool) else None
    return signs


def in_words(key: str, worse: Traits, better: Traits) -> str:
    ours, theirs = worse.get(key, _LACKING).value, better.get(key, _LACKING).value
    if not (worse | better)[key].is_effect:
        return f"no {key}" if ours is False else f"{key} {ours} against {theirs}"
    mine, other = (f"'{key.replace('#', str(amount))}'" for amount in (ours, theirs))
    return f"{mine} against {other}" if ours and theirs else f"it has {mine}" if ours else f"it lacks {other}"

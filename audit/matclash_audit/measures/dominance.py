"""Cards that are strictly worse than another: alike but for some numbers or effects, all to their loss."""

import itertools
from collections.abc import Iterator
from typing import Any, NamedTuple

from matclash_audit.estimates import Readings
from matclash_audit.findings import Finding, Kind, figure, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.versions import Versions, card_rules, earlier_in_words
from matclash_env.cards.variations import cards_named, gains
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    as_played,
    card_groups,
    card_rows,
)

_DOMINATED_CARD = Kind(
    "dominated_card",
    "info",
    "Give the worse card something that the better one lacks.",
    is_sought_in_earlier=False,
)


class _Trait(NamedTuple):
    value: Any
    more: int = 0
    """1 if a larger value is better for the card's player, -1 if it is worse, and 0 if nobody knows."""
    having: int = 0
    """For an effect: the same, for having it at all."""
    is_effect: bool = False


_Traits = dict[str, _Trait]
_LACKING = _Trait(0)


class Dominance(Measure):
    def take(self, study: Study) -> Result:
        return Result(list(dominated_cards(Versions(study.game, study.earlier), study.readings)))


def dominated_cards(versions: Versions, readings: Readings) -> Iterator[Finding]:
    game = versions.game
    worths = {card: readings[f"copy.{card}"] for card in game.deck() if f"copy.{card}" in readings}
    rows = {card: row for card, row in card_rows(game).items() if row["count"] and not row.get("stand_in")}
    traits = _traits(game)
    tests, label = len(rows), game.guide.card_label
    # Of all that a card is worse than, the nearest says the most.
    nearest: dict[str, tuple[str, list[str]]] = {}
    for worse, better in itertools.permutations(rows, 2):
        measured = worse in worths and better in worths
        gap = worths[better].minus(worths[worse]) if measured else None
        signs = _signs(traits[worse], traits[better])
        if list(signs.values()) == [None]:
            is_worse = gap is not None and gap.above(0, tests)
        else:
            is_worse = set(signs.values()) == {1} and not (gap and gap.below(0, tests))
        if is_worse and (worse not in nearest or len(signs) < len(nearest[worse][1])):
            nearest[worse] = better, [_told(key, traits[worse], traits[better]) for key in signs]
    # A ladder of points is how many games are made, so these are two notes at most.
    own = [
        worse for worse, (better, _) in nearest.items() if versions.is_own(worse) or versions.is_own(better)
    ]
    is_unchanged = as_played(game) == as_played(versions.earlier)
    for group in filter(None, [own, [worse for worse in nearest if worse not in own]]):
        worse, (better, differences) = group[0], nearest[group[0]]
        summary = f"{worse} is strictly worse than {better}: {listed(differences)}."
        if group[1:]:
            summary += f" So are {len(group) - 1} more cards." if group[2:] else " So is one more."
        yield Finding(
            _DOMINATED_CARD,
            summary,
            0.3 if group is own else 0.015,
            list(dict.fromkeys(card for one in group for card in (one, nearest[one][0]))),
            [figure(f"The worth of a copy of {c}", worths[c]) for c in (worse, better) if c in worths],
            [f"{one} against {nearest[one][0]}: {listed(nearest[one][1])}." for one in group[1:]],
            title=f"{label(worse)} is strictly worse than {label(better)}.",
            advice=f"Unless it is meant as a weak draw, give {label(worse)} something that "
            f"{label(better)} lacks, or give {label(better)} a cost.",
            inherited_from="" if group is own or is_unchanged else earlier_in_words(versions.earlier),
        )


def _traits(game: Game) -> dict[str, _Traits]:
    """All that the rules know of each card: its keys, each effect with its amount, and who names it."""
    if game.card_list is None:
        return {}
    rules, groups, better = card_rules(game), card_groups(game), game.card_list.better
    traits = {
        card: {key: _Trait(value, better.get(key, 0)) for key, value in row.items() if key != "ability"}
        for card, row in rules.items()
    }
    for card, row in rules.items():
        lists = {k: v for k, v in row.items() if isinstance(v, list) and k not in game.card_list.copying}
        for key, names in lists.items():
            for named in (one for name in names for one in groups.get(name, ())):
                traits[named][f"in {card}'s {key}"] = _Trait("yes")
    for card, abilities in zip(rules, game.abilities, strict=False):
        for gain in gains(abilities):
            amount = traits[card].get(gain.key, _LACKING).value + gain.amount
            traits[card][gain.key] = _Trait(amount, gain.more, gain.having, is_effect=True)
        for named in {list(rules)[index] for index in cards_named(abilities)} - {card}:
            traits[named][f"in {card}'s ability"] = _Trait("yes")
    return traits


def _signs(worse: _Traits, better: _Traits) -> dict[str, int | None]:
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


def _told(key: str, worse: _Traits, better: _Traits) -> str:
    ours, theirs = worse.get(key, _LACKING).value, better.get(key, _LACKING).value
    if not (worse | better)[key].is_effect:
        return f"no {key}" if ours is False else f"{key} {ours} against {theirs}"
    mine, other = (f"'{key.replace('#', str(amount))}'" for amount in (ours, theirs))
    return f"{mine} against {other}" if ours and theirs else f"it has {mine}" if ours else f"it lacks {other}"

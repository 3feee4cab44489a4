"""Cards that are strictly worse than another: alike but for some numbers or effects, all to their loss."""

import itertools
from collections.abc import Iterator

from matclash_audit.estimates import Readings
from matclash_audit.findings import Finding, Kind, figure, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.traits import card_traits, differences, in_words
from matclash_audit.variants import stand_ins
from matclash_audit.versions import Versions, earlier_in_words
from matclash_env.editing.values import as_played, card_rows

_DOMINATED_CARD = Kind(
    "dominated_card",
    "info",
    "Give the worse card something that the better one lacks.",
    is_sought_in_earlier=False,
)


class Dominance(Measure):
    def take(self, study: Study) -> Result:
        return Result(list(dominated_cards(Versions(study.game, study.earlier), study.readings)))


def dominated_cards(versions: Versions, readings: Readings) -> Iterator[Finding]:
    game = versions.game
    worths = {card: readings[f"copy.{card}"] for card in game.deck() if f"copy.{card}" in readings}
    # An ability that never fires, say, is no advantage.
    left_out = {*stand_ins(game), *(fault.cards[0] for fault in game.face_faults())}
    rows = {card: row for card, row in card_rows(game).items() if row["count"] and card not in left_out}
    traits = card_traits(game)
    tests, label = len(rows), game.guide.card_label
    # Of all that a card is worse than, the nearest says the most.
    nearest: dict[str, tuple[str, list[str]]] = {}
    for worse, better in itertools.permutations(rows, 2):
        measured = worse in worths and better in worths
        gap = worths[better].minus(worths[worse]) if measured else None
        signs = differences(traits[worse], traits[better])
        if list(signs.values()) == [None]:
            is_worse = gap is not None and gap.above(0, tests)
        else:
            is_worse = set(signs.values()) == {1} and not (gap and gap.below(0, tests))
        if is_worse and (worse not in nearest or len(signs) < len(nearest[worse][1])):
            nearest[worse] = better, [in_words(key, traits[worse], traits[better]) for key in signs]
    # A ladder of points is how many games are made, so these are two notes at most.
    own = [
        worse for worse, (better, _) in nearest.items() if versions.is_own(worse) or versions.is_own(better)
    ]
    is_unchanged = as_played(game) == as_played(versions.earlier)
    for group in filter(None, [own, [worse for worse in nearest if worse not in own]]):
        worse, (better, told) = group[0], nearest[group[0]]
        summary = f"{worse} is strictly worse than {better}: {listed(told)}."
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

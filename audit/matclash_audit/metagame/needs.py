"""The cards that every deck of the equilibrium holds, and how the best deck without each one does."""

from dataclasses import dataclass

import numpy as np

from matclash_audit.building.rounds import Found
from matclash_audit.estimates import Estimate, mean
from matclash_audit.metagame.combinations import Cards
from matclash_audit.metagame.equilibrium import Metagame, holds
from matclash_env.core.state import Array

_WORTH_A_SEARCH = 0.46


@dataclass(frozen=True)
class Without:
    cards: Cards
    deck: Array
    rate: Estimate
    """Against the equilibrium."""
    is_searched: bool
    """If not, the leading deck only took its next best cards instead."""


def needed_cards(metagame: Metagame, explained: Cards) -> list[Without]:
    """The most missed first. Those that a combination has `explained` get no search."""
    lab, field = metagame.lab, metagame.field
    lacking, wishes = {}, metagame.population.leader.wishes
    for card in np.flatnonzero(field.decks.all(axis=0)).tolist():
        if (limits := lab.limits.but({card: 0})).allow_a_deck:
            lacking[card] = limits.nearest(metagame.given_up(wishes, [card])[np.newaxis])[0]
    played = lab.against(list(lacking.values()), field, lab.games.glance, "needs")
    rates = dict(zip(lacking, (mean(results.points.reshape(-1, 2)) for results in played), strict=True))
    missed = [card for card in rates if rates[card].value < _WORTH_A_SEARCH and card not in explained]
    followed = sorted(missed, key=lambda card: rates[card].value)[: lab.budget.followed_up]
    needs = [
        (card in followed and best_without(metagame, (card,))) or Without((card,), deck, rates[card], False)
        for card, deck in lacking.items()
    ]
    return sorted(needs, key=lambda need: need.rate.value)


def best_without(metagame: Metagame, cards: Cards) -> Without | None:
    """None where the pool is too small for a deck without them."""
    field, limits = metagame.field, metagame.lab.limits.but(dict.fromkeys(cards, 0))
    if not limits.allow_a_deck:
        return None
    lab = metagame.lab.under(limits, f"without {cards}")
    start = metagame.given_up(holder(metagame, cards).wishes, cards)
    # The search has luck of its own, so the plain swap and the decks that are known stay in the race.
    decks = [lab.search(field, lab.games.side_search, "search", start).deck, lab.nearest(start)]
    others = [metagame.challenger, *reversed(metagame.population.members)]
    decks += [one.deck for one in others if not one.deck[list(cards)].any()][:2]
    heats = lab.against(decks, field, lab.games.glance, "heats")
    best = decks[int(np.argmax([results.points.mean() for results in heats]))]
    [results] = lab.against([best], field, lab.games.match, "measured")
    return Without(cards, best, mean(results.points.reshape(-1, 2)), True)


def holder(metagame: Metagame, cards: Cards) -> Found:
    """The most played deck that holds all of these cards, or else the leader."""
    population = metagame.population
    return population.members[population.playing[int(holds(metagame.field.decks, cards).argmax())]]

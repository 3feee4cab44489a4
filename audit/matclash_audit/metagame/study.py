"""The stages of `meta`, in order, and all that they found."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.network import Network
from matclash_audit.building.pool import Field
from matclash_audit.estimates import Estimate, mean
from matclash_audit.metagame.combinations import Combination, find_combinations
from matclash_audit.metagame.equilibrium import Metagame, grow, holds
from matclash_audit.metagame.faults import Dependence, Fault, NoGame
from matclash_audit.metagame.hollow import HollowWins, find_hollow_wins
from matclash_audit.metagame.lab import Lab
from matclash_audit.metagame.mending import Mend, mend
from matclash_audit.metagame.needs import Without, best_without, needed_cards
from matclash_audit.metagame.survey import survey, wishes_from
from matclash_audit.metagame.tuning import Tuner
from matclash_env.core.state import Array
from matclash_env.errors import InputError

_RANDOM_DECKS = 256


class Opinions(NamedTuple):
    """One figure, by each pilot."""

    first: Estimate
    second: Estimate


@dataclass(frozen=True)
class Checked:
    fault: Fault
    second: Estimate | None
    """Its figure by the second pilot, who measures the serious ones."""


@dataclass(frozen=True)
class Study:
    metagame: Metagame
    worths: Array
    """The share of games that a block of each card adds to a random deck."""
    needs: list[tuple[Without, Checked | None]]
    combinations: list[tuple[Combination, Checked | None]]
    """With a fault, if the equilibrium holds the cards."""
    hollow_wins: list[tuple[HollowWins, Checked]]
    against_random: Opinions
    against_own_list: Opinions | None
    challenge: Opinions
    mended: tuple[Fault, Mend] | None


def study(lab: Lab, tuner: Tuner, second_bot: str) -> Study:
    games, budget, progress = lab.games, lab.budget, lab.progress
    if tuner.is_trainable and not isinstance(lab.pilot.bot, Network):
        progress.say("training a pilot")
        lab = tuner.tuned(lab, _random_decks(lab))
    progress.stage("playing random decks, to find cards that win together", 0.1, 2 * games.survey)
    surveyed = survey(lab)
    combinations, worths = find_combinations(lab, surveyed), surveyed.worths(surveyed.results.signal())
    followed = [combination.cards for combination in combinations[: budget.followed_up]]
    searches = budget.searches + len(followed)
    progress.stage("finding the strongest decks", 0.55, searches * (games.further_search + 2 * games.match))
    metagame = grow(lab, [wishes_from(worths, lab.limits)], followed, searches, tuner.tuned)
    metagame = replace(metagame, combinations=combinations)
    lab, field = metagame.lab, metagame.field

    progress.stage("building decks without the cards that all hold", 0.7, 9 * games.side_search)
    second = replace(lab, pilot=replace(lab.pilot, bot=second_bot), scope="second")
    played = [one for one in combinations if holds(field.decks, one.cards).any()][: budget.followed_up]
    on_combinations = {
        one.cards: _checked(second, Dependence.of(metagame, one.cards, without))
        for one in played
        if (without := best_without(metagame, one.idle_alone))
    }
    needs = [
        (need, _checked(second, Dependence.of(metagame, need.cards, need)) if need.is_searched else None)
        for need in needed_cards(metagame, tuple(card for one in played for card in one.idle_alone))
    ]
    progress.stage("hunting for wins that are no game", 0.78, 4 * games.side_search)
    hollow = [
        (one, _checked(second, NoGame.of(metagame, one))) for one in find_hollow_wins(metagame, surveyed)
    ]

    progress.stage(f"asking a second pilot, {second_bot}", 0.8, 3 * games.second_pilot + 2 * games.glance)
    own_list = own_list_of(lab)
    against_random = _opinions(lab, second, field, _random_decks(lab), "random decks")
    against_own = (
        None if own_list is None else _opinions(lab, second, field, Field.even([own_list]), "own list")
    )
    challenge = _rate(second, Field.even([metagame.challenger.deck]), field, games.second_pilot, "challenge")

    checked = [*on_combinations.values(), *(one for _, one in [*needs, *hollow] if one)]
    progress.stage("trying limits and bans", 0.98, 8 * games.further_search)
    return Study(
        metagame,
        surveyed.worths(surveyed.results.points),
        needs,
        [(one, on_combinations.get(one.cards)) for one in combinations],
        hollow,
        against_random,
        against_own,
        Opinions(metagame.best_response, challenge),
        next(_mends(metagame, [one.fault for one in checked]), None),
    )


def own_list_of(lab: Lab) -> Array | None:
    """The deck that the config itself counts out, if a player could sit down with it."""
    game = lab.pool.game
    decks = game.full_config()["decks"]
    deck = lab.pool.array(decks[0] if decks else game.deck())
    try:
        lab.pool.table(deck, deck)
    except InputError:
        return None
    return deck


def _mends(metagame: Metagame, faults: list[Fault]) -> Iterator[tuple[Fault, Mend]]:
    """The worst first. A pool may have too few cards to mend one."""
    for fault in sorted(faults, key=lambda fault: -fault.weight):
        if fault.is_serious and (found := mend(metagame, fault)):
            yield fault, found


def _checked(second: Lab, fault: Fault) -> Checked:
    if not fault.is_serious:
        return Checked(fault, None)
    return Checked(fault, fault.harm_of(second, [fault.deck], second.games.second_pilot, str(fault.cards))[0])


def _random_decks(lab: Lab) -> Field:
    return Field.even(list(lab.limits.at_random(_RANDOM_DECKS, lab.rng("random decks"))))


def _opinions(lab: Lab, second: Lab, ours: Field, theirs: Field, purpose: str) -> Opinions:
    return Opinions(
        _rate(lab, ours, theirs, lab.games.match, purpose),
        _rate(second, ours, theirs, lab.games.second_pilot, purpose),
    )


def _rate(lab: Lab, ours: Field, theirs: Field, games: int, purpose: str) -> Estimate:
    rng = lab.rng(purpose)
    rivals = np.repeat(rng.permutation(theirs.draw(games, rng)[::2]), 2)
    results = lab.play(ours.decks[ours.draw(games, rng)], theirs.decks[rivals], purpose)
    return mean(results.points.reshape(-1, 2))

"""The fewest limits or bans that end a fault, proved by a new search under them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from matclash_audit.building.pool import Field
from matclash_audit.estimates import Estimate
from matclash_audit.metagame.equilibrium import SETTLED, Metagame, grow
from matclash_audit.metagame.faults import Fault, NoGame
from matclash_audit.metagame.lab import Lab

_PROOFS = 2
"""Before the bans, which are tried last."""
_SEARCHES = 3
_MARGIN = 0.6
"""A trial must come this near to the neutral figure, as a share of the way from there to the threshold."""

_Limits = dict[int, int]


@dataclass(frozen=True)
class Mend:
    limits: _Limits
    metagame: Metagame
    """What the new search found."""
    harm: Estimate | None
    is_proved: bool


def mend(metagame: Metagame, fault: Fault) -> Mend | None:
    """None if the pool has too few cards for any limit."""
    lab, last = metagame.lab, None
    candidates = _candidates(lab, fault, {})
    for limits in candidates[: _PROOFS - 1] + candidates[_PROOFS - 1 :][-1:]:
        limited = lab.under(lab.limits.but(limits), f"limited {limits}")
        starts = [metagame.population.members[one].wishes for one in metagame.population.playing]
        # A limit may leave a combination worth playing, or not, so both kinds of deck are tried.
        given_up = [metagame.given_up(wishes, limits) for wishes in starts]
        anew = grow(limited, given_up + starts * any(limits.values()), [], _SEARCHES)
        anew = replace(anew, combinations=metagame.combinations)
        harm = fault.harm_in(anew)
        is_settled = anew.best_response.bounds()[0] <= SETTLED
        last = Mend(limits, anew, harm, is_settled and (harm is None or harm.bounds()[1] < fault.threshold))
        if last.is_proved:
            break
    return last


def _candidates(lab: Lab, fault: Fault, banned: Mapping[int, int]) -> list[_Limits]:
    """The mildest limit that ends it in trials, and harsher ones. If none does, one more card is banned."""
    options = [
        {**banned, card: limit}
        for card in fault.cards
        if card not in banned
        for limit in _halves(int(fault.deck[card]))
        if lab.limits.but({**banned, card: limit}).allow_a_deck
    ]
    if not options:
        return [dict(banned)] if banned else []
    harms = [_trial(lab, fault, limits) for limits in options]
    enough = fault.neutral + _MARGIN * (fault.threshold - fault.neutral)
    ranked = sorted(zip(options, harms, strict=True), key=lambda one: (-sum(one[0].values()), one[1]))
    if passed := [limits for limits, harm in ranked if harm < enough]:
        card = list(passed[0])[-1]
        return [passed[0], *(limits for limits, _ in ranked if limits.get(card, 1e9) < passed[0][card])]
    harshest = [one for one in ranked if sum(one[0].values()) == sum(ranked[-1][0].values())]
    return _candidates(lab, fault, harshest[0][0])


def _trial(lab: Lab, fault: Fault, limits: _Limits) -> float:
    """Each deck takes its next best cards in place of those that it loses."""
    limited = lab.limits.but(limits)
    if isinstance(fault, NoGame):
        fault = replace(fault, field=Field(limited.nearest(fault.field.decks), fault.field.shares))
    decks = list(limited.nearest(fault.wishes[None]))
    return fault.harm_of(lab, decks, 2 * lab.games.glance, f"trial {limits}")[0].value


def _halves(copies: int) -> list[int]:
    return [copies >> shift for shift in range(1, copies.bit_length() + 1)]

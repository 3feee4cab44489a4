"""The order in which settings are tried: the guilty cards first, and the rest of the game last."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from matclash_audit.balancer.proof import Proof
from matclash_audit.balancer.settings import Setting
from matclash_audit.balancer.space import Space
from matclash_audit.measures.new_cards import BY_YARDSTICK


class Tier(NamedTuple):
    settings: Sequence[Setting]
    is_of_the_guilty: bool
    is_last_resort: bool = False
    """Only here may a card lose its ability, or become just like its model."""


def too_strong_cards(proof: Proof) -> set[str]:
    """Those that a warning calls so, or whose worth is above a goal."""
    cards = {card for one in proof.found if one.too_strong for card in one.plain["cards"]}
    for judged in proof.judgements:
        high, names = judged.goal.high, judged.goal.figures
        if high is not None and judged.goal.unit == "points":
            above = [
                name for name in names if name in proof.readings and proof.readings[name].bounds()[1] > high
            ]
            cards |= {name.removeprefix("worth.") for name in above}
    return cards


def guilty_cards(space: Space, proof: Proof) -> list[str]:
    """Those that a missed goal or a warning names. The designer's own come before the standard ones."""
    missed = [one.figure or "" for one in proof.judgements if one.verdict != "met"]
    of_goals = [name.removeprefix("worth.") for name in missed if name.startswith("worth.")]
    if of_goals and len(of_goals) == len(missed):
        return sorted({*of_goals, *(card for card in too_strong_cards(proof) if _is_bounded(proof, card))})
    versions, deck = space.versions, +space.game.deck()
    own = [card for card in deck if versions.is_own(card) or versions.is_recounted(card)]
    warned = [card for finding in proof.warnings.values() for card in finding["cards"] if card in deck]
    # An option that was changed is likelier at fault than the standard cards that show it.
    has_own_options = any(not one.cards and one.value != one.standard for one in space.settings)
    new_and_warned = [card for card in warned if versions.is_own(card)]
    blamed = (
        new_and_warned
        or [card for card in warned if card in own]
        or ([] if has_own_options else own or warned)
    )
    return list(dict.fromkeys([*of_goals, *blamed]))


def warnings_to_go(space: Space, guilty: Collection[str], proof: Proof) -> list[str]:
    """With goals, only the faults on the guilty cards' faces: no deck is to be bent round a broken card."""
    if not proof.judgements:
        return list(proof.warnings)
    return [fault for fault in space.faults_of(guilty) if fault in proof.warnings]


def tiers(space: Space, guilty: Collection[str], proof: Proof, to_go: Collection[str]) -> list[Tier]:
    """Their numbers, copies and wording; all three; their last resorts; all that was changed; anything."""
    theirs = [setting for setting in space.settings if set(setting.cards) & set(guilty)]
    parts = [
        [setting for setting in theirs if not setting.is_count and not setting.choices],
        [setting for setting in theirs if setting.is_count],
        [setting for setting in theirs if setting.choices],
    ]
    # No trial is spent on what cannot help. A card's edge does not move with its copies.
    if any(name.startswith(BY_YARDSTICK) for name in to_go):
        parts[1] = []
    parts = [part for part in parts if space.without_last_resorts().can_clear(part, to_go)]
    parts.append(theirs)
    changed = [one for one in space.settings if one in theirs or one.value != one.standard]
    found: list[Tier] = []
    wider = [] if _is_theirs_alone(space, proof) else [Tier(changed, False), Tier(space.settings, False)]
    last = [Tier(theirs, True, is_last_resort=True)] if any(map(space.last_resorts, theirs)) else []
    for tier in [*(Tier(part, True) for part in parts), *last, *wider]:
        if tier.settings and (tier.is_last_resort or all(tier.settings != one.settings for one in found)):
            found.append(tier)
    return found


def _is_theirs_alone(space: Space, proof: Proof) -> bool:
    """Whether all that is amiss is that own cards are too strong. No rule may change to hide that."""
    own = [card for card in space.too_strong if space.versions.is_own(card)]
    missed = [one.figure or "" for one in proof.judgements if one.verdict != "met"]
    amiss = missed if proof.judgements else list(proof.warnings)
    return all(any(name.endswith(f".{card}") for card in own) for name in amiss)


def _is_bounded(proof: Proof, card: str) -> bool:
    return any(f"worth.{card}" in judged.goal.figures for judged in proof.judgements)

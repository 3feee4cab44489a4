"""The cards and options that drive a finding.

The luck of the draws points at cards, with no new games. Then the likeliest changes are played, one by one.
"""

import dataclasses
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from matclash_agents.bots.network import Network
from matclash_audit.budget import Plan
from matclash_audit.estimates import Estimate, Strains
from matclash_audit.findings import Cause, Finding
from matclash_audit.measures import outcomes, variants
from matclash_audit.measures.self_play import SelfPlay
from matclash_audit.measures.survey import survey
from matclash_audit.measures.variants import Variant
from matclash_audit.play.playing import new_deals, starting_network
from matclash_env.core.game import Game

MOST_TRIALS = 8
_SHOWN = 3
_SMALLEST = 0.01
"""Of a share, or of the length of games."""


class Readings(NamedTuple):
    figures: Mapping[str, Estimate]
    strains: Strains


class Trial(NamedTuple):
    variant: Variant
    after: Readings
    before: Readings | None
    """None if the audit's own bot played, and so its self-play is the baseline."""
    games: int


def _strain_key(finding: Finding, strains: Strains) -> tuple[str, ...] | None:
    return next((key for key in ((finding.kind, *finding.cards), (finding.kind,)) if key in strains), None)


def _excess(finding: Finding, value: float) -> float:
    low, high = finding.bounds
    return max(-math.inf if low is None else low - value, -math.inf if high is None else value - high)


def inferred_causes(game: Game, played: SelfPlay, finding: Finding) -> list[Cause]:
    """The cards without which the finding's figure would be better, the greatest first."""
    results = outcomes.samples(game, played.log).get(finding.measure or "")
    if results is None or not game.deck():
        return []
    unit, level = "steps" if finding.measure == "steps" else "points", float(results.mean())
    side = 1 if _excess(finding, level + 1e-9) > _excess(finding, level) else -1
    copies, causes = played.draws.drawn[played.draws.followed].sum(axis=1).mean(axis=0), []
    for card, each, count in zip(game.deck(), played.draws.effects(results, 1, unit), copies, strict=True):
        smallest = _SMALLEST * (level if unit == "steps" else 1)
        if each is not None and each.times(side * count).above(smallest, len(copies)):
            fewer = f"use fewer copies of {game.guide.card_label(card)}"
            causes.append(Cause(f"cards.{card}.count", [card], fewer, each.times(-float(count)), None))
    return sorted(causes, key=lambda cause: side * cause.effect.value)[:_SHOWN]


def suspects(game: Game, findings: Sequence[Finding], base: Readings) -> list[Variant]:
    """The changes that are worth playing. What the designer changed comes first."""
    faults = [f for f in findings if f.severity == "warning" and (f.measure or _strain_key(f, base.strains))]
    if not faults:
        return []
    driving = [card for finding in faults for cause in finding.causes for card in cause.cards]
    named = [*driving, *(card for finding in faults for card in finding.cards)]
    undone = list(variants.cards_undone(game))
    likely = sorted((v for v in undone if v.cards[0] in named), key=lambda v: named.index(v.cards[0]))
    ranked = [*likely[: MOST_TRIALS // 2], *variants.options_undone(game), *likely, *undone]
    if len(ranked) < MOST_TRIALS and any(finding.measure for finding in faults):
        ranked += [variants.without(game, card) for card in driving[:2]]
        ranked += variants.flags_flipped(game) if not undone and len(ranked) <= 2 else ()
    return list({variant.change: variant for variant in ranked}.values())[:MOST_TRIALS]


def try_variant(plan: Plan, network: Network | None, variant: Variant, games: int) -> Trial | None:
    """None if the game refuses the change."""

    def played(game: Game, player: Network | None) -> Readings:
        rng = plan.chance(f"{variant.change} {game is plan.game}")
        found = survey(game, player, new_deals(rng, games), rng)
        return Readings(found.figures, found.strains)

    if (changed := variant.made(type(plan.game))) is None:
        return None
    if network is None or _encoding(changed) == _encoding(plan.game):
        return Trial(variant, played(changed, network), None, games)
    after, before = (played(game, starting_network(game, "general")) for game in (changed, plan.game))
    return Trial(variant, after, before, 2 * games)


def _encoding(game: Game) -> tuple[object, ...]:
    return game.action_names, game.layout.slices


def with_causes(finding: Finding, base: Readings, trials: Sequence[Trial]) -> Finding:
    """What was played takes the place of what was inferred about the same card."""
    if finding.severity != "warning":
        return finding
    # Of the changes that mend it, the first in the order of `suspects`: to undo is milder than to remove.
    helping = sorted(
        _helping(finding, base, trials), key=lambda pair: -math.inf if pair[1].mends else -pair[0]
    )
    tried = {trial.variant.key for trial in trials} | {key for _, c in helping for key in _keys(c)}
    causes = [*(cause for _, cause in helping), *(c for c in finding.causes if c.key not in tried)][:_SHOWN]
    return dataclasses.replace(finding, causes=causes)


def _keys(cause: Cause) -> list[str]:
    return [f"cards.{card}.count" for card in cause.cards]


def _helping(finding: Finding, base: Readings, trials: Sequence[Trial]) -> Iterator[tuple[float, Cause]]:
    """Each change that eases the finding beyond noise, and by how much."""
    key = _strain_key(finding, base.strains)
    for variant, after, before, _ in trials:
        if (
            finding.measure
            and finding.measure in after.figures
            and finding.measure in (before or base).figures
        ):
            new, old = (readings.figures[finding.measure] for readings in (after, before or base))
            left, was = _excess(finding, new.value), _excess(finding, old.value)
        elif key in after.strains and key in (before or base).strains:
            new, old = (readings.strains[key] for readings in (after, before or base))
            left, was = new.value, old.value
        else:
            continue
        effect, smallest = new.minus(old), _SMALLEST * (old.value if old.unit == "steps" else 1)
        if left < was and (effect.above(smallest, len(trials)) or effect.below(-smallest, len(trials))):
            yield was - left, Cause(variant.key, variant.cards, variant.change, effect, left <= 0 < was)

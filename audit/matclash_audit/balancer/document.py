"""A run's outcome as plain data."""

from collections.abc import Iterator, Sequence
from typing import Any

from matclash_audit.balancer.proof import Proof
from matclash_audit.balancer.run import Balanced, Mend
from matclash_audit.estimates import Readings, greatest
from matclash_audit.findings import label_of, listed
from matclash_audit.goals import goal_names
from matclash_audit.words import change_text
from matclash_env.editing.values import plain_values
from matclash_env.files.schema import key_text
from matclash_env.render.words import counted

_ALWAYS_SHOWN = ("starter", "draws", "length")
_CLEARLY = 0.02
_LONGER = 0.2
# Figures that a mend can spoil: where each is best, and the words for it.
_WATCHED = {
    "starter": (0.5, "whoever decides first wins {} of games"),
    "draws": (0, "{} of games have no winner"),
    "shutouts": (0, "in {} of games the loser has no choice"),
    "comebacks": (0.5, "a player who is behind at half time wins {}"),
    "real_choices": (1, "{} of decisions offer a choice"),
}


def described(outcome: Balanced) -> dict[str, Any]:
    """All but the paths of the configs."""
    before, after, (first, *others) = outcome.before, outcome.after, outcome.mends
    new = [finding for name, finding in after.warnings.items() if name not in before.warnings]
    gone = [finding for name, finding in before.warnings.items() if name not in after.warnings]
    mend = _mend(outcome, first)
    return {
        "met": after.is_met,
        "summary": " ".join(_summary(outcome, len(mend["changes"]), mend["side_effects"], len(new))),
        **mend,
        "alternatives": [_alternative(outcome, other) for other in others],
        "goals": [
            now.plain() | {"before": earlier.plain()}
            for earlier, now in zip(before.judgements, after.judgements, strict=True)
        ],
        "conflicts": list(outcome.conflicts),
        "before": _figures(before),
        "after": _figures(after),
        "warnings": {"before": before.findings, "after": after.findings, "new": new, "gone": gone},
    }


def _mend(outcome: Balanced, mend: Mend) -> dict[str, Any]:
    game, was = outcome.before.game, plain_values(outcome.before.game)
    aims = [one.figure for one in outcome.before.judgements if one.figure] or list(outcome.before.warnings)

    def difference(pair: tuple[Readings, Readings | None] | None) -> dict[str, Any] | None:
        if pair is None or pair[1] is None:
            return None
        names = [
            name for name in dict.fromkeys([*aims, *_ALWAYS_SHOWN]) if name in pair[0] and name in pair[1]
        ]
        return {name: pair[1][name].minus(pair[0][name]).plain() for name in names}

    def cleared(pair: tuple[Readings, Readings | None] | None) -> list[str]:
        """A fault on a face has no figure to show, since its reading goes with it."""
        warnings, (mended, without) = outcome.before.warnings, pair or ({}, None)
        return [
            warnings[name]["title"] for name in warnings if name in (without or {}) and name not in mended
        ]

    changes = [
        {
            "key": key_text(key),
            "from": was[key],
            "to": value,
            "text": change_text(game, key, was[key], value),
            "traded": key in mend.made.traded,
            "alone": difference(mend.alone.get(key)),
            "without": difference(mend.without.get(key)),
            "clears": cleared(mend.without.get(key)),
        }
        for key, value in mend.made.edits.items()
    ]
    shown = ["starter", "length", *(f"use.{card}" for card in outcome.guilty[:3])]
    effects = {
        name: {"before": mend.before[name].plain(), "after": mend.after[name].plain()}
        for name in dict.fromkeys([*(aim for aim in aims if outcome.before.judgements), *shown])
        if name in mend.before and name in mend.after
    }
    return {"changes": changes, "effects": effects, "side_effects": list(_side_effects(outcome, mend))}


def _alternative(outcome: Balanced, mend: Mend) -> dict[str, Any]:
    plain = _mend(outcome, mend)
    summary = "; ".join(change["text"] for change in plain["changes"])
    summary += "" if summary.endswith('."') else "."
    if plain["side_effects"]:
        summary += f" But then {listed(plain['side_effects'])}."
    return {"summary": summary, **plain}


def _side_effects(outcome: Balanced, mend: Mend) -> Iterator[str]:
    """The figures that no goal bounds, and that the mend makes clearly worse."""
    bounded = {judged.goal.name for judged in outcome.before.judgements}
    for name, (best, words) in _WATCHED.items():
        if name not in bounded and name in mend.before and name in mend.after:
            was, now = mend.before[name], mend.after[name]
            worse_by = abs(now.value - best) - abs(was.value - best)
            if worse_by > max(_CLEARLY, 3 * now.minus(was).error):
                yield f"{words.format(now)}, not {was}"
    was, now = mend.before["length"], mend.after["length"]
    if "length" not in bounded and abs(now.value / was.value - 1) > _LONGER:
        yield f"a game lasts {now.value:,.0f} steps, not {was.value:,.0f}"


def _figures(proof: Proof) -> dict[str, Any]:
    """By the names of goals. Of several cards, the one that does worst, or else the strongest."""
    figures = {name: proof.readings[name] for name in goal_names(proof.game) if name in proof.readings}
    if worths := [estimate for name, estimate in figures.items() if name.startswith("worth.")]:
        figures["worth"] = greatest(worths)
    figures |= {one.goal.name: one.estimate for one in proof.judgements if one.estimate}
    return {name: estimate.plain() for name, estimate in figures.items()}


def _summary(
    outcome: Balanced, changes: int, side_effects: Sequence[str], new_warnings: int
) -> Iterator[str]:
    after = outcome.after
    goals = "the goal" if len(after.judgements) == 1 else "the goals"
    no_warning = "no warning" if len(after.warnings) == len(after.found) else "no warning of its own"
    aim = f"meets {goals}" if after.judgements else f"has {no_warning}"
    if after.is_met and changes:
        yield f"With {counted(changes, 'change')}, the game {aim}."
    elif after.is_met:
        yield f"The game already {aim}, so nothing is changed."
    elif changes:
        yield f"No version was found that {aim}. The nearest has {counted(changes, 'change')}."
    else:
        yield f"No version was found that {aim}. None did better, so nothing is changed."
    if side_effects:
        yield f"But now {listed(side_effects)}."
    if new_warnings:
        yield f"The audit has {counted(new_warnings, 'new warning')}."
    if outcome.goes_further:
        names = listed([label_of(after.game, card) for card in outcome.guilty], 3)
        yield f"It changes more than {names}, since no change {outcome.goes_further}."
    left = [one["title"] for name, one in after.warnings.items() if name in outcome.before.warnings]
    if after.judgements and left:  # A goal that is met does not make a card fair.
        yield f"{'A warning is' if len(left) == 1 else f'{len(left)} warnings are'} left. {left[0]}"
    for card, model in outcome.twins.items():
        ours, theirs = (label_of(after.game, name) for name in (card, model))
        yield f"That leaves {ours} just like {theirs}, since nothing milder held."

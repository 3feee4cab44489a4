"""The cards and options that drive a finding.

The luck of the draws points at cards, with no new games. Then the likeliest changes are played, one by one.
"""

import dataclasses
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from matclash_audit.budget import Amount, deals_in
from matclash_audit.estimates import Readings
from matclash_audit.findings import Cause, Finding, label_of
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.measures import outcomes
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.trials import TrialBot, Trials
from matclash_audit.variants import changed_game, changed_options
from matclash_audit.versions import Versions
from matclash_audit.words import setting_name, value_text
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    Edits,
    card_rows,
    counts_by_option,
    option_values,
)
from matclash_env.files.schema import Key, key_text

CAUSES = Amount("steps of trials for causes", 1_000_000, 4_000_000, same_in_every_game=True)
_MOST_TRIALS = 8
_SHOWN = 3
_SMALLEST = 0.01
"""Of a share, or of the length of games."""


@dataclass(frozen=True)
class Suspect:
    """One change to the config."""

    key: str
    cards: tuple[str, ...]
    change: str
    """In words, as advice."""
    edits: tuple[Edits, ...]
    """The first that the game accepts is played."""
    option: str = ""
    """In words, if it is about no card."""

    def made(self, game: Game) -> Game | None:
        return next(filter(None, (changed_game(game, edits) for edits in self.edits)), None)


class _Tried(NamedTuple):
    suspect: Suspect
    before: Readings
    after: Readings


class Causes(Measure):
    doing, time = "looking for causes", 3
    spending = "The search for causes took {{ budget.cause_games|thousands }} games."

    def take(self, study: Study) -> Result:
        def inferred(finding: Finding) -> Finding:
            return dataclasses.replace(finding, causes=_inferred(study.game, study.games.self_play, finding))

        findings = list(map(inferred, study.findings))
        suspects = _suspects(study.game, findings, study.readings) if study.plan.amount(CAUSES) else []
        tried, games = _play(study, suspects)

        def explained(finding: Finding) -> Finding:
            finding = _showing_its_cause(study, _with_causes(inferred(finding), tried))
            return _after_a_strong_card(study, finding)

        return Result(spent={"cause_games": games}, revise=explained)


def _play(study: Study, suspects: Sequence[Suspect]) -> tuple[list[_Tried], int]:
    """Those that the game accepts, and the games that they took."""
    game, bot, seed = study.game, study.games.bot, study.plan.seed_for("causes")
    size = 2 * deals_in(study.plan.amount(CAUSES) / max(len(suspects), 4), bot.usual_steps)
    size = min(size, len(study.games.self_play.log))
    made = [(suspect, changed) for suspect in suspects if (changed := suspect.made(game))]
    own = TrialBot("own", bot.best_network, game)
    fitting, others = [one for one in made if own.fits(one[1])], [one for one in made if not own.fits(one[1])]
    found = Trials(study.measures, own, seed).play([one for _, one in fitting], size, study.jobs.part(0, 0.5))
    tried = [
        _Tried(one, study.readings, after) for (one, _), after in zip(fitting, found, strict=True) if after
    ]
    if not others:
        return tried, size * len(made)
    # Where the actions change, another bot has to play, and so it plays the unchanged config too.
    trials = Trials(study.measures, TrialBot.general(game), seed)
    before, *found = trials.play([game, *(one for _, one in others)], size, study.jobs.part(0.5, 1))
    tried += [
        _Tried(one, before or {}, after) for (one, _), after in zip(others, found, strict=True) if after
    ]
    return sorted(tried, key=lambda one: suspects.index(one.suspect)), size * (len(made) + 1)


def _beyond(finding: Finding, value: float) -> float:
    low, high = finding.bounds
    return max(-math.inf if low is None else low - value, -math.inf if high is None else value - high)


def _is_too_high(finding: Finding, value: float) -> bool:
    return _beyond(finding, value + 1e-9) > _beyond(finding, value)


def _after_a_strong_card(study: Study, finding: Finding) -> Finding:
    """Where the games were too few to show a cause, nobody should change a rule to suit a faulty card."""
    if finding.severity != "warning" or finding.causes or finding.cards or finding.advice:
        return finding
    versions = Versions(study.game, type(study.game)())
    strong = (one.cards[0] for one in study.findings if one.kind.too_strong and one.cards)
    if (card := next(filter(versions.is_own, strong), None)) is None:
        return finding
    advice = f"Mend {label_of(study.game, card)} first, which may be the cause, and audit again."
    return dataclasses.replace(finding, advice=advice)


def _showing_its_cause(study: Study, finding: Finding) -> Finding:
    """Where a card is blamed for a figure, the replay is a game in which it is played."""
    blamed = [card for cause in finding.causes for card in cause.cards][:1]
    if not blamed or finding.cards or not finding.reading:
        return finding
    played, too_high = study.games.self_play, _is_too_high(finding, study.readings[finding.reading].value)
    among = outcomes.pulling(study.game, played.log, finding.reading, too_high)
    found = (played.played_with(study.game, blamed, won, among) for won in (True, False))
    return dataclasses.replace(finding, **next(filter(None, found), {}))


def _inferred(game: Game, played: SelfPlay, finding: Finding) -> list[Cause]:
    """The cards without which the finding's figure would be better, the greatest first."""
    results = outcomes.samples(game, played.log).get(finding.reading) if finding.reading else None
    if results is None or not game.deck():
        return []
    unit, level = "steps" if finding.reading == "steps" else "points", float(results.mean())
    side = 1 if _is_too_high(finding, level) else -1
    copies, causes = played.draws.drawn[played.draws.followed].sum(axis=1).mean(axis=0), []
    for card, each, count in zip(game.deck(), played.draws.effects(results, 1, unit), copies, strict=True):
        smallest = _SMALLEST * (level if unit == "steps" else 1)
        if each is not None and each.times(side * count).above(smallest, len(copies)):
            fewer = f"use fewer copies of {label_of(game, card)}"
            causes.append(Cause(f"cards.{card}.count", [card], fewer, each.times(-float(count)), None))
    return sorted(causes, key=lambda cause: side * cause.effect.value)[:_SHOWN]


def _suspects(game: Game, findings: Sequence[Finding], readings: Readings) -> list[Suspect]:
    """The changes that are worth playing. What the designer changed comes first."""
    faults = [
        one for one in findings if one.severity == "warning" and (one.reading or one.excess in readings)
    ]
    if not faults:
        return []
    driving = [card for finding in faults for cause in finding.causes for card in cause.cards]
    named = [*driving, *(card for finding in faults for card in finding.cards)]
    undone = list(cards_undone(game))
    likely = sorted(
        (one for one in undone if one.cards[0] in named), key=lambda one: named.index(one.cards[0])
    )
    ranked = [*likely[: _MOST_TRIALS // 2], *options_undone(game), *likely, *undone]
    if len(ranked) < _MOST_TRIALS and any(finding.reading for finding in faults):
        ranked += [taken_out(game, card) for card in driving[:2]]
        if not undone and len(ranked) <= 2:
            ranked += _flags_flipped(game)
    return list({suspect.change: suspect for suspect in ranked}.values())[:_MOST_TRIALS]


def options_undone(game: Game) -> Iterator[Suspect]:
    """For each option that differs from the default: the config with that one put back."""
    counted = {key[0] for key in counts_by_option(game)} if game.card_list else set()
    for key, _, usual in changed_options(game, type(game)()):
        if key[0] not in counted:
            yield _with_option(game, key, usual, "back to")


def _flags_flipped(game: Game) -> Iterator[Suspect]:
    usual = dict(option_values(type(game)()))
    for key, value in option_values(game):
        if isinstance(value, bool) and usual.get(key, value) == value:
            yield _with_option(game, key, not value, "to")


def cards_undone(game: Game) -> Iterator[Suspect]:
    """For each card that differs from the standard one: the config with that card put back, or taken out."""
    versions, has_counts = Versions(game, type(game)()), not counts_by_option(game)
    for card, row in card_rows(game).items():
        count = row["count"]
        if card not in versions.changes:
            if count:
                yield taken_out(game, card)
            continue
        was = dict(versions.changes[card])
        if has_counts and count != versions.earlier_count(card):
            was["count"] = versions.earlier_count(card)
        if was:
            edits: Edits = {
                ("deck", card) if k == "count" else ("cards", card, k): value for k, value in was.items()
            }
            told = value_text(game, was).replace(";", ",")
            key = f"cards.{card}.{min(was)}" if len(was) == 1 else f"cards.{card}"
            yield Suspect(key, (card,), f"put {label_of(game, card)} back to {told}", (edits,))


def taken_out(game: Game, card: str) -> Suspect:
    """One copy stays if the game needs it, as a draft needs an even number."""
    counts = {key: n for key, n in counts_by_option(game).items() if key[-1] == card}
    if not counts and game.card_list:
        counts = {("deck", card): game.deck()[card]}
    left = range(min(game.deck()[card], 2) if counts else 0)
    edits = tuple({key: min(count, most) for key, count in counts.items()} for most in left)
    return Suspect(f"cards.{card}.count", (card,), f"take {label_of(game, card)} out", edits)


def _with_option(game: Game, key: Key, value: object, to: str) -> Suspect:
    name = f"'{' '.join(setting_name(game, key)).strip()}'"
    change = f"leave {name} unset" if value is None else f"set {name} {to} {value_text(game, value)}"
    return Suspect(key_text(key), (), change, ({key: value},), name)


def _with_causes(finding: Finding, tried: Sequence[_Tried]) -> Finding:
    """What was played takes the place of what was inferred about the same card."""
    if finding.severity != "warning":
        return finding
    # Of the changes that mend it, the first in the order of the suspects: to undo is milder than to remove.
    ranked = sorted(_helping(finding, tried), key=lambda pair: -math.inf if pair[1].mends else -pair[0])
    helping = [cause for _, cause in ranked]
    played = {one.suspect.key for one in tried} | {f"cards.{c}.count" for one in helping for c in one.cards}
    causes = [*helping, *(cause for cause in finding.causes if cause.key not in played)]
    return dataclasses.replace(finding, causes=causes[:_SHOWN])


def _helping(finding: Finding, tried: Sequence[_Tried]) -> Iterator[tuple[float, Cause]]:
    """Each change that eases the finding beyond noise, and by how much."""
    name = finding.reading or finding.excess
    for suspect, before, after in tried:
        if name not in before or name not in after:
            continue
        left, was = after[name].value, before[name].value
        if finding.reading:
            left, was = _beyond(finding, left), _beyond(finding, was)
        effect = after[name].minus(before[name])
        smallest = _SMALLEST * (before[name].value if effect.unit == "steps" else 1)
        if left < was and (effect.above(smallest, len(tried)) or effect.below(-smallest, len(tried))):
            yield (
                was - left,
                Cause(suspect.key, suspect.cards, suspect.change, effect, left <= 0 < was, suspect.option),
            )

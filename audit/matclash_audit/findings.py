"""A finding: its kind, a sentence, its evidence, and a game that shows it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from matclash_env.core.game import Game
from matclash_env.render import words

if TYPE_CHECKING:  # `matclash check` words findings too, and must not wait for SciPy.
    from matclash_audit.estimates import Estimate

SEVERITIES = ("error", "warning", "info")
EXCESS = "warning."
"""Starts the name of a reading that says how far a figure is past the threshold of its warning."""
MEND_THE_CODE = "Mend the game's code first, and keep the replay as its test."


@dataclass(frozen=True)
class Kind:
    """A kind of finding. In its title and its advice, `{cards}` stands for the finding's cards."""

    name: str
    severity: str
    advice: str
    title: str = ""
    """By default, the first sentence of the summary."""
    per_card: bool = False
    """Each card has a finding and an excess of its own."""
    too_strong: bool = False
    """The balancer must not strengthen or multiply the finding's cards."""
    in_doubt: bool = False
    """Something could not be measured well enough, so the verdict is not green."""
    is_sought_in_earlier: bool = True
    """The earlier version is played, to see whether it has such a finding too."""

    def __post_init__(self) -> None:
        if self.severity not in SEVERITIES or not self.advice:
            raise ValueError(f"the kind '{self.name}' needs advice, and a severity from {SEVERITIES}")

    def excess(self, card: str = "") -> str:
        return f"{EXCESS}{self.name}.{card}" if self.per_card else f"{EXCESS}{self.name}"


class Witness(NamedTuple):
    """A deal, and the actions that lead to what was found."""

    seed: int
    moves: tuple[int, ...]


@dataclass(frozen=True)
class Cause:
    """A card or a setting that drives a figure."""

    key: str
    """A path in the config."""
    cards: Sequence[str]
    change: str
    """What to try, in the cards' printed names."""
    effect: "Estimate"
    """What that does to the figure."""
    mends: bool | None
    """Whether that ended the fault in trial games. None if the effect is only inferred from the draws."""
    option: str = ""
    """In words, if it is about no card."""

    def plain(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "cards": list(self.cards),
            "change": self.change,
            "effect": self.effect.plain(),
            "played": self.mends is not None,
            "mends": bool(self.mends),
        }


@dataclass(frozen=True)
class Finding:
    kind: Kind
    summary: str
    weight: float = 0.0
    """Orders the findings of one severity: about the share of games that are touched."""
    cards: Sequence[str] = ()
    figures: Sequence[dict[str, Any]] = ()
    details: Sequence[str] = ()
    witness: Witness | None = None
    moment: int | None = None
    """The witness's moves up to the one that shows the finding. By default, all."""
    seat: int | None = None
    """Whose side shows it. By default, that of the seat that makes this move."""
    causes: Sequence[Cause] = ()
    reading: str | None = None
    """The name of the figure that is amiss, where it is a reading."""
    bounds: tuple[float | None, float | None] = (None, None)
    """Where that figure should be."""
    title: str = ""
    advice: str = ""
    """Left blank, these two are the kind's."""
    about: Sequence[str] = ()
    """With its cards, what tells it from another finding of its kind: its moves, say."""
    inherited_from: str = ""
    """The earlier version in words, if that has this finding too."""
    leans_on: Sequence[str] = ()
    """Stand-ins, whose real text could change it."""

    @property
    def severity(self) -> str:
        return self.kind.severity

    @property
    def excess(self) -> str:
        return self.kind.excess(*self.cards[:1])

    def plain(self, game: Game) -> dict[str, Any]:
        """As the JSON has it, with no replay."""
        return {
            "kind": self.kind.name,
            "severity": self.severity,
            "summary": " ".join([self.summary, *self._remarks(game)]),
            "cards": list(self.cards or dict.fromkeys(card for one in self.causes for card in one.cards)),
            "title": self.printed_title(game),
            "advice": self._printed_advice(game),
            "inherited": bool(self.inherited_from),
            "leans_on": list(self.leans_on),
            "causes": [cause.plain() for cause in self.causes],
            **dict.fromkeys(("replay", "move", "seat")),
            "evidence": {"figures": list(self.figures), "details": list(self.details)},
        }

    def printed_title(self, game: Game) -> str:
        if self.title or self.kind.title:
            return self.title or self._filled(game, self.kind.title)
        first, stop, _ = self.summary.partition(". ")
        return printed(first + stop.strip(), self.cards, game.guide.card_label)

    def _printed_advice(self, game: Game) -> str:
        general = self.advice or self._filled(game, self.kind.advice)
        if not self.causes:
            return general
        best = self.causes[0]
        change = best.change[0].upper() + best.change[1:]
        if best.mends:
            return f"{change}: in trial games, that mended it."
        evidence = "the draws say that it would help" if best.mends is None else "that helps"
        return f"{change}: {evidence}. {general}"

    def _remarks(self, game: Game) -> Iterator[str]:
        unnamed = [cause for cause in self.causes if not set(cause.cards) & set(self.cards)]
        if names := [label_of(game, cause.cards[0]) if cause.cards else cause.option for cause in unnamed]:
            yield f"It is driven by {listed(list(dict.fromkeys(names)))}."
        if self.leans_on:
            cards = listed([game.guide.card_label(card) for card in self.leans_on])
            yield f"It leans on the stand-in{'s' if self.leans_on[1:] else ''} {cards}."
        if self.inherited_from:
            yield f"{self.inherited_from.capitalize()} has this too."

    def _filled(self, game: Game, text: str) -> str:
        return text.replace("{cards}", listed([game.guide.card_label(card) for card in self.cards], 3))


def in_order_of_weight(findings: Iterable[Finding]) -> list[Finding]:
    """Errors come first, and what the earlier version has too comes last."""

    def place(finding: Finding) -> tuple[bool, int, float]:
        is_old = bool(finding.inherited_from) and finding.severity != "error"
        return is_old, SEVERITIES.index(finding.severity), -finding.weight

    return sorted(findings, key=place)


def figure(
    what: str, estimate: "Estimate", threshold: float | None = None, comparisons: int = 1
) -> dict[str, Any]:
    """A piece of evidence. With a threshold, it shows the test that it passed."""
    shown = {"what": what, **estimate.plain()}
    if threshold is None:
        return shown
    corrected = list(estimate.corrected(comparisons))
    return shown | {"threshold": threshold, "comparisons": comparisons, "corrected_interval": corrected}


def listed(names: Sequence[str], most: int = 8) -> str:
    """`a, b and 7 more`."""
    return words.listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])


def label_of(game: Game, name: str) -> str:
    """The printed name of a card, or of several that share it."""
    return game.guide.card_label(name) if name in game.deck() else words.titled(name)


def printed(text: str, cards: Sequence[str], label: Callable[[str], str]) -> str:
    """The text with each of these cards under its printed name."""
    if not cards:
        return text
    names = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({names})(?!\w)", lambda found: label(found[0]), text)

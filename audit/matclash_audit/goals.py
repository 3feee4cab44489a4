"""A designer's goals, such as `starter=48%..52%`: reading them, and judging measured figures by them."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from matclash_audit.estimates import Estimate, Readings
from matclash_audit.variants import stand_ins
from matclash_env.core.game import Game
from matclash_env.editing.values import card_groups
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.names import Names
from matclash_env.files.schema import read_real

TypedGoals = Iterable[str] | Mapping[str, Any] | None
"""Texts such as `length=20..30`, or a mapping from a name to `20..30` or to a pair of bounds."""

_UNITS = {"starter": "share", "draws": "share", "length": "steps", "ending": "share", "worth": "points"}
_KINDS = Names("goal", _UNITS, {"draw": "draws", "endings": "ending", "steps": "length"})
_LIMITS = {"share": (0, 1), "points": (-1, 1), "steps": (0, 1_000_000)}
_FORM = "write NAME=LOW..HIGH, such as starter=48%..52%, ending.fall=..20% or length=20.."
_WORST_FIRST = ("missed", "unclear", "met")


@dataclass(frozen=True)
class Goal:
    name: str
    low: float | None
    high: float | None
    unit: str
    figures: tuple[str, ...]
    """The figures that it bounds: one, or the worth of several cards."""

    def room(self, value: float) -> float:
        """How far inside the nearer bound a value is. Below 0, it is outside."""
        return min(
            math.inf if self.low is None else value - self.low,
            math.inf if self.high is None else self.high - value,
        )

    @property
    def wanted(self) -> str:
        """Its range in words."""
        low, high = self._text(self.low), self._text(self.high)
        span = f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"
        return f"{span.replace('%', '')} points" if self.unit == "points" else span

    def __str__(self) -> str:
        return f"{self.name}={self._text(self.low)}..{self._text(self.high)}"

    def _text(self, bound: float | None) -> str:
        return "" if bound is None else f"{bound:g}" if self.unit == "steps" else f"{100 * bound:g}%"


@dataclass(frozen=True)
class Judgement:
    goal: Goal
    verdict: str
    """`met` or `missed` by the whole 95% interval, `unclear` if that holds a bound, or `unmeasured`."""
    figure: str | None = None
    """Of the goal's figures, the one that does worst."""
    estimate: Estimate | None = None

    def plain(self) -> dict[str, Any]:
        return {
            "goal": str(self.goal),
            "name": self.goal.name,
            "wanted": self.goal.wanted,
            "low": self.goal.low,
            "high": self.goal.high,
            "met": self.verdict == "met",
            "verdict": self.verdict,
            "figure": self.figure,
            "measured": self.estimate and self.estimate.plain(),
        }


def judge(goal: Goal, figures: Readings) -> Judgement:
    measured = {name: figures[name] for name in goal.figures if name in figures and figures[name].games}

    def judged(name: str) -> tuple[int, float, str]:
        room = min(map(goal.room, measured[name].bounds()))
        # Among many cards, one would seem to miss by chance alone.
        low, high = measured[name].bounds(0.025 / len(measured))
        missed = (goal.low is not None and high < goal.low) or (goal.high is not None and low > goal.high)
        return _WORST_FIRST.index("met" if room >= 0 else "missed" if missed else "unclear"), room, name

    if not measured:
        return Judgement(goal, "unmeasured")
    rank, _, name = min(map(judged, measured))
    return Judgement(goal, _WORST_FIRST[rank], name, measured[name])


def goal_names(game: Game) -> dict[str, str]:
    """Every name that a goal may have in this game, with its unit."""
    cards = list(_cards_by_name(game))
    names = ["starter", "draws", "length", *(f"ending.{ending}" for ending in game.endings)]
    if cards:
        names += ["worth", *(f"worth.{card}" for card in cards)]
    return {name: _UNITS[name.partition(".")[0]] for name in names}


def read_goals(game: Game, typed: TypedGoals) -> list[Goal]:
    if isinstance(typed, Mapping):
        typed = [f"{name}={_as_range(bounds)}" for name, bounds in typed.items()]
    goals: dict[str, Goal] = {}
    for text in typed or () if isinstance(typed, Iterable | None) and not isinstance(typed, str) else [typed]:
        try:
            goal = _read_goal(game, text)
            if goal.name in goals:
                raise InputError(f"{goals[goal.name]} is a goal too; give both bounds in one")
        except InputError as error:
            raise InputError(printable(f"goal {quoted(text)}: {error}")) from None
        goals[goal.name] = goal
    return list(goals.values())


def _as_range(bounds: object) -> object:
    if isinstance(bounds, list | tuple) and len(bounds) == 2:
        return "..".join("" if bound is None else str(bound) for bound in bounds)
    return bounds


def _read_goal(game: Game, text: object) -> Goal:
    typed_name, _, span = text.rpartition("=") if isinstance(text, str) else ("", "", "")
    span = unicodedata.normalize("NFKC", span)
    ends = [end.strip() for end in span.split("..")]
    if not typed_name.strip() or len(ends) != 2 or not any(ends) or "..." in span:
        raise InputError(_FORM)
    name, figures = _read_name(game, typed_name)
    unit = _UNITS[name.partition(".")[0]]
    low, high = _read_bounds(ends, unit)
    least, most = _LIMITS[unit]
    if low is not None and high is not None and low > high:
        raise InputError("the low bound comes first")
    if (least if low is None else low) == (most if high is None else high):
        raise InputError("a measured figure has an interval, which needs room: widen the range")
    return Goal(name, low, high, unit, figures)


def _read_name(game: Game, typed: str) -> tuple[str, tuple[str, ...]]:
    """The goal's name as we spell it, and its figures."""
    typed_kind, dot, part = typed.partition(".")
    kind = _KINDS.match(typed_kind)
    if kind == "ending":
        endings = Names("ending", game.endings)
        if not part.strip():
            raise InputError(f"name an ending, such as ending.{game.endings[0]}{endings.hint(None)}")
        name = f"ending.{endings.match(part)}"
        return name, (name,)
    if kind != "worth":
        if dot:
            raise InputError(f"'{kind}' takes nothing after a dot")
        return kind, (kind,)
    if not (cards := _cards_by_name(game)):
        raise InputError(f"{game.name} has no cards")
    if not dot:
        return kind, tuple(f"worth.{card}" for card in +game.deck() if card in cards)
    if Names("card", stand_ins(game), game.aliases).find(part):
        raise InputError(f"{quoted(part)} is a stand-in, and so it is not judged")
    if Names("card", game.deck().keys() - cards.keys(), game.aliases).find(part):
        raise InputError(f"the deck holds no copy of {quoted(part)}")
    name = Names("card", cards, game.aliases).match(part)
    return f"worth.{name}", tuple(f"worth.{card}" for card in cards[name])


def _cards_by_name(game: Game) -> dict[str, list[str]]:
    """Each card of the deck that is judged, and each name that several of them share."""
    left_out = stand_ins(game)
    cards = {card: [card] for card in +game.deck() if card not in left_out}
    for name, group in card_groups(game).items():
        if dealt := [card for card in group if card in cards]:
            cards.setdefault(name, dealt)
    return cards


def _read_bounds(ends: list[str], unit: str) -> list[float | None]:
    """`48%`, `48` and `0.48` are one share. A number that could be either is refused."""
    texts = [re.sub(r"(?i)\s*(%|points?|pts)$", "", end) for end in ends]
    marked = [text != end for text, end in zip(texts, ends, strict=True)]
    least, most = _LIMITS[unit]
    if unit == "steps":
        if any(marked):
            raise InputError("a length counts the steps of a game, so it is a plain number")
        return [read_real(end, least, most) if end else None for end in ends]
    numbers = [
        read_real(text, 100 * least, 100 * most) if end else None
        for text, end in zip(texts, ends, strict=True)
    ]
    in_percent = any(marked) or any(abs(number or 0) > 1 for number in numbers)
    for number, is_marked in zip(numbers, marked, strict=True):
        is_doubtful = abs(number or 0) <= 1 if in_percent else abs(number or 0) == 1 and not all(numbers)
        if number and not is_marked and is_doubtful:
            raise InputError(f"{number:g} could be {number:g}% or {100 * number:g}%; write it with a %")
    return [None if number is None else round(number / (100 if in_percent else 1), 12) for number in numbers]

"""Findings as a designer would put them: in the cards' printed names, each with what to try next."""

import re
from collections.abc import Sequence
from typing import Any

from matclash_audit.estimates import figure_text
from matclash_audit.findings import Cause, Finding, listed
from matclash_env.core.game import Game
from matclash_env.render import words

_MEND_THE_CODE = "Mend the game's code first, and keep the replay as its test."
_STARTER = "Give the side that loses a card or a point more, or weaken what can be played at once."
_SEAT = "Move a strong card from the better seat to the other, or give the other a head start."
_WEAKEN = "Lower its numbers, use fewer copies, or add a card that answers it."
_LINE = "Weaken the line's first move, or give the opponent a way to answer it."
_PAIR = "Weaken the ability that links them, or use fewer copies of one."
_STEPS_SHOWN = 3

# By kind: the title, or None for the summary's first sentence, and the advice. `{0}` is the first figure.
_WORDS: dict[str, tuple[str | None, str]] = {
    "broken_rule": (None, _MEND_THE_CODE),
    "broken_invariant": (None, _MEND_THE_CODE),
    "leak": (None, _MEND_THE_CODE),
    "loop": (None, "Make one move of the cycle use something up, or limit the number of turns."),
    "endless_game": (None, "Limit the number of turns, or make waiting cost something."),
    "unanswerable_line": (
        None,
        "Let the opponent answer before the line's last move, or forbid that move there.",
    ),
    "rare_unanswerable_line": (None, "If it is not meant as a rare jackpot, let the opponent answer it."),
    "dominant_line": (None, _LINE),
    "strong_line": (None, _LINE),
    "decisive_card": (
        None,
        "Use fewer copies of {cards}, add answers to it, or make it wait longer.",
    ),
    "finishing_card": (None, "If that is too swingy, add answers to it."),
    "overpowered_card": (None, _WEAKEN),
    "strong_card": (None, "If luck should count for less, weaken it."),
    "weak_card": ("Drawing {cards} is bad luck.", "Raise the numbers, add an ability, or use fewer copies."),
    "broken_pair": ("{cards} are broken together: the pair adds {0} points of win rate.", _PAIR),
    "strong_pair": ("{cards} add {0} points of win rate together.", "If that is no design, weaken the link."),
    "dead_card": (
        "{cards} can never be played.",
        "Loosen what {cards} needs, add what it needs, or take it out.",
    ),
    "shunned_card": ("{cards} is hardly worth playing.", "Strengthen it, make it cheaper, or take it out."),
    "simple_policy": (
        None,
        "Make the best move depend on the position: reward holding a card back, or timing.",
    ),
    "needless_move": (None, "Make those moves matter more, or drop them to simplify the rules."),
    "mostly_luck": (
        None,
        "Give the players more choices, such as larger hands, or weaken the swingiest card.",
    ),
    "unfair_start": (None, _STARTER),
    "starter_edge": (None, _STARTER),
    "unfair_seat": (None, _SEAT),
    "seat_edge": (None, _SEAT),
    "shutouts": (None, "Delay the quickest wins, or make sure that every hand holds an answer."),
    "few_choices": (None, "Deal larger hands, or let more cards be played in more positions."),
    "many_draws": (None, "Add a tie-break, allow more turns, or make scoring easier."),
    "few_comebacks": (None, "Add a card that is stronger when behind."),
    "stall": (None, "If players may stall, lower the limit on turns or make waiting cost something."),
    "unreached_action": (None, "Check that these are meant to be out of reach."),
    "unreached_ending": (None, "Make that ending easier to reach, or drop it from the rules."),
    "undertrained_bot": (None, "Run again with a larger --effort."),
    "difference": (None, "Read the comparison, and check that each difference is meant."),
    "missed_goal": (None, "Let 'matclash balance' search for a change, with the same --goal."),
    "unproven_goal": (None, "Play more games with a larger --effort, or widen the goal."),
}


def title_of(game: Game, finding: Finding) -> str:
    template = _WORDS.get(finding.kind, (None, ""))[0]
    if finding.title or template:
        return finding.title or _filled(game, finding, template or "")
    first, stop, _ = finding.summary.partition(". ")
    return printed(game, first + stop.strip(), finding.cards)


def advice_for(game: Game, finding: Finding) -> str:
    general = finding.advice or _filled(game, finding, _WORDS[finding.kind][1])
    if not finding.causes or (finding.kind == "unproven_goal" and finding.severity == "info"):
        return general
    best = finding.causes[0]
    change = best.change[0].upper() + best.change[1:]
    if best.mends:
        return f"{change}: in trial games, that mended it."
    return (
        f"{change}: {'the draws say that it would help' if best.mends is None else 'that helps'}. {general}"
    )


def drivers(finding: Finding) -> str:
    """A sentence to follow the summary, for causes that it does not name."""
    names = dict.fromkeys(cause.cards[0] if cause.cards else cause.key for cause in finding.causes)
    unnamed = [name for name in names if name not in finding.cards]
    return f" It is driven by {listed(unnamed)}." if unnamed else ""


def plain_cause(cause: Cause) -> dict[str, Any]:
    return {
        "key": cause.key,
        "cards": list(cause.cards),
        "change": cause.change,
        "effect": cause.effect.plain(),
        "played": cause.mends is not None,
        "mends": bool(cause.mends),
    }


def verdict(findings: Sequence[dict[str, Any]], goals: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Of the document's findings, which are in order of weight."""
    level = findings[0]["severity"] if findings and findings[0]["severity"] != "info" else "clear"
    serious = [finding for finding in findings if finding["severity"] != "info"]
    if level == "clear":
        met = " Every goal is met." * (bool(goals) and all(goal["met"] for goal in goals))
        headline = f"No broken rule and no flaw of design was found.{met}"
    else:
        more = f" {words.counted(len(serious) - 1, 'more problem')} to look at." * bool(serious[1:])
        headline = (
            f"{'The rules are broken.' if level == 'error' else 'Needs work.'} {serious[0]['title']}{more}"
        )
    steps = [f"{finding['title']} {finding['advice']}" for finding in first_steps(findings)]
    return {"level": level, "headline": headline, "next": steps}


def first_steps(findings: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """The findings to act on first. With nothing serious, those most worth knowing."""
    serious = [finding for finding in findings if finding["severity"] != "info"]
    return (serious or [finding for finding in findings if finding["kind"] != "difference"])[:_STEPS_SHOWN]


def _filled(game: Game, finding: Finding, template: str) -> str:
    figures = [figure_text(shown["value"], shown["unit"]) for shown in finding.figures[:1]]
    return template.format(*figures, cards=listed([game.guide.card_label(card) for card in finding.cards], 3))


def printed(game: Game, text: str, cards: Sequence[str]) -> str:
    """The text with each of these cards under its printed name."""
    if not cards:
        return text
    names = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({names})(?!\w)", lambda found: game.guide.card_label(found[0]), text)

"""Cards that are strictly worse than another: alike but for some numbers or effects, all to their loss."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from matclash_audit.estimates import Readings
from matclash_audit.findings import Finding, Kind, figure, listed
from matclash_audit.measure import Measure, Result, Study
from matclash_audit.versions import Versions
from matclash_env.core.game import Game
from matclash_env.editing.values import (
    card_rows,
)
from matclash_env.files.names import spelling

_NOT_RULES = (
    "name",
    "like",
    "count",
    "label",
    "commentary",
    "stop_commentary",
    "rank",
    "ability",
    "stand_in",
    "limit",
)
# The common words of card games. Play decides for any other, if it is the only difference.
_MORE_IS_BETTER = ("points", "attack", "defense", "bonus", "range", "first_strike", "draws", "damage")
_LESS_IS_BETTER = ("cost", "gives")
_OUR_NUMBERS = r"((\w+ )?friends .*get )?(attack|defense|free steps)"
_THEIR_NUMBERS = r"(target|(\w+ )?enemies) .*"
_GAINS = re.compile(
    r"(draw|score|take|opponent (discards|shows|loses)) #.*|play again|(skip|call off|capture) .*"
    rf"|{_OUR_NUMBERS} \+#.*|{_THEIR_NUMBERS} -#"
)
_LOSSES = re.compile(rf"(discard|lose) #.*|needs .*|{_OUR_NUMBERS} -#.*|{_THEIR_NUMBERS} \+#")
_Traits = dict[str, Any]
_DOMINATED_CARD = Kind("dominated_card", "info", "Give the worse card something that the better one lacks.")


class Dominance(Measure):
    def take(self, study: Study) -> Result:
        return Result(list(dominated_cards(Versions(study.game, study.earlier), study.readings)))


def dominated_cards(versions: Versions, readings: Readings) -> Iterator[Finding]:
    game = versions.game
    worths = {card: readings[f"copy.{card}"] for card in game.deck() if f"copy.{card}" in readings}
    every_row = card_rows(game)
    rows = {card: row for card, row in every_row.items() if row["count"] and not row.get("stand_in")}
    traits = {card: _traits(game, card, every_row) for card in rows}
    tests, label = len(rows), game.guide.card_label
    # Of all that a card is worse than, the nearest says the most.
    nearest: dict[str, tuple[str, list[str]]] = {}
    for worse, better in itertools.permutations(rows, 2):
        measured = worse in worths and better in worths
        gap = worths[better].minus(worths[worse]) if measured else None
        signs = _signs(traits[worse], traits[better])
        if list(signs.values()) == [None]:
            is_worse = gap is not None and gap.above(0, tests)
        else:
            is_worse = set(signs.values()) == {1} and not (gap and gap.below(0, tests))
        if is_worse and (worse not in nearest or len(signs) < len(nearest[worse][1])):
            nearest[worse] = better, [_told(key, traits[worse], traits[better]) for key in signs]
    # A ladder of points is how many games are made, so these are two notes at most.
    own = [
        worse for worse, (better, _) in nearest.items() if versions.is_own(worse) or versions.is_own(better)
    ]
    for group in filter(None, [own, [worse for worse in nearest if worse not in own]]):
        worse, (better, differences) = group[0], nearest[group[0]]
        summary = f"{worse} is strictly worse than {better}: {listed(differences)}."
        if group[1:]:
            summary += f" So are {len(group) - 1} more cards." if group[2:] else " So is one more."
        yield Finding(
            _DOMINATED_CARD,
            summary,
            0.3 if group is own else 0.015,
            list(dict.fromkeys(card for one in group for card in (one, nearest[one][0]))),
            [figure(f"The worth of a copy of {c}", worths[c]) for c in (worse, better) if c in worths],
            [f"{one} against {nearest[one][0]}: {listed(nearest[one][1])}." for one in group[1:]],
            title=f"{label(worse)} is strictly worse than {label(better)}.",
            advice=f"Unless it is meant as a weak draw, give {label(worse)} something that "
            f"{label(better)} lacks, or give {label(better)} a cost.",
        )


def _traits(game: Game, card: str, rows: Mapping[str, Mapping[str, Any]]) -> _Traits:
    """All that the rules know of a card: its keys, each effect with its amount, and who names it."""
    assert game.card_list is not None
    blanks = {key: field.default for key, field in game.card_list.card_type.model_fields.items()}
    row = {key: rows[card].get(key, blank) for key, blank in blanks.items()}
    traits = {key: value for key, value in row.items() if key not in _NOT_RULES}
    for other in rows.values():
        for key, value in other.items():
            # That a wild card can stand in for it does nothing for the card itself.
            if isinstance(value, list) and row["name"] in value and key != "plays_as":
                traits[f"in {other['name']}'s {key}"] = "yes"
    words = game.card_list.vocabulary
    tags = [tag for other in rows.values() for tag in other.get("tags") or ()]
    for owner, other in rows.items():
        # Parsing is slow, so only the texts that can matter are read.
        text = other.get("ability") or ""
        matters = owner == card or spelling(row["name"]) in spelling(text)
        for ability in words.parse(text, card=rows, tag=tags) if words and matters else ():
            if owner == card:
                when = ability.text.partition(":")[0]
                for effect in ability.effects:
                    amount = re.search(r"(?<![\w])\d+\b", effect.text)
                    key = f"{when}: {effect.text.replace(amount[0], '#', 1) if amount else effect.text}"
                    traits[key] = traits.get(key, 0) + (int(amount[0]) if amount else 1)
            elif re.search(rf"(?<!\w){re.escape(row['name'])}(?!\w)", ability.text):
                traits[f"in {owner}'s ability"] = "yes"
    return traits


def _signs(worse: _Traits, better: _Traits) -> dict[str, int | None]:
    """For each difference: 1 if it favours `better`, None if play must say, and else -1."""
    signs: dict[str, int | None] = {}
    for key in {**worse, **better}:
        ours, theirs = worse.get(key, 0), better.get(key, 0)
        if ours == theirs:
            continue
        effect = key.partition(": ")[2]
        if not (isinstance(ours, int | float) and isinstance(theirs, int | float)):
            signs[key] = -1
        elif key in _LESS_IS_BETTER or _LOSSES.fullmatch(effect):
            signs[key] = 1 if theirs < ours else -1
        elif key in _MORE_IS_BETTER or _GAINS.fullmatch(effect):
            signs[key] = 1 if theirs > ours else -1
        else:
            signs[key] = -1 if effect or isinstance(ours, bool) else None
    return signs


def _told(key: str, worse: _Traits, better: _Traits) -> str:
    ours, theirs = worse.get(key, 0), better.get(key, 0)
    if ": " not in key:
        return f"no {key}" if ours is False else f"{key} {ours} against {theirs}"
    mine, other = (f"'{key.replace('#', str(amount))}'" for amount in (ours, theirs))
    return f"{mine} against {other}" if ours and theirs else f"it has {mine}" if ours else f"it lacks {other}"

"""A game's cards as a pool: what may go into a deck, and what keeps a deck from being played."""

import contextlib
import functools
import re
from collections.abc import Mapping

import numpy as np

from matclash_agents.evaluation.deck_text import read_deck_text
from matclash_app.web.layouts import layout_of
from matclash_app.web.table import Message
from matclash_audit.building.limits import Limits
from matclash_audit.building.rules import deck_rules, require_enough_cards, usual_limits
from matclash_audit.metagame.shipped import shipped_decks
from matclash_env.core.game import Game
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, quoted, warnings_as_notes
from matclash_env.files.names import Names
from matclash_env.render.words import counted, listed

Counts = dict[str, int]
_SOURCE = "the list"
_POOLS_IN_MEMORY = 16


@functools.lru_cache(maxsize=_POOLS_IN_MEMORY)
def known_equilibrium(game: Game, size: int, copies: int) -> list[Message]:
    """That of a pool of ours, which is stored for the usual limits."""
    return shipped_decks(game) if usual_limits(game) == {"size": size, "copies": copies} else []


def listed_cards(game: Game) -> list[Message]:
    """All of them, whatever their counts in the pool's own deck."""
    layout = layout_of(game)
    return [
        layout.card(card.name) | {"limit": card.limit, "stand_in": card.stand_in}
        for card in game.config.cards
    ]


def starters(game: Game) -> list[Counts]:
    """The pool's own deck, or both if it has one for each player."""
    decks = game.full_config()["decks"] or [game.deck()]
    first, *others = ({card: count for card, count in deck.items() if count} for deck in decks)
    return [first, *(deck for deck in others if deck != first)]


def nearest_legal(game: Game, counts: Mapping[str, int], size: int, copies: int) -> Counts:
    _, most = deck_rules(game, size, copies)
    require_enough_cards(size, most)
    limits = Limits(size, np.zeros(len(most), int), np.array([*most.values()]))
    [deck] = limits.nearest(np.array([[counts.get(card, 0) for card in most]]))
    return {card: int(count) for card, count in zip(most, deck, strict=True) if count}


def checked_counts(game: Game, counts: Mapping[str, int]) -> Counts:
    """In the pool's order, and without zeros."""
    cards = [card.name for card in game.config.cards]
    if unknown := counts.keys() - cards:
        raise InputError(f"the pool has no card {quoted(min(unknown))}")
    if (total := sum(counts.values())) > MAX_DECK:
        raise InputError(f"{total:,} cards are more than the limit of {MAX_DECK:,}")
    return {card: counts[card] for card in cards if counts.get(card)}


def problem_of(game: Game, counts: Counts, size: int, copies: int, *, may_be_short: bool = False) -> str:
    """Why the deck is not legal, or nothing."""
    (_, most), total = deck_rules(game, size, copies), sum(counts.values())
    if over := [game.guide.card_label(card) for card, count in counts.items() if count > most[card]]:
        return f"the deck has too many copies of {listed(over)}"
    if total > size or (total < size and not may_be_short):
        return f"the deck has {counted(total, 'card')}, and needs {size}"
    return ""


def read_list(game: Game, text: str) -> Message:
    """A pasted deck list's `counts`, and `notes` on the lines that were left out."""
    names = Names("card", (card.name for card in game.config.cards), game.aliases)
    try:
        counts, notes = _read_lines(text, names)
    except InputError as error:
        problem = re.sub(f"(?m)^{_SOURCE}: ", "", str(error))
        labels = {name: game.guide.card_label(name) for name in names.names}
        raise InputError(re.sub(r"\w+_\w+", lambda word: labels.get(word[0], word[0]), problem)) from None
    if not any(counts.values()):
        raise InputError("the list names no card of this pool")
    notes = [note.removeprefix(f"{_SOURCE}: ") for note in notes]
    return {"counts": checked_counts(game, counts), "notes": notes}


def _read_lines(text: str, names: Names) -> tuple[Counts, list[str]]:
    def read(lines: str) -> tuple[Counts, list[str]]:
        with warnings_as_notes() as notes:
            return read_deck_text(lines, names, _SOURCE), notes

    with contextlib.suppress(InputError):
        return read(text)
    # A chat puts a list on one line, as in `4 Crane Queen, 2 Rust`.
    return read(text if "\n" in text.strip() else re.sub("[;,]", "\n", text.strip(" \r\n{}")))


def game_between(game: Game, first: Counts, second: Counts) -> Game:
    try:
        return type(game)(game.full_config() | {"deck": {}, "decks": [first, second]})
    except InputError as error:
        cause = re.sub(r"^.*decks\[[01]\]: ", "", str(error).splitlines()[0])
        raise InputError(f"the game cannot deal these decks: {cause}") from None

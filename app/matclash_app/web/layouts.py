"""Which table a game gets, and the public facts that its script draws from, beyond the view."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from matclash_app.session.session import Step
from matclash_env.core.chance import start_stream
from matclash_env.core.game import Game, View
from matclash_env.core.state import as_record
from matclash_env.errors import InputError
from matclash_env.games.grapple import Grapple
from matclash_env.games.grapple.rules.cards import CARDS
from matclash_env.games.grapple.rules.poker import HAND, hand_value
from matclash_env.games.mat_clash.game import MatClash
from matclash_env.games.scraplords import ScrapLords
from matclash_env.games.scuffle import Scuffle
from matclash_env.render.words import counted, listed, titled

_TRIAL_DEALS = 24


class Layout:
    """The plain table, which works for any game."""

    table = "plain"
    """A script in `static/tables/`."""

    def __init__(self, game: Any) -> None:
        self.game = game
        self.has_open_moves = self.table != "plain"
        """Whether both seats see that a turn was ended or passed. In an unknown game, it may be a secret."""

    def score(self, view: View) -> object:
        """What both seats see change when a move gains or costs something."""
        return None

    def pitch(self) -> str:
        return ""

    def seats(self) -> list[str]:
        """What each seat gets, or nothing where the seat makes no difference."""
        if self.table != "plain":
            return []
        starters = _starters(self.game)
        if len(starters) != 1:
            return []
        return ["Move first", "Move second"] if 0 in starters else ["Move second", "Move first"]

    def face(self, card: str) -> dict[str, Any]:
        return dict(self.game.card_face(card))

    @property
    def has_own_decks(self) -> bool:
        """Whether each player can bring a deck."""
        return self.game.card_list is not None and "decks" in self.game.config_type.model_fields

    def require_own_decks(self) -> None:
        if not self.has_own_decks:
            raise InputError(
                f"in {self.game.title} both players draw from one shared deck, so there is none to build"
            )

    def card(self, card: str) -> dict[str, Any]:
        guide = self.game.guide
        return self.face(card) | {"key": card, "label": guide.card_label(card), "text": guide.card_text(card)}

    def cards(self) -> list[dict[str, Any]]:
        return [self.card(card) | {"copies": copies} for card, copies in self.game.deck().items()]

    def move(self, move: str, view: View) -> dict[str, Any]:
        """More about a legal move."""
        return {}

    def limits(self) -> dict[str, Any]:
        return {}

    def extras(self, view: View, steps: Sequence[Step]) -> dict[str, Any]:
        """More of the position that these steps led to. The view's seat must have seen all of it."""
        return {"picture": self.game.render_text(view)} if self.table == "plain" else {}


class _MatClash(Layout):
    table = "mat_clash"

    def score(self, view: View) -> object:
        return view["score"]

    def pitch(self) -> str:
        if self.game.dual:
            return "Bout after bout, for team points."
        if self.game.freestyle:
            return "Big throws, leg laces and quick falls."
        return "Shoot, sprawl and go for the pin. Start here."

    def extras(self, view: View, steps: Sequence[Step]) -> dict[str, Any]:
        """The bout's cards in the order of play. All are played face up."""
        plays = [
            {"seat": step.seat, "spent": cards[0], "card": cards[1], "wild": cards[0] != cards[1]}
            for step in steps
            if (cards := self.game.played_as(step.move))
        ]
        return {"trail": plays[len(plays) - sum(map(len, view["played"])) :]}


class _Scuffle(Layout):
    table = "scuffle"

    def score(self, view: View) -> object:
        return view["score"]

    def pitch(self) -> str:
        return "Build a row of colours, then attack on one that they cannot match."

    def face(self, card: str) -> dict[str, Any]:
        return dict(self.game.cards[card].model_dump(mode="json")) | super().face(card)

    def move(self, move: str, view: View) -> dict[str, Any]:
        return {"discards": self.game.guide.discards(move)}


class _Grapple(Layout):
    table = "grapple"

    def score(self, view: View) -> object:
        return view["progression"], view["blood"]

    def extras(self, view: View, steps: Sequence[Step]) -> dict[str, Any]:
        """At a showdown, each seat's five cards that count."""
        versus = view["versus"]
        if not (versus and versus["showdown"]):
            return {"counting": None}
        hands = zip(versus["hidden"], versus["face_up"], strict=True)
        return {"counting": [_best_five([*versus["board"], *hidden, *face_up]) for hidden, face_up in hands]}

    def pitch(self) -> str:
        return "Every hold is a hand of poker, played for your own stamina."

    def seats(self) -> list[str]:
        first, second = (fighter.model_dump(exclude_none=True) for fighter in self.game.config.fighters)
        differences = [key for key in first | second if first.get(key) != second.get(key)]
        return [
            titled(", ".join(f"{key}: {fighter.get(key, 'as usual')}" for key in differences))
            for fighter in (first, second)
            if differences
        ]

    def limits(self) -> dict[str, Any]:
        return {"pools": dict(self.game.config.pools)}


class _ScrapLords(Layout):
    table = "scraplords"

    def score(self, view: View) -> object:
        return view["bounties"]

    def pitch(self) -> str:
        return "March your scrapyard crew across the board and collect bounties."

    def seats(self) -> list[str]:
        decks = [Counter(deck) for deck in self.game.config.decks or ()]
        if not decks or decks[0] == decks[1]:
            return []
        more = [
            [titled(card) for card, _ in (own - rival).most_common(2)] for own, rival in (decks, decks[::-1])
        ]
        return [
            counted(deck.total(), "card") + (f", with more {listed(cards)}" if cards else "")
            for deck, cards in zip(decks, more, strict=True)
        ]

    def face(self, card: str) -> dict[str, Any]:
        row = self.game.config.cards[self.game.card_names.index(card)]
        return dict(row.model_dump(mode="json")) | super().face(card)

    def limits(self) -> dict[str, Any]:
        return dict(self.game.config.rules)


def _best_five(cards: Sequence[str]) -> list[str]:
    """The last cards that make no difference are left out first."""

    def value(some: Sequence[str]) -> int:
        return hand_value(sum(1 << CARDS[card] for card in some))

    kept = list(cards)
    for card in reversed(cards):
        others = [each for each in kept if each != card]
        if len(kept) > HAND and value(others) == value(kept):
            kept = others
    return kept


def _starters(game: Game) -> set[int]:
    """The rule runs as plain Python, so that the lobby waits for no compiler. Its faults show at the deal."""
    starters = set()
    with contextlib.suppress(Exception), np.errstate(over="ignore"):
        for seed in range(_TRIAL_DEALS):
            s = as_record(np.zeros(game.core.state.itemsize, np.uint8), game.core.state)
            s.seed = seed
            start_stream(s, 0)
            game.core.reset(s, game.rules)
            starters.add(int(s.to_move))
    return starters


_LAYOUTS = {MatClash: _MatClash, Scuffle: _Scuffle, Grapple: _Grapple, ScrapLords: _ScrapLords}


def layout_of(game: Game) -> Layout:
    return next((layout for kind, layout in _LAYOUTS.items() if isinstance(game, kind)), Layout)(game)

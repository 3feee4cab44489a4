"""SCUFFLE! as a game of the shared core."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matclash_env.core.game import Core, Game, View
from matclash_env.core.pile import MAX_DECK, pile_cards, refill, spell_out
from matclash_env.core.state import Array, Record, is_over, other, seat_or_none
from matclash_env.core.symmetry import Symmetry
from matclash_env.files.names import Names
from matclash_env.games.scuffle.config import Card, ScuffleConfig, card_names
from matclash_env.games.scuffle.heuristic import heuristic
from matclash_env.games.scuffle.render.guide import ScuffleGuide
from matclash_env.games.scuffle.render.narration import Narrator
from matclash_env.games.scuffle.render.text import render_text
from matclash_env.games.scuffle.rules.actions import Move, Verb, named_moves
from matclash_env.games.scuffle.rules.cards import (
    ANY,
    NO_CARD,
    UNCHANGED,
    WINS,
    CardType,
    Chart,
    Colour,
    Position,
)
from matclash_env.games.scuffle.rules.dealing import redeal
from matclash_env.games.scuffle.rules.legality import blocked_by, first_obstacle, legal
from matclash_env.games.scuffle.rules.match import apply, lead, position_of, reset
from matclash_env.games.scuffle.rules.observation import FIELDS, observe, observed
from matclash_env.games.scuffle.rules.state import MAX_ACTIONS, RULES, STATE, Ending, Phase
from matclash_env.games.scuffle.setups import ScuffleSetup, arrange
from matclash_env.games.scuffle.symmetry import recolourings

_WORDS_FOR_POINTS = {"fall": WINS, "disqualification": WINS, "warning": 0}


class Scuffle(Game):
    name = "scuffle"
    title = "SCUFFLE!: a wrestling match of three periods"
    core = Core(
        name,
        STATE,
        RULES,
        FIELDS,
        MAX_ACTIONS,
        reset,
        legal,
        apply,
        observe,
        redeal,
        lead,
        heuristic,
        np.int16,
    )
    endings = tuple(ending.label for ending in Ending)
    config_type = ScuffleConfig
    setup_type = ScuffleSetup
    guide_type = ScuffleGuide
    config_folders = ("scuffle",)
    # Conduct cards stop the clock. Each pass through the pile plays under 1,000 of them and draws a card
    # of another type, and four periods of 500 turns draw about 2,100 of those.
    step_limit = 5_000_000

    @cached_property
    def cards(self) -> dict[str, Card]:
        return dict(zip(card_names(self.config.cards), self.config.cards, strict=True))

    @cached_property
    def names(self) -> list[str]:
        return list(self.cards)

    @cached_property
    def typed_cards(self) -> Names:
        return Names("card", self.names)

    @cached_property
    def moves(self) -> dict[str, Move]:
        return dict(named_moves(self.names, [card.card_type for card in self.cards.values()]))

    def write_rules(self, r: Record) -> None:
        r.defending_ends_turn = self.config.rules.defending_ends_turn
        r.period_turns = self.config.rules.period_turns
        for chart in Chart:
            steps = getattr(self.config.charts, chart.label)
            r.chart_steps[chart] = len(steps)
            r.charts[chart, : len(steps)] = [_points(step) for step in steps]
        r.kinds = len(self.cards)
        for kind, card in enumerate(self.cards.values()):
            _write_card(r, kind, card)
        refill(r.full_pile, r.deck)
        for action, move in enumerate(self.moves.values()):
            r.moves[action] = move
            r.first_action[move.verb] = r.first_action[move.verb] or action
            if move.verb <= Verb.DEFEND and move.detail == 0:
                r.action_of[int(move.verb == Verb.DEFEND) :, move.card] = action

    def actions(self) -> dict[str, int]:
        return {name: action for action, name in enumerate(self.moves)}

    def observed(self) -> Mapping[str, Sequence[int]]:
        return observed(len(self.cards))

    def symmetries(self) -> Sequence[Symmetry]:
        return recolourings(self.rules, self.layout, list(self.moves.values()))

    def spare_state_bytes(self) -> int:
        return MAX_DECK - self.deck().total()

    def orders(self) -> Mapping[str, Sequence[str]]:
        return {
            "Fields by kind of card run": self.names,
            "Colours run": [colour.label for colour in Colour],
            "Positions run": [position.label for position in Position],
            "Charts run": [chart.label for chart in Chart],
        }

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.names, setup)

    def deck(self) -> Counter[str]:
        return Counter({name: card.count for name, card in self.cards.items()})

    def places(self, s: Record) -> dict[str, list[str]]:
        places = {
            "pile": self._sorted(pile_cards(s.pile)),
            "discards": spell_out(s.discards, self.names),
            "attack": [self.names[card] for card in (s.attack, s.under_attack) if card != NO_CARD],
        }
        for seat in range(2):
            places[f"hand {seat}"] = self._sorted(s.hand[seat, : s.hand_size[seat]])
            places[f"row {seat}"] = self._sorted(s.row[seat, : s.row_size[seat]])
            places[f"board {seat}"] = spell_out(s.board[seat], self.names)
        return places

    def hidden(self, s: Record, seat: int) -> list[dict[str, list[str]]]:
        rival = other(seat)
        unknown = self._sorted(s.hand[rival, s.known[rival] : s.hand_size[rival]])
        return [{"pile": self._sorted(pile_cards(s.pile)), f"hand {rival}": unknown}]

    def violations(self, s: Record) -> list[str]:
        laid = [card for seat in range(2) for card in s.row[seat, : s.row_size[seat]]]
        invariants = {
            "a count or a score is negative": min(s.discards.min(), s.score.min(), s.known.min()) >= 0,
            "more cards are known than held": (s.known <= s.hand_size).all(),
            "a row holds more than action cards": (self.rules.card_type[laid] == CardType.ACTION).all(),
            "an attack is pending outside a defence": s.attack == NO_CARD or s.phase == Phase.DEFENCE,
            "play goes on after a technical fall": is_over(s) or abs(lead(s, self.rules)) < 1,
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        attack = None
        if s.attack != NO_CARD:
            attack = {
                "card": self.names[s.attack],
                "on": self.names[s.under_attack],
                "by": other(int(s.to_move)),
            }
        hand = s.hand[seat, : s.hand_size[seat]]
        offered = sorted(set(hand.tolist())) if s.to_move == seat and not is_over(s) else []
        return {
            "hand": self._sorted(hand),
            "obstacles": {
                self.names[card]: obstacle.label
                for card in offered
                if (obstacle := first_obstacle(s, self.rules, card)) is not None
            },
            "score": s.score.tolist(),
            "period": int(s.period),
            "phase": Phase(s.phase).label,
            "dealer": int(s.dealer),
            "first_dealer": int(s.first_dealer),
            "position": Position(position_of(s, seat)).label,
            "top": seat_or_none(s.top),
            "turns_left": max(int(self.rules.period_turns - s.turns), 0),
            "rows": [self._sorted(s.row[each, : s.row_size[each]]) for each in range(2)],
            "attack": attack,
            "infractions": [{chart.label: int(counts[chart]) for chart in Chart} for counts in s.infractions],
            "hand_sizes": s.hand_size.tolist(),
            "known": [self._sorted(s.hand[each, : s.known[each]]) for each in range(2)],
            "boards": [spell_out(cards, self.names) for cards in s.board],
            "discards": spell_out(s.discards, self.names),
            "pile_size": int(s.pile.count),
        }

    def render_text(self, view: View) -> list[str]:
        return render_text(view, self.cards)

    def render_image(self, view: View) -> Array:
        from matclash_env.games.scuffle.render.image import draw  # Pillow is slow to load.

        return draw(self.guide, self.cards, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.names, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.names, seats).narrate(
            before, self.moves[self.action_names[slot]], after
        )

    def _sorted(self, cards: Iterable[int]) -> list[str]:
        return sorted(self.names[card] for card in cards)


def _points(typed: int | str) -> int:
    return _WORDS_FOR_POINTS[typed] if isinstance(typed, str) else typed


def _write_card(r: Record, kind: int, card: Card) -> None:
    r.deck[kind] = card.count
    r.card_type[kind] = card.card_type
    r.position[kind] = Position[card.needs.upper()] if card.needs else ANY
    r.after[kind] = UNCHANGED if card.after is None else Position[card.after.upper()]
    r.points[kind] = _points(card.points or 0)
    if colour := card.colour or card.attack:
        r.colour[kind] = Colour[colour.upper()]
    if card.defend:
        r.defence[kind] = Colour[card.defend.upper()]
    if card.chart:
        r.chart[kind] = Chart[card.chart.upper()]
    r.blocked_by[kind] = blocked_by(card.card_type, int(r.colour[kind]), int(r.position[kind]))
    if card.card_type == CardType.CONDUCT:
        r.conduct_cards += card.count
    if card.card_type == CardType.ACTION:
        r.action_cards[r.action_kinds] = kind
        r.action_kinds += 1

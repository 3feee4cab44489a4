"""SCUFFLE! as a game of the shared core."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.observation import Field
from matclash_env.core.pile import MAX_DECK, pile_cards, spell_out
from matclash_env.core.state import Array, Record, is_over, other
from matclash_env.core.symmetry import Symmetry
from matclash_env.files.names import Names
from matclash_env.games.scuffle.config import CARD_LIST, Card, ScuffleConfig, card_names
from matclash_env.games.scuffle.features import deck_features
from matclash_env.games.scuffle.heuristic import heuristic
from matclash_env.games.scuffle.random_config import random_config
from matclash_env.games.scuffle.render.faces import face
from matclash_env.games.scuffle.render.guide import ScuffleGuide
from matclash_env.games.scuffle.render.narration import Narrator
from matclash_env.games.scuffle.render.text import render_text
from matclash_env.games.scuffle.render.view import named, view_of
from matclash_env.games.scuffle.rules.actions import Move, Verb, named_moves
from matclash_env.games.scuffle.rules.cards import NO_CARD, CardType, Chart, Colour, Position
from matclash_env.games.scuffle.rules.dealing import redeal
from matclash_env.games.scuffle.rules.legality import legal
from matclash_env.games.scuffle.rules.match import apply, reset
from matclash_env.games.scuffle.rules.observation import FIELDS, bounded_fields, observe, observed
from matclash_env.games.scuffle.rules.scoring import lead
from matclash_env.games.scuffle.rules.state import MAX_ACTIONS, RULES, STATE, Ending, Phase, Zone, counts_in
from matclash_env.games.scuffle.rules_record import write_rules
from matclash_env.games.scuffle.setups import ScuffleSetup, arrange
from matclash_env.games.scuffle.symmetry import recolourings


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
        flat=True,
    )
    endings = tuple(ending.label for ending in Ending)
    config_type = ScuffleConfig
    card_list = CARD_LIST
    setup_type = ScuffleSetup
    guide_type = ScuffleGuide
    config_folders = ("scuffle",)
    # Plain conduct cards stop the clock. A pass through the pile plays under 1,000 of them, and needs a card
    # of another type, which only one of the 2,000 turns of a match can put on the discards.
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

    @cached_property
    def _blockers(self) -> list[list[int]]:
        blockers: list[list[int]] = [[] for _ in self.names]
        for action, move in enumerate(self.moves.values()):
            if move.verb < Verb.DISCARD:
                blockers[move.card].append(int(self.rules.blocked_by[action]))
        return blockers

    def write_rules(self, r: Record) -> None:
        write_rules(r, self.config, self.moves.values())

    def actions(self) -> dict[str, int]:
        return {name: action for action, name in enumerate(self.moves)}

    def observed(self) -> Mapping[str, Sequence[int]]:
        return observed(self.rules)

    def bounded_fields(self) -> Sequence[Field]:
        return bounded_fields(self.rules)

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

    @classmethod
    def random_config(cls, rng: np.random.Generator) -> dict[str, Any]:
        return random_config(rng)

    def deck_features(self) -> DeckFeatures:
        return deck_features(self.config, self.moves.values(), self.layout)

    def card_face(self, card: str) -> dict[str, Any]:
        return face(self.cards[card])

    def deck(self) -> Counter[str]:
        return Counter({name: card.count for name, card in self.cards.items()})

    def places(self, s: Record) -> dict[str, list[str]]:
        places = {
            "pile": named(pile_cards(s.pile), self.names),
            "discards": spell_out(counts_in(s, self.rules, Zone.DISCARDS), self.names),
            "attack": [self.names[card] for card in (s.attack, s.under_attack) if card != NO_CARD],
        }
        for seat in range(2):
            places[f"hand {seat}"] = named(s.hand[seat, : s.hand_size[seat]], self.names)
            places[f"row {seat}"] = named(s.row[seat, : s.row_size[seat]], self.names)
            places[f"board {seat}"] = spell_out(counts_in(s, self.rules, Zone.BOARD + seat), self.names)
        return places

    def held_cards(self, states: Array) -> Array:
        hands, kinds = states["hand"], len(self.names)
        rows, seats, places = np.nonzero(np.arange(hands.shape[2]) < states["hand_size"][:, :, np.newaxis])
        cells = (2 * rows + seats) * kinds + hands[rows, seats, places]
        return np.bincount(cells, minlength=2 * len(states) * kinds).astype(np.int16).reshape(-1, 2, kinds)

    def hidden(self, s: Record, seat: int) -> list[dict[str, list[str]]]:
        rival = other(seat)
        unknown = named(s.hand[rival, s.known[rival] : s.hand_size[rival]], self.names)
        return [{"pile": named(pile_cards(s.pile), self.names), f"hand {rival}": unknown}]

    def violations(self, s: Record) -> list[str]:
        r, rows = self.rules, [s.row[seat, : s.row_size[seat]] for seat in range(2)]
        face_down = [s.pile.cards[: s.pile.count], *(s.hand[seat, : s.hand_size[seat]] for seat in range(2))]
        by_kind = np.bincount(np.concatenate(face_down), minlength=len(self.names))
        by_colour = [np.bincount(r.colour[row], minlength=len(Colour)) for row in rows]
        invariants = {
            "a count or a score is negative": min(s.counts.min(), s.score.min(), s.known.min()) >= 0,
            "more cards are known than held": (s.known <= s.hand_size).all(),
            "a running count is wrong": (counts_in(s, r, Zone.FACE_DOWN) == by_kind).all()
            and (s.sides.rows == by_colour).all(),
            "a row holds more than action cards": (
                r.card_type[np.concatenate(rows)] == CardType.ACTION
            ).all(),
        }
        if not is_over(s):
            invariants |= {
                "an attack is pending outside a defence": s.attack == NO_CARD or s.phase >= Phase.DEFENCE,
                "a discard is owed outside its phase": s.to_discard.any() == (s.phase == Phase.DISCARD),
                "play goes on after a technical fall": abs(lead(s, r)) < 1,
            }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        return view_of(s, self.rules, self.names, self._blockers, seat)

    def render_text(self, view: View) -> list[str]:
        return render_text(view, self.cards)

    def render_image(self, view: View) -> Array:
        from matclash_env.games.scuffle.render.image import draw  # Pillow is slow to load.

        return draw(self.guide, self.cards, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.names, self.config.cards, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.names, self.config.cards, seats).narrate(
            before, self.moves[self.action_names[slot]], after
        )

"""SCUFFLE! as a game of the shared core."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.faults import FaceFault
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.state import Array, Record, is_over
from matclash_env.core.symmetry import Symmetry
from matclash_env.games.scuffle.config import CARD_LIST, Card, ScuffleConfig, card_names, limits_of, moves_of
from matclash_env.games.scuffle.face_faults import FaceCheck
from matclash_env.games.scuffle.features import deck_features
from matclash_env.games.scuffle.heuristic import heuristic
from matclash_env.games.scuffle.random_config import random_config
from matclash_env.games.scuffle.render.faces import face
from matclash_env.games.scuffle.render.guide import ScuffleGuide
from matclash_env.games.scuffle.render.narration import Narrator
from matclash_env.games.scuffle.render.text import render_text
from matclash_env.games.scuffle.render.view import pending_view, view_of
from matclash_env.games.scuffle.rules.actions import Move, Verb
from matclash_env.games.scuffle.rules.cards import NO_CARD, CardType, Chart, Colour, Position
from matclash_env.games.scuffle.rules.dealing import redeal
from matclash_env.games.scuffle.rules.legality import legal
from matclash_env.games.scuffle.rules.match import apply, reset
from matclash_env.games.scuffle.rules.observation import FIELDS, observe
from matclash_env.games.scuffle.rules.scoring import lead
from matclash_env.games.scuffle.rules.state import (
    BLOCK,
    MAX_ACTIONS,
    RULES,
    STATE,
    Ending,
    Phase,
    Place,
    counts_in,
)
from matclash_env.games.scuffle.rules.zones import ZONES
from matclash_env.games.scuffle.rules_record import write_rules
from matclash_env.games.scuffle.setups import ScuffleSetup, arrange
from matclash_env.games.scuffle.symmetry import recolourings
from matclash_env.wrestling.limits import Limits

_PILE_CARDS: int = STATE.fields["pile"][1] + STATE["pile"].fields["cards"][1]  # type: ignore[index]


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
    zones = ZONES
    actions_are_public = True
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
    def abilities(self) -> Sequence[Abilities]:
        return [card.abilities for card in self.config.cards]

    @cached_property
    def limits(self) -> Limits:
        return limits_of(self.config.cards)

    @cached_property
    def moves(self) -> dict[str, Move]:
        return dict(moves_of(self.config.cards))

    @cached_property
    def _blockers(self) -> list[list[int]]:
        blockers: list[list[int]] = [[] for _ in self.card_names]
        for action, move in enumerate(self.moves.values()):
            if move.verb < Verb.DISCARD:
                blockers[move.card].append(int(self.rules.blocked_by[action]))
        return blockers

    def write_rules(self, r: Record) -> None:
        write_rules(r, self.config, self.moves.values())

    def actions(self) -> dict[str, int]:
        return {name: action for action, name in enumerate(self.moves)}

    def symmetries(self) -> Sequence[Symmetry]:
        return recolourings(self.rules, self.layout, list(self.moves.values()))

    def spare_state_bytes(self) -> int:
        return STATE.itemsize - _PILE_CARDS - self.deck().total() - BLOCK

    def orders(self) -> Mapping[str, Sequence[str]]:
        return {
            "Fields by kind of card run": self.card_names,
            "Colours run": [colour.label for colour in Colour],
            "Positions run": [position.label for position in Position],
            "Charts run": [chart.label for chart in Chart],
        }

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.card_names, setup)

    @classmethod
    def random_config(cls, rng: np.random.Generator) -> dict[str, Any]:
        return random_config(rng)

    def deck_features(self) -> DeckFeatures:
        features = deck_features(self.config, self.moves.values(), self.layout)
        return self.limits.with_roles(features, self.layout)

    def card_face(self, card: str) -> dict[str, Any]:
        return face(self.cards[card])

    def face_faults(self) -> list[FaceFault]:
        return list(FaceCheck(self.cards, self.config).faults())

    def deck(self) -> Counter[str]:
        return Counter({name: card.count for name, card in self.cards.items()})

    def violations(self, s: Record) -> list[str]:
        r, rows = self.rules, [s.row[seat, : s.row_size[seat]] for seat in range(2)]
        face_down = [s.pile.cards[: s.pile.count], *(s.hand[seat, : s.hand_size[seat]] for seat in range(2))]
        by_kind = np.bincount(np.concatenate(face_down), minlength=len(self.card_names))
        by_colour = [np.bincount(r.colour[row], minlength=len(Colour)) for row in rows]
        invariants = {
            "a count or a score is negative": min(s.counts.min(), s.score.min(), s.known.min()) >= 0,
            "an ability was used past its limit": (s.uses[: r.limited].T <= r.times[: r.limited]).all(),
            "more cards are known than held": (s.known <= s.hand_size).all(),
            "a running count is wrong": (counts_in(s, r, Place.FACE_DOWN) == by_kind).all()
            and (s.sides.rows == by_colour).all(),
            "a row holds more than action cards": (
                r.card_type[np.concatenate(rows)] == CardType.ACTION
            ).all(),
        }
        if not is_over(s):
            invariants |= {
                "an attack is pending outside a defence": s.attack == NO_CARD or s.phase >= Phase.DEFENCE,
                "a discard is owed outside its phase": s.to_discard.any() == (s.phase == Phase.DISCARD),
                "a discard from a row is owed too late": s.phase >= Phase.DISCARD or not s.row_discards.any(),
                "play goes on after a technical fall": abs(lead(s, r)) < 1,
            }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        view = self.card_lists(s, seat) | view_of(s, self.rules, self.card_names, self._blockers, seat)
        return view | pending_view(s, self.rules, self.limits) if self.rules.has_abilities else view

    def render_text(self, view: View) -> list[str]:
        return render_text(view, self.cards)

    def render_image(self, view: View) -> Array:
        from matclash_env.games.scuffle.render.image import draw  # Pillow is slow to load.

        return draw(self.guide, self.cards, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, self.config.cards, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, self.config.cards, seats).narrate(
            before, self.moves[self.action_names[slot]], after
        )

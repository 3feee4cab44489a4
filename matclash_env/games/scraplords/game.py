"""ScrapLords under one config."""

import copy
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.card_list import CardList
from matclash_env.cards.faults import FaceFault
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.state import Array, Record, is_over, other
from matclash_env.core.zones import Places
from matclash_env.games.scraplords.actions import all_actions
from matclash_env.games.scraplords.card_checks import read_abilities
from matclash_env.games.scraplords.card_table import write_rules
from matclash_env.games.scraplords.config import Card, Config, Setup
from matclash_env.games.scraplords.face_faults import FaceCheck
from matclash_env.games.scraplords.features import deck_features
from matclash_env.games.scraplords.heuristic import heuristic
from matclash_env.games.scraplords.random_config import random_config
from matclash_env.games.scraplords.render.faces import Face, face
from matclash_env.games.scraplords.render.guide import ScrapLordsGuide
from matclash_env.games.scraplords.render.narration import Narrator
from matclash_env.games.scraplords.render.text import render_text
from matclash_env.games.scraplords.render.view import Viewer
from matclash_env.games.scraplords.rules.board import FIELD, GATES, TILE_NAMES, Direction
from matclash_env.games.scraplords.rules.cards import (
    ACTION_SLOTS,
    BOUNTIES,
    HELD,
    NON_BOUNTIES,
    TRAPS,
    is_among,
)
from matclash_env.games.scraplords.rules.fields import FIELDS
from matclash_env.games.scraplords.rules.legality import legal
from matclash_env.games.scraplords.rules.observation import observe
from matclash_env.games.scraplords.rules.redeal import redeal
from matclash_env.games.scraplords.rules.state import HOLDING, RULES, STATE, STEP_LIMIT, Ending, Way
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.turns import apply, lead, reset
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY
from matclash_env.games.scraplords.rules.zones import ZONES
from matclash_env.games.scraplords.setups import arrange


class ScrapLords(Game):
    name = "scraplords"
    title = "ScrapLords: Bounty Bash"
    core = Core(
        name, STATE, RULES, FIELDS, ACTION_SLOTS, reset, legal, apply, observe, redeal, lead, heuristic
    )
    zones = ZONES
    endings = tuple(ending.label for ending in Ending)
    config_type = Config
    card_list = CardList(Card, vocabulary=VOCABULARY)
    setup_type = Setup
    step_limit = STEP_LIMIT
    guide_type = ScrapLordsGuide
    config_folders = (name,)

    @cached_property
    def card_names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.config.cards)

    @cached_property
    def abilities(self) -> list[Abilities]:
        """By kind of card."""
        return read_abilities(self.config.cards)

    @cached_property
    def faces(self) -> dict[str, Face]:
        return {
            name: face(self.config, card, self.abilities[card]) for card, name in enumerate(self.card_names)
        }

    @classmethod
    def random_config(cls, rng: np.random.Generator) -> dict[str, Any]:
        return random_config(rng, cls().full_config()["cards"])

    def deck_features(self) -> DeckFeatures:
        counts = list(map(self.deck().__getitem__, self.card_names))
        return deck_features(self.config, self.abilities, counts, self.slots, self.layout)

    def card_face(self, card: str) -> Face:
        return copy.deepcopy(self.faces[card])

    def face_faults(self) -> list[FaceFault]:
        titles = {name: face["title"] for name, face in self.faces.items()}
        return list(FaceCheck(self.config, self.deck(), titles).faults())

    def write_rules(self, r: Record) -> None:
        write_rules(r, self.config, self.abilities)

    def actions(self) -> dict[str, int]:
        return all_actions(self.config, self.abilities)

    def orders(self) -> Mapping[str, Sequence[str]]:
        return {
            "Fields by tile run": TILE_NAMES,
            "Fields by kind of card skip the kinds that cannot occur in them, and run": self.card_names,
            "Directions run": [direction.label for direction in Direction],
            "`phase` runs": [Phase(row).label for row in self.layout.rows["phase"]],
        }

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.card_names, setup)

    def deck(self) -> Counter[str]:
        return sum(map(Counter, self.config.decks or [self.config.drafted()]), Counter[str]())

    def hollow_wins(self, states: Array) -> Mapping[str, Array]:
        losers_turns = (states["turn"] + (states["first"] != states["winner"])) // 2
        return {
            "before the opponent's third turn": losers_turns < 3,
            "with no duel": ~states["won"][:, :, Way.DUEL].any(axis=1),
        }

    def hidden(self, s: Record, seat: int) -> list[Places]:
        """A trap's tile can hold only a trap, and a draft fixes how many bounty cards each deck got."""
        [unseen], rival = super().hidden(s, seat), other(seat)
        decks = {place: unseen.pop(place) for place in ("deck 0", "deck 1")}
        secrets = {f"deck {rival}": decks[f"deck {rival}"], f"hand {rival}": unseen[f"hand {rival}"]}
        pools = [(secrets, HELD), (secrets | unseen, TRAPS)]
        if self.rules.draft:
            pools += [(decks, BOUNTIES), (decks, NON_BOUNTIES)]
        return [{place: self._among(cards, group) for place, cards in pool.items()} for pool, group in pools]

    def _among(self, cards: list[str], group: int) -> list[str]:
        return [name for name in cards if name in self._members[group]]

    @cached_property
    def _members(self) -> dict[int, set[str]]:
        return {
            group: {name for card, name in enumerate(self.card_names) if is_among(self.rules, card, group)}
            for group in (HELD, TRAPS, BOUNTIES, NON_BOUNTIES)
        }

    def violations(self, s: Record) -> list[str]:
        cards = self.rules.cards[: self.rules.kinds]
        hands, lots, values = s.hand[:, : len(cards)], s.back_lot[:, : len(cards)], cards["value"]
        decks, holding, kinds = s.decks, s.holding, s.undrawn.shape[1]
        in_decks = [
            np.bincount(deck[:count], minlength=kinds)
            for deck, count in zip(decks["cards"], decks["count"], strict=True)
        ]
        is_interrupted = self.rules.has_questions and (s.task_count or is_over(s))
        invariants = {
            "the Back-Lot defenses are negative": s.guards.min() >= 0,
            "a hand's size is miscounted": (hands.sum(axis=1) == s.hand_size).all(),
            "a hand's sums are wrong": all(
                (hands @ cards["holding"][key] == holding[key]).all() for key in HOLDING.names or ()
            ),
            "a deck is miscounted": (s.undrawn == in_decks).all(),
            "bounty cards are miscounted": (lots @ (values > 0) == s.bounties).all(),
            "bounty value is miscounted": (lots @ values == s.bounty_value).all(),
            "the best bounty is wrong": (
                np.where((lots > 0) & (cards["is_secure"] == 0), values, 0).max(axis=1) == s.best_value
            ).all(),
            "two characters share a tile": not s.standing[0] & s.standing[1],
            "a character stays on an enemy gate": is_interrupted or not (s.standing & GATES[::-1]).any(),
            "a character that has been defeated stays": is_interrupted or not s.leaving,
            "a card has entered a Back-Lot and has yet to act": not s.has_newcomers,
            "a trap is off the field": not (s.trapped & ~FIELD).any(),
            "the actions left are out of range": 0
            <= s.actions_left
            <= self.rules.actions_per_turn + s.extra_actions,
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        return self.card_lists(s, seat) | Viewer(s, self.rules, self.card_names, self.slots, seat).view()

    def render_text(self, view: View) -> list[str]:
        return render_text(view, self.config, self.faces)

    def render_image(self, view: View) -> Array:
        from matclash_env.games.scraplords.render.image import draw  # Pillow is slow to load.

        return draw(self.guide, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, self.abilities, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, self.abilities, seats).narrate(before, slot, after)

"""The duel as a game of the shared core."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Any

import numpy as np

from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.state import Array, Record, is_over
from matclash_env.games.grapple import setups
from matclash_env.games.grapple.config import Config
from matclash_env.games.grapple.features import deck_features
from matclash_env.games.grapple.heuristic import heuristic
from matclash_env.games.grapple.random_config import random_config
from matclash_env.games.grapple.render import narration, text
from matclash_env.games.grapple.render import view as viewing
from matclash_env.games.grapple.render.guide import GrappleGuide
from matclash_env.games.grapple.render.words import printed_rank
from matclash_env.games.grapple.rules.actions import ACTION_SLOTS, ACTIONS
from matclash_env.games.grapple.rules.cards import ALIASES, CARD_NAMES, CARDS
from matclash_env.games.grapple.rules.dealing import redeal
from matclash_env.games.grapple.rules.grid import distance
from matclash_env.games.grapple.rules.moves import apply, legal
from matclash_env.games.grapple.rules.observation import FIELDS, Hand, observe
from matclash_env.games.grapple.rules.poker import Category
from matclash_env.games.grapple.rules.rounds import lead, reset
from matclash_env.games.grapple.rules.state import RULES, STATE, Ending, Phase, Stage, Tier
from matclash_env.games.grapple.rules.versus import wager_cap
from matclash_env.games.grapple.rules.zones import ZONES
from matclash_env.games.grapple.rules_record import write_rules


class Grapple(Game):
    name = "grapple"
    title = "Foregone Trail's wrestling: a duel decided by hands of poker"
    core = Core(
        name,
        STATE,
        RULES,
        FIELDS,
        ACTION_SLOTS,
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
    card_names = CARD_NAMES
    endings = tuple(ending.label for ending in Ending)
    config_type = Config
    setup_type = setups.Setup
    guide_type = GrappleGuide
    config_folders = ("grapple",)
    aliases = ALIASES
    actions_are_public = True

    def write_rules(self, r: Record) -> None:
        write_rules(r, self.config)

    def actions(self) -> dict[str, int]:
        return dict(ACTIONS)

    @classmethod
    def random_config(cls, rng: np.random.Generator) -> dict[str, Any]:
        return random_config(rng)

    def orders(self) -> Mapping[str, Sequence[str]]:
        return {
            "The three hands (my cards, their face-up cards and my face-up cards, each with the board)": [
                hand.label for hand in Hand
            ],
            "Categories run": [category.label for category in Category],
            "Tiers run": [tier.label for tier in Tier],
        }

    def arrange(self, s: Record, setup: Any) -> None:
        setups.arrange(s, self.rules, self.config, setup)

    def deck_features(self) -> DeckFeatures:
        return deck_features(self.config, self.action_names, self.layout)

    def card_face(self, card: str) -> dict[str, Any]:
        words = {"title": self.guide.card_label(card), "text": self.guide.card_text(card)}
        return {**words, "kind": "poker", "rank": printed_rank(card), "suit": card[1]}

    def deck(self) -> Counter[str]:
        return Counter(list(CARDS))

    def violations(self, s: Record) -> list[str]:
        r, v = self.rules, s.versus
        betting = s.phase not in (Phase.ROUND, Phase.RESULT)
        on_grid = (s.column >= 0) & (s.column < r.columns) & (s.row >= 0) & (s.row < r.rows)
        passed_out = is_over(s) and s.how == Ending.PASS_OUT
        invariants = {
            "a pool is negative": s.pools.min() >= 0,
            "an empty pool and passing out do not go together": (s.pools.min() == 0) == passed_out,
            "a fighter is off the grid": on_grid.all(),
            "the fighters share a square": distance(s) > 0,
            "the fighters are engaged out of reach": distance(s) == 1 or not (s.wrestling or betting),
            "there is an advantage without wrestling": s.wrestling or s.progression == 0,
            "the progression is past Pinned": abs(s.progression) <= Stage.PINNED,
            "the wager is more than a fighter can pay": not betting or v.wager + v.to_match <= wager_cap(s),
            "the round limit has been passed": s.round_number <= r.round_limit,
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        return viewing.view(s, self.rules, self.config, seat, self.card_lists(s, seat))

    def render_text(self, view: View) -> list[str]:
        return list(text.lines(view))

    def render_image(self, view: View) -> Array:
        from matclash_env.games.grapple.render.image import draw  # Pillow is slow to load.

        return draw(self.guide, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return narration.introduce(s, self.rules, self.config)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return narration.narrate(before, slot, after, self.rules, self.config, seats)

"""The four Mat Clash games, on one compiled core."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.card_list import CardList
from matclash_env.cards.faults import FaceFault
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.pile import pile_cards, refill, stack
from matclash_env.core.records import fill
from matclash_env.core.state import Array, Record
from matclash_env.games.mat_clash.config import BoutSetup, DualSetup, FolkstyleConfig, FreestyleConfig
from matclash_env.games.mat_clash.face_faults import FaceCheck
from matclash_env.games.mat_clash.features import deck_features
from matclash_env.games.mat_clash.heuristic import heuristic, write_roles
from matclash_env.games.mat_clash.random_configs import random_config
from matclash_env.games.mat_clash.render.faces import card_face
from matclash_env.games.mat_clash.render.guide import MatClashGuide
from matclash_env.games.mat_clash.render.narration import Narrator
from matclash_env.games.mat_clash.render.text import render_text
from matclash_env.games.mat_clash.render.view import public_view
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.cards import ALIASES, Card, linked, standard_cards
from matclash_env.games.mat_clash.rules.dealing import counts_in, pile_of, redeal
from matclash_env.games.mat_clash.rules.legality import legal, write_action_sets
from matclash_env.games.mat_clash.rules.match import apply, lead, reset
from matclash_env.games.mat_clash.rules.observation import FIELDS, observe
from matclash_env.games.mat_clash.rules.state import (
    MAX_ACTIONS,
    RULES,
    STATE,
    VOCABULARY,
    Ending,
    Place,
)
from matclash_env.games.mat_clash.rules.zones import ZONES
from matclash_env.games.mat_clash.setups import arrange

_COUNTS_START: int = STATE.fields["counts"][1]  # type: ignore[index]
_KEY_ALIASES = {"needs": "position", "leaves": "after", "stopped by": "answered_by", "value": "rank"}


class MatClash(Game):
    core = Core(
        "mat_clash",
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
        entry_type=np.int16,
    )
    zones = ZONES
    actions_are_public = True
    card_list = CardList(Card, _KEY_ALIASES, vocabulary=VOCABULARY)
    setup_type = BoutSetup
    guide_type = MatClashGuide
    aliases = ALIASES
    freestyle: ClassVar[bool]
    dual: ClassVar[bool] = False
    major_margin: ClassVar[int]
    tech_fall_margin: ClassVar[int]

    @property
    def table(self) -> CardTable:
        table: CardTable = self.config.table
        return table

    @cached_property
    def card_names(self) -> Sequence[str]:
        return self.table.names

    @cached_property
    def abilities(self) -> Sequence[Abilities]:
        return list(self.table.abilities.values())

    @classmethod
    def random_config(cls, rng: np.random.Generator) -> dict[str, Any]:
        return random_config(cls.freestyle, rng)

    @cached_property
    def _has_standard_cards(self) -> bool:
        standard = linked(list(standard_cards(self.config.style).values()), self.config.style)
        counted = [card.model_copy(update={"count": self.config.deck.get(card.name)}) for card in standard]
        return bool(counted == self.config.cards)

    def full_config(self) -> dict[str, Any]:
        """`deck` holds the counts. `cards` is left out where they are the standard ones."""
        if self._has_standard_cards:
            return dict(self.config.model_dump(mode="json", exclude={"cards"}))
        config = super().full_config()
        for card in config["cards"]:
            del card["count"]
        return config

    def write_rules(self, r: Record) -> None:
        options = {option: value for option, value in self.config.rules if option in r.dtype.names}
        fill(r, **{"clone_negates": True} | options)
        fill(r, freestyle=self.freestyle, dual=self.dual)
        fill(r, major_margin=self.major_margin, tech_fall_margin=self.tech_fall_margin)
        self.table.write(r)
        write_action_sets(r, self.table)
        write_roles(r, self.table)

    def actions(self) -> dict[str, int]:
        return {name: slot for slot, name in enumerate(self.table.action_names)}

    def played_as(self, action: str) -> tuple[str, str] | None:
        """The card that an action takes from the hand and the card that it counts as, if it plays one."""
        return next(
            ((play.spent.name, play.card.name) for play in self.table.plays if play.name == action), None
        )

    def spare_state_bytes(self) -> int:
        return STATE.itemsize - _COUNTS_START

    def orders(self) -> Mapping[str, Sequence[str]]:
        attacks = [card.name for card in self.table.attacks]
        return {"Fields by kind of card run": self.table.names, "`attack` runs": attacks}

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.table, setup)

    def stack_pile(self, s: Record, cards: Sequence[str]) -> None:
        """Move these cards of the pile to its top, to be drawn in this order."""
        kinds = [self.table.kinds[name] for name in cards]
        rest = Counter(pile_cards(pile_of(s, self.rules))) - Counter(kinds)
        refill(pile_of(s, self.rules), np.array([rest[kind] for kind in range(self.rules.kinds)]))
        stack(pile_of(s, self.rules), kinds)

    def deck_features(self) -> DeckFeatures:
        features = deck_features(self.table, self.config.rules, self.layout)
        return self.table.limits.with_roles(features, self.layout)

    def card_face(self, card: str) -> dict[str, Any]:
        return card_face(self.table[card], self.table, self.config.rules)

    def face_faults(self) -> list[FaceFault]:
        return list(FaceCheck(self.table, self.config.rules).faults())

    def deck(self) -> Counter[str]:
        return Counter(self.config.deck)

    def violations(self, s: Record) -> list[str]:
        r = self.rules
        hands = np.array([counts_in(s, r, Place.HAND + seat) for seat in range(2)])
        in_the_pile = np.bincount(np.array(pile_cards(pile_of(s, r)), int), minlength=r.kinds)
        invariants = {
            "a score or a number of draws is negative": min(*s.score, *s.draws_left) >= 0,
            "a hand's size is miscounted": (hands.sum(axis=1) == s.hand_size).all(),
            "the live cards are miscounted": (
                hands.sum(axis=0) + in_the_pile == counts_in(s, r, Place.LIVE)
            ).all(),
            "more discards are due than a hand holds": (s.to_discard <= s.hand_size).all(),
            "an ability was used past its limit": (s.uses[: r.limited].T <= r.times[: r.limited]).all(),
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        return self.card_lists(s, seat) | public_view(np.asarray(s).view(STATE), self.rules, self.table)

    def render_text(self, view: View) -> list[str]:
        return render_text(view, self.table)

    def render_image(self, view: View) -> Array:
        from matclash_env.games.mat_clash.render.image import render_image  # Pillow is slow to load.

        return render_image(self, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.table, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.table, seats).narrate(before, slot, after)


class Folkstyle(MatClash):
    name = "folkstyle"
    title = "Mat Clash folkstyle: one bout"
    freestyle = False
    major_margin, tech_fall_margin = 8, 15
    endings = tuple(ending.label for ending in Ending)
    config_type = FolkstyleConfig
    config_folders: ClassVar[tuple[str, ...]] = ("folkstyle",)


class Freestyle(MatClash):
    name = "freestyle"
    title = "Mat Clash freestyle: one bout"
    freestyle = True
    major_margin = tech_fall_margin = 10
    endings = tuple(ending.label for ending in Ending if ending != Ending.MAJOR_DECISION)
    config_type = FreestyleConfig
    config_folders: ClassVar[tuple[str, ...]] = ("freestyle",)


class _Dual(MatClash):
    dual = True
    endings: ClassVar[tuple[str, ...]] = (Ending.DECISION.label,)
    setup_type = DualSetup


class FolkstyleDual(_Dual, Folkstyle):
    name = "folkstyle_dual"
    title = "Mat Clash folkstyle: a dual of five bouts"
    config_folders = ("folkstyle", "folkstyle_dual")
    shares_general_with = Folkstyle.versioned_name()


class FreestyleDual(_Dual, Freestyle):
    name = "freestyle_dual"
    title = "Mat Clash freestyle: a dual of five bouts"
    config_folders = ("freestyle", "freestyle_dual")
    shares_general_with = Freestyle.versioned_name()

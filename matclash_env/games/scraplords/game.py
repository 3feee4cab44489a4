"""ScrapLords under one config."""

import copy
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.card_list import CardList
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.pile import pile_cards, spell_out
from matclash_env.core.state import Array, Record, other
from matclash_env.files.names import Names
from matclash_env.games.scraplords.card_abilities import read_abilities, uses_of
from matclash_env.games.scraplords.card_table import write_rules
from matclash_env.games.scraplords.config import Card, Config, Setup, second_use
from matclash_env.games.scraplords.features import deck_features
from matclash_env.games.scraplords.heuristic import heuristic
from matclash_env.games.scraplords.random_config import random_config
from matclash_env.games.scraplords.render.faces import Face, face
from matclash_env.games.scraplords.render.guide import ScrapLordsGuide
from matclash_env.games.scraplords.render.narration import Narrator
from matclash_env.games.scraplords.render.text import render_text
from matclash_env.games.scraplords.render.view import Viewer
from matclash_env.games.scraplords.rules.board import BIT, FIELD, GATES, TILE_NAMES, Direction, tile_name
from matclash_env.games.scraplords.rules.cards import (
    ACTION_SLOTS,
    ACTIONS_A_TURN,
    BOARD_ACTIONS,
    BOUNTIES,
    HELD,
    NO_CARD,
    NON_BOUNTIES,
    TRAPS,
    Slot,
    Type,
    card_slot,
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import is_setting_trap
from matclash_env.games.scraplords.rules.fields import FIELDS, observed
from matclash_env.games.scraplords.rules.legality import legal
from matclash_env.games.scraplords.rules.observation import observe
from matclash_env.games.scraplords.rules.redeal import redeal
from matclash_env.games.scraplords.rules.state import (
    BUSY_BYTES,
    BUSY_OFFSETS,
    HOLDING,
    NO_ABILITY,
    RULES,
    STATE,
    STEP_LIMIT,
    Ending,
    Phase,
)
from matclash_env.games.scraplords.rules.turns import apply, lead, reset
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY
from matclash_env.games.scraplords.setups import arrange


class ScrapLords(Game):
    name = "scraplords"
    title = "ScrapLords: Bounty Bash"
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
        busy_bytes=BUSY_BYTES,
        busy_offsets=BUSY_OFFSETS,
        clears=True,
    )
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
    def typed_cards(self) -> Names:
        return Names("card", self.card_names)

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
        return deck_features(self.config, self.abilities, counts, self.slots, self.layout, self.observed())

    def card_face(self, card: str) -> Face:
        return copy.deepcopy(self.faces[card])

    def write_rules(self, r: Record) -> None:
        write_rules(r, self.config, self.abilities)

    def actions(self) -> dict[str, int]:
        slots = {name: slot for slot, name in enumerate(BOARD_ACTIONS)}
        uses = [
            len(uses_of(card.kind, own)) for card, own in zip(self.config.cards, self.abilities, strict=True)
        ]
        slots |= {name: card_slot(card, 0) for card, name in enumerate(self.card_names) if uses[card]}
        slots |= {
            second_use(name): card_slot(card, 1)
            for card, name in enumerate(self.card_names)
            if uses[card] > 1
        }
        cards = self.rules.cards[: self.rules.kinds]
        if ((cards["type"] == Type.CHARACTER) & (cards["action"] != NO_ABILITY)).any():
            slots[Slot.USE_ABILITY.label] = Slot.USE_ABILITY
        return slots

    def observed(self) -> Mapping[str, Sequence[int]]:
        return observed(self.rules)

    def orders(self) -> Mapping[str, Sequence[str]]:
        return {
            "Fields by tile run": TILE_NAMES,
            "Fields by kind of card skip the kinds that cannot occur in them, and run": self.card_names,
            "Directions run": [direction.label for direction in Direction],
            "`phase` runs": [
                phase.label for phase in Phase if self.rules.has_abilities or phase != Phase.SWAP
            ],
        }

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.card_names, setup)

    def deck(self) -> Counter[str]:
        return sum(map(Counter, self.config.decks or [self.config.drafted()]), Counter[str]())

    def places(self, s: Record) -> dict[str, list[str]]:
        names = self.card_names
        places = {
            "box": spell_out(s.boxed, names),
            "placing": [] if s.placing == NO_CARD else [names[s.placing]],
        }
        for seat in range(2):
            places |= {
                f"deck {seat}": [names[card] for card in pile_cards(s.decks[seat])],
                f"hand {seat}": spell_out(s.hand[seat], names),
                f"back-lot {seat}": spell_out(s.back_lot[seat], names),
                f"discards {seat}": spell_out(s.discards[seat], names),
                **self._on_tiles("character", s.character, s.standing[seat]),
                **self._on_tiles("face-down card", s.face_down, s.fallen[seat]),
                **self._on_tiles("trap", s.trap, s.trapped[seat]),
            }
        return places

    def _on_tiles(self, what: str, cards: Array, squares: int) -> dict[str, list[str]]:
        return {
            f"{what} on {tile_name(square, 0)}": [self.card_names[cards[square]]]
            for square in np.flatnonzero(BIT & squares).tolist()
        }

    def held_cards(self, states: Array) -> Array:
        """Items and perks go to the Back-Lot as they are drawn."""
        held: Array = states["hand"][:, :, self._dealt_kinds] + states["back_lot"][:, :, self._dealt_kinds]
        return held

    @cached_property
    def _dealt_kinds(self) -> list[int]:
        return list(map(self.card_names.index, self.deck()))

    def hidden(self, s: Record, seat: int) -> list[dict[str, list[str]]]:
        rival, places = other(seat), self.places(s)
        secrets = {
            f"deck {rival}": places[f"deck {rival}"],
            f"hand {rival}": spell_out(s.hand[rival] - s.shown[rival], self.card_names),
        }
        traps = self._on_tiles("trap", s.trap, s.trapped[rival])
        if is_setting_trap(s, rival):
            traps["placing"] = places["placing"]
        pools = [(secrets, HELD), (secrets | traps, TRAPS)]
        if self.rules.draft:
            decks = {f"deck {owner}": places[f"deck {owner}"] for owner in range(2)}
            pools += [(decks, BOUNTIES), (decks, NON_BOUNTIES)]
        return [{place: self._among(cards, group) for place, cards in pool.items()} for pool, group in pools]

    def _among(self, cards: list[str], group: int) -> list[str]:
        wanted = {name for card, name in enumerate(self.card_names) if is_among(self.rules, card, group)}
        return [name for name in cards if name in wanted]

    def violations(self, s: Record) -> list[str]:
        cards = self.rules.cards[: self.rules.kinds]
        hands, lots, values = s.hand[:, : len(cards)], s.back_lot[:, : len(cards)], cards["value"]
        in_decks = [
            np.bincount(deck["cards"][: deck["count"]], minlength=s.undrawn.shape[1]) for deck in s.decks
        ]
        invariants = {
            "a count is negative": min(s.hand.min(), s.shown.min(), s.back_lot.min(), s.guards.min()) >= 0,
            "a shown card is not in its hand": (s.shown <= s.hand).all(),
            "a hand's size is miscounted": (hands.sum(axis=1) == s.hand_size).all(),
            "a hand's sums are wrong": all(
                (hands @ cards["holding"][key] == s.holding[key]).all() for key in HOLDING.names or ()
            ),
            "a deck is miscounted": (s.undrawn == in_decks).all(),
            "bounty cards are miscounted": (lots @ (values > 0) == s.bounties).all(),
            "bounty value is miscounted": (lots @ values == s.bounty_value).all(),
            "the best bounty is wrong": (((lots > 0) * values).max(axis=1) == s.best_value).all(),
            "two characters share a tile": not s.standing[0] & s.standing[1],
            "a character stays on an enemy gate": not (s.standing & GATES[::-1]).any(),
            "a trap is off the field": not (s.trapped & ~FIELD).any(),
            "the actions left are out of range": 0 <= s.actions_left <= ACTIONS_A_TURN,
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        return Viewer(s, self.rules, self.card_names, self.slots, seat).view()

    def render_text(self, view: View) -> list[str]:
        return render_text(view, self.config, self.faces)

    def render_image(self, view: View) -> Array:
        from matclash_env.games.scraplords.render.image import draw  # Pillow is slow to load.

        return draw(self.guide, view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, self.abilities, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, self.abilities, seats).narrate(before, slot, after)

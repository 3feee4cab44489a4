"""ScrapLords under one config."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from matclash_env.core.game import Core, Game, View
from matclash_env.core.pile import pile_cards, spell_out
from matclash_env.core.state import Array, Record, other
from matclash_env.files.names import Names
from matclash_env.games.scraplords.config import Config, Setup
from matclash_env.games.scraplords.heuristic import heuristic
from matclash_env.games.scraplords.render.faces import Face, face
from matclash_env.games.scraplords.render.guide import ScrapLordsGuide
from matclash_env.games.scraplords.render.narration import Narrator
from matclash_env.games.scraplords.render.text import picture
from matclash_env.games.scraplords.render.view import view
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
    is_among,
)
from matclash_env.games.scraplords.rules.dealing import is_setting_trap, redeal
from matclash_env.games.scraplords.rules.legality import legal
from matclash_env.games.scraplords.rules.observation import FIELDS, observe, observed
from matclash_env.games.scraplords.rules.state import RULES, STATE, Ending, Phase
from matclash_env.games.scraplords.rules.turns import apply, lead, reset
from matclash_env.games.scraplords.setups import arrange


class ScrapLords(Game):
    name = "scraplords"
    title = "ScrapLords: Bounty Bash"
    core = Core(
        name, STATE, RULES, FIELDS, ACTION_SLOTS, reset, legal, apply, observe, redeal, lead, heuristic
    )
    endings = tuple(ending.label for ending in Ending)
    config_type = Config
    setup_type = Setup
    guide_type = ScrapLordsGuide
    config_folders = (name,)

    @cached_property
    def card_names(self) -> tuple[str, ...]:
        return tuple(card.name for card in self.config.cards)

    @cached_property
    def typed_cards(self) -> Names:
        return Names("card", self.card_names)

    @cached_property
    def _faces(self) -> dict[str, Face]:
        return {card.name: face(card, self.config) for card in self.config.cards}

    def card_face(self, card: str) -> Face:
        return dict(self._faces[card])

    def write_rules(self, r: Record) -> None:
        for option, value in self.config.rules:
            r[option] = value
        r.draft, r.kinds = self.config.decks is None, len(self.config.cards)
        for index, card in enumerate(self.config.cards):
            for key, number in {"type": Type[card.type.upper()], **card.numbers()}.items():
                r.cards[index][key] = number
        r.deck[: r.kinds] = list(self.config.drafted().values())
        for seat, deck in enumerate(self.config.decks or ()):
            r.decks[: r.kinds, seat] = [deck.get(name, 0) for name in self.card_names]

    def actions(self) -> dict[str, int]:
        held = {self.card_names[card]: Slot.CARD + card for card in self.observed()["hand"]}
        return {name: slot for slot, name in enumerate(BOARD_ACTIONS)} | held

    def observed(self) -> Mapping[str, Sequence[int]]:
        return observed(self.rules)

    def orders(self) -> Mapping[str, Sequence[str]]:
        return {
            "Fields by tile run": TILE_NAMES,
            "Fields by kind of card skip the kinds that cannot occur in them, and run": self.card_names,
            "Directions run": [direction.label for direction in Direction],
            "`phase` runs": [phase.label for phase in Phase],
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
                f"hand {seat}": spell_out(s.hand[:, seat], names),
                f"back-lot {seat}": spell_out(s.back_lot[:, seat], names),
                f"discards {seat}": spell_out(s.discards[:, seat], names),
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

    def hidden(self, s: Record, seat: int) -> list[dict[str, list[str]]]:
        rival, places = other(seat), self.places(s)
        secrets = {
            f"deck {rival}": places[f"deck {rival}"],
            f"hand {rival}": spell_out(s.hand[:, rival] - s.shown[:, rival], self.card_names),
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
        values = self.rules.cards["value"]
        in_decks = [
            np.bincount(deck.cards[: deck.count], minlength=len(values)) for deck in (s.decks[0], s.decks[1])
        ]
        invariants = {
            "a count is negative": min(s.hand.min(), s.shown.min(), s.back_lot.min(), s.perks.min()) >= 0,
            "a shown card is not in its hand": (s.shown <= s.hand).all(),
            "a hand's size is miscounted": (s.hand.sum(axis=0) == s.hand_size).all(),
            "a deck is miscounted": (s.undrawn.T == in_decks).all(),
            "bounty cards are miscounted": (s.back_lot[values > 0].sum(axis=0) == s.bounties).all(),
            "bounty value is miscounted": (values @ s.back_lot == s.bounty_value).all(),
            "two characters share a tile": not s.standing[0] & s.standing[1],
            "a character stays on an enemy gate": not (s.standing & GATES[::-1]).any(),
            "a trap is off the field": not (s.trapped & ~FIELD).any(),
            "the actions left are out of range": 0 <= s.actions_left <= ACTIONS_A_TURN,
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        return view(s, self.rules, self.card_names, seat)

    def picture(self, view: View) -> list[str]:
        return picture(view, self.config, self._faces)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, seats).introduce(s)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return Narrator(self.rules, self.card_names, seats).narrate(before, slot, after)

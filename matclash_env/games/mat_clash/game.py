"""The four Mat Clash games, on one compiled core."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import le
from typing import Any, ClassVar

import numpy as np

from matclash_env.cards.card_list import CardList
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Core, Game, View
from matclash_env.core.observation import Field
from matclash_env.core.pile import pile_cards, refill, spell_out, stack
from matclash_env.core.state import LINE, Array, Record, other, seat_or_none
from matclash_env.files.names import Names
from matclash_env.games.mat_clash.config import BoutSetup, DualSetup, FolkstyleConfig, FreestyleConfig
from matclash_env.games.mat_clash.features import deck_features
from matclash_env.games.mat_clash.heuristic import heuristic, write_roles
from matclash_env.games.mat_clash.random_configs import random_config
from matclash_env.games.mat_clash.render.faces import card_face
from matclash_env.games.mat_clash.render.guide import MatClashGuide
from matclash_env.games.mat_clash.render.narration import Narrator
from matclash_env.games.mat_clash.render.text import render_text
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.cards import ALIASES, Card, linked, standard_cards
from matclash_env.games.mat_clash.rules.dealing import pile_of, redeal
from matclash_env.games.mat_clash.rules.legality import legal, write_action_sets
from matclash_env.games.mat_clash.rules.match import apply, lead, reset
from matclash_env.games.mat_clash.rules.observation import FIELDS, observe, observed, write_observed_rows
from matclash_env.games.mat_clash.rules.state import (
    BOUT,
    MAX_ACTIONS,
    NO_CARD,
    PILE,
    RULES,
    STATE,
    VOCABULARY,
    Ending,
    Phase,
    Zone,
)
from matclash_env.games.mat_clash.setups import arrange

_COUNTS_START: int = STATE.fields["bout"][1] + BOUT.fields["counts"][1]  # type: ignore[index]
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
        flat=True,
        busy_bytes=7 * LINE,
    )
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
    def typed_cards(self) -> Names:
        return Names("card", self.table.names, ALIASES)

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
        r.clone_negates = True
        for option, value in self.config.rules:
            if option in r.dtype.names:
                r[option] = value
        for constant in ("freestyle", "dual", "major_margin", "tech_fall_margin"):
            r[constant] = getattr(self, constant)
        self.table.write(r)
        write_action_sets(r, self.table)
        write_observed_rows(r)
        write_roles(r, self.table)

    def actions(self) -> dict[str, int]:
        return {name: slot for slot, name in enumerate(self.table.action_names)}

    def played_as(self, action: str) -> tuple[str, str] | None:
        """The card that an action takes from the hand and the card that it counts as, if it plays one."""
        return next(
            ((play.spent.name, play.card.name) for play in self.table.plays if play.name == action), None
        )

    def observed(self) -> Mapping[str, Sequence[int]]:
        return observed(self.rules)

    def bounded_fields(self) -> Sequence[Field]:
        score, move = self.table.highest_score(), max(map(self.table.biggest_move, self.table.cards))
        highs = {"score": score, "lead": score, "biggest_move": move}
        return [
            replace(field, low=-high * (field.low < 0), high=high)
            if (high := highs.get(field.name, 0)) > field.high
            else field
            for field in FIELDS
        ]

    def spare_state_bytes(self) -> int:
        return STATE.itemsize - _COUNTS_START

    def busy_state_bytes(self) -> int:
        left_by_the_deal = self.deck().total() - 2 * self.config.rules.hand_size
        return _COUNTS_START + 2 * self.table.pile_start + min(left_by_the_deal, 64) // 2

    def orders(self) -> Mapping[str, Sequence[str]]:
        attacks = [card.name for card in self.table.attacks]
        return {"Fields by kind of card run": self.table.names, "`attack` runs": attacks}

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.table, setup)

    def stack_pile(self, s: Record, cards: Sequence[str]) -> None:
        """Move these cards of the pile to its top, to be drawn in this order."""
        kinds = [self.table.kinds[name] for name in cards]
        rest = Counter(pile_cards(pile_of(s.bout, self.rules))) - Counter(kinds)
        refill(pile_of(s.bout, self.rules), np.array([rest[kind] for kind in range(self.rules.kinds)]))
        stack(pile_of(s.bout, self.rules), kinds)

    def deck_features(self) -> DeckFeatures:
        return deck_features(self.table, self.config.rules, self.layout)

    def card_face(self, card: str) -> dict[str, Any]:
        return card_face(self.table[card], self.table, self.config.rules)

    def deck(self) -> Counter[str]:
        return Counter(self.config.deck)

    def _read(self, s: Record) -> tuple[Array, Array, list[int]]:
        """The bout, its counts by zone, and its pile. Plain arrays are much faster to read than records."""
        bout = np.asarray(s).view(STATE)["bout"]
        counts, kinds = bout["counts"], len(self.table.names)
        pile = np.ndarray((), PILE, counts.data, 2 * self.table.pile_start)
        return (
            bout,
            counts[: self.table.pile_start].reshape(-1, kinds),
            pile["cards"][: pile["count"]].tolist(),
        )

    def places(self, s: Record) -> dict[str, list[str]]:
        (b, zones, pile), names = self._read(s), self.table.names
        in_use = [Zone.HAND, Zone.PLAYED, *[Zone.DISCARDED] * self.table.has_discards]
        return {
            "pile": [names[card] for card in pile],
            "overtime": [names[card] for card in b["overtime"].tolist() if card != NO_CARD],
            **{f"{z.label} {seat}": spell_out(zones[z + seat], names) for z in in_use for seat in range(2)},
        }

    def held_cards(self, states: Array) -> Array:
        kinds = len(self.table.names)
        return np.array(states["bout"]["counts"][:, : Zone.SHOWN * kinds], np.int16).reshape(-1, 2, kinds)

    def hidden(self, s: Record, seat: int) -> list[dict[str, list[str]]]:
        (_, zones, pile), names, rival = self._read(s), self.table.names, other(seat)
        unshown = spell_out(zones[Zone.HAND + rival] - zones[Zone.SHOWN + rival], names)
        return [{"pile": [names[card] for card in pile], f"hand {rival}": unshown}]

    def violations(self, s: Record) -> list[str]:
        b, zones, pile = self._read(s)
        hands, shown = zones[: Zone.SHOWN], zones[Zone.SHOWN : Zone.PLAYED]
        live = hands[0] + hands[1] + np.bincount(np.array(pile, int), minlength=zones.shape[1])
        sizes = b["hand_size"].tolist()
        invariants = {
            "a count or a score is negative": min(zones.min(), *b["score"], *b["draws_left"]) >= 0,
            "a shown card is not in its hand": (shown <= hands).all(),
            "a hand's size is miscounted": list(map(sum, hands.tolist())) == sizes,
            "the live cards are miscounted": live.tolist() == zones[Zone.LIVE].tolist(),
            "more discards are due than a hand holds": all(map(le, b["to_discard"].tolist(), sizes)),
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        (b, zones, pile), names = self._read(s), self.table.names

        def by_seat(zone: Zone) -> list[list[str]]:
            return [spell_out(cards, names) for cards in zones[zone : zone + 2]]

        attack, overtime = int(b["attack"]), b["overtime"].tolist()
        view = {
            "hand": spell_out(zones[Zone.HAND + seat], names),
            "score": b["score"].tolist(),
            "hand_sizes": b["hand_size"].tolist(),
            "draws_left": b["draws_left"].tolist(),
            "top": seat_or_none(int(b["top"])),
            "transitions": int(b["transitions"]),
            "passes": int(b["passes"]),
            "pin_banned": b["pin_banned"].astype(bool).tolist(),
            "first": int(b["first"]),
            "phase": Phase(int(b["phase"])).label,
            "attack": None if attack == NO_CARD else {"card": names[attack], "by": int(b["attacker"])},
            "shown": by_seat(Zone.SHOWN),
            "played": by_seat(Zone.PLAYED),
            "pile_size": len(pile),
        }
        if self.table.has_discards:
            view |= {"discarded": by_seat(Zone.DISCARDED), "to_discard": b["to_discard"].tolist()}
        if self.table.has_extra_turns:
            view |= {key: b[key].astype(bool).tolist() for key in ("loses_turn", "plays_again")}
        if not self.freestyle:
            view["overtime"] = None if overtime[0] == NO_CARD else [names[card] for card in overtime]
        if self.dual:
            view["team_score"] = s.team_score.tolist()
            view["bouts"] = [
                {"winner": winner, "how": Ending(how).label, "score": score}
                for winner, how, *score in s.results[: s.bouts_done].tolist()
            ]
        return view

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

"""The four Mat Clash games, on one compiled core."""

from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from matclash_env.core.game import Core, Game, View
from matclash_env.core.pile import MAX_DECK, pile_cards, refill, spell_out
from matclash_env.core.state import Record, other, seat_or_none
from matclash_env.games.mat_clash.config import (
    ALIASES,
    BoutSetup,
    DualSetup,
    FolkstyleConfig,
    FreestyleConfig,
)
from matclash_env.games.mat_clash.heuristic import heuristic
from matclash_env.games.mat_clash.render import narration
from matclash_env.games.mat_clash.render.guide import MatClashGuide
from matclash_env.games.mat_clash.rules.cards import (
    ACTION_SLOTS,
    DRAW,
    END_TURN,
    FOLKSTYLE,
    FREESTYLE,
    NO_CARD,
    PASS,
    WILD_AS,
    Card,
    Style,
)
from matclash_env.games.mat_clash.rules.dealing import redeal
from matclash_env.games.mat_clash.rules.legality import legal
from matclash_env.games.mat_clash.rules.match import apply, lead, reset
from matclash_env.games.mat_clash.rules.observation import FIELDS, observe, observed
from matclash_env.games.mat_clash.rules.state import RULES, STATE, Ending, Phase
from matclash_env.games.mat_clash.setups import arrange


class MatClash(Game):
    core = Core(
        "mat_clash",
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
        entry_type=np.int16,
    )
    setup_type = BoutSetup
    guide_type = MatClashGuide
    aliases = ALIASES
    style: ClassVar[Style]
    dual: ClassVar[bool] = False

    def write_rules(self, r: Record) -> None:
        options = self.config.rules.model_dump()
        r.defended_reversal_to_neutral = options.pop("defended_reversal", None) == "neutral"
        for option, value in options.items():
            r[option] = value
        r.freestyle, r.dual = self.style is FREESTYLE, self.dual
        r.tech_fall_margin = self.style.tech_fall_margin
        r.major_margin = self.style.major_margin or self.style.tech_fall_margin
        for name, card in self.style.cards.items():
            r.deck[card] = self.config.deck[name]
            r.points[card] = self.style.points.get(card, 0)
            r.rank[card] = self.style.rank(card)
        refill(r.full_pile, r.deck)

    def actions(self) -> dict[str, int]:
        names = self.style.card_names()
        cards = {names[card]: int(card) for card in sorted(self.style.cards.values()) if card != Card.WILD}
        wilds = {f"wild_as_{names[card]}": WILD_AS + card for card in self.style.wild_as}
        return cards | wilds | {"draw": DRAW, "pass": PASS, "end_turn": END_TURN}

    def observed(self) -> Mapping[str, Sequence[int]]:
        return observed(self.style, self.dual)

    def spare_state_bytes(self) -> int:
        return MAX_DECK - self.deck().total()

    def orders(self) -> Mapping[str, Sequence[str]]:
        names, used = self.style.card_names(), self.observed()
        return {
            "Fields by kind of card run": [names[card] for card in used["hand"]],
            "`attack` runs": [names[card] for card in used["attack"]],
        }

    def arrange(self, s: Record, setup: Any) -> None:
        arrange(s, self.rules, self.style, setup)

    def deck(self) -> Counter[str]:
        return Counter(self.config.deck)

    def places(self, s: Record) -> dict[str, list[str]]:
        b, names = s.bout, self.style.card_names()
        return {
            "pile": [names[card] for card in pile_cards(b.pile)],
            "overtime": [names[card] for card in b.overtime if card != NO_CARD],
            **{f"hand {seat}": spell_out(b.hand[seat], names) for seat in range(2)},
            **{f"played {seat}": spell_out(b.played[seat], names) for seat in range(2)},
        }

    def hidden(self, s: Record, seat: int) -> list[dict[str, list[str]]]:
        b, rival = s.bout, other(seat)
        unshown = spell_out(b.hand[rival] - b.shown[rival], self.style.card_names())
        return [{"pile": self.places(s)["pile"], f"hand {rival}": unshown}]

    def violations(self, s: Record) -> list[str]:
        b = s.bout
        invariants = {
            "a count or a score is negative": min(b.hand.min(), b.score.min(), b.draws_left.min()) >= 0,
            "a shown card is not in its hand": (b.shown <= b.hand).all(),
            "a hand's size is miscounted": (b.hand.sum(axis=1) == b.hand_size).all(),
        }
        return super().violations(s) + [broken for broken, holds in invariants.items() if not holds]

    def view(self, s: Record, seat: int) -> View:
        b, names = s.bout, self.style.card_names()
        view = {
            "hand": spell_out(b.hand[seat], names),
            "score": b.score.tolist(),
            "hand_sizes": b.hand_size.tolist(),
            "draws_left": b.draws_left.tolist(),
            "top": seat_or_none(b.top),
            "transitions": int(b.transitions),
            "passes": int(b.passes),
            "pin_banned": [bool(banned) for banned in b.pin_banned],
            "first": int(b.first),
            "phase": Phase(b.phase).label,
            "attack": None if b.attack == NO_CARD else {"card": names[b.attack], "by": int(b.attacker)},
            "shown": [spell_out(cards, names) for cards in b.shown],
            "played": [spell_out(cards, names) for cards in b.played],
            "pile_size": int(b.pile.count),
        }
        if self.style is FOLKSTYLE:
            view["overtime"] = None if b.overtime[0] == NO_CARD else [names[card] for card in b.overtime]
        if self.dual:
            view["team_score"] = s.team_score.tolist()
            view["bouts"] = [
                {
                    "winner": int(s.bout_winner[n]),
                    "how": Ending(s.bout_how[n]).label,
                    "score": s.bout_score[n].tolist(),
                }
                for n in range(s.bouts_done)
            ]
        return view

    def picture(self, view: View) -> list[str]:
        return narration.picture(view)

    def introduce(self, s: Record, seats: Container[int]) -> str:
        return narration.introduce(s, self.rules, self.style, seats)

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        return narration.narrate(before, slot, after, self.rules, self.style, seats)


class Folkstyle(MatClash):
    name = "folkstyle"
    title = "Mat Clash folkstyle: one bout"
    style = FOLKSTYLE
    endings = tuple(ending.label for ending in Ending)
    config_type = FolkstyleConfig
    config_folders: ClassVar[tuple[str, ...]] = ("folkstyle",)


class Freestyle(MatClash):
    name = "freestyle"
    title = "Mat Clash freestyle: one bout"
    style = FREESTYLE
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


class FreestyleDual(_Dual, Freestyle):
    name = "freestyle_dual"
    title = "Mat Clash freestyle: a dual of five bouts"
    config_folders = ("freestyle", "freestyle_dual")

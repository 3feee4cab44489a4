"""The config, and what people see. This half is plain Python."""

from collections import Counter
from pathlib import Path
from typing import Annotated

from matclash_env import InputError
from matclash_env.protocol import Counts, Game, Guide, Pile, Section, Seen, Zone, fill, whole
from sparring.rules import CORE, MAX_COPIES, MAX_HAND, NO_CARD, Card, Ending, points

CARDS = [card.label for card in Card]
Copies = Annotated[int, whole(0, MAX_COPIES)]


class Deck(Section):
    jab: Copies
    hook: Copies
    haymaker: Copies


class Rules(Section):
    hand_size: Annotated[int, whole(1, MAX_HAND)]


class Config(Section):
    deck: Deck
    rules: Rules


class SparringGuide(Guide):
    def rules(self):
        return [
            "The attacker plays a card face up, and the defender answers with one, then attacks next.",
            "The winning card scores its points. When the hands are empty, the higher score wins.",
        ]

    def card_text(self, card):
        kind = CARDS.index(card)
        return f"Beats a {CARDS[kind - 1]}, and then scores {points(kind)}."


class Sparring(Game):
    name = "sparring"
    title = "Sparring, an example"
    core = CORE
    endings = tuple(ending.label for ending in Ending)
    config_type = Config
    config_folders = (Path(__file__).parent / "configs",)
    guide_type = SparringGuide
    card_names = CARDS
    zones = (
        Zone("hand", Counts("hands"), owned=True, seen_by=Seen.OWNER, setup="hands"),
        Zone("played", Counts("played")),
        Zone("pile", Pile("pile"), seen_by=Seen.NOBODY),
    )

    def deck(self):
        return Counter(self.config.deck.model_dump())

    def write_rules(self, r):
        fill(r, deck=[self.deck()[card] for card in CARDS], hand_size=self.config.rules.hand_size)
        if r.deck.sum() < 2 * r.hand_size:
            raise InputError(f"the deck is too small for two hands of {r.hand_size}")

    def actions(self):
        return {card.label: card for card in Card}

    def view(self, s, seat):
        return {
            **self.card_lists(s, seat),
            "attack": None if s.attack == NO_CARD else CARDS[s.attack],
            "score": s.score.tolist(),
        }

    def narrate(self, before, slot, after, seats):
        verb = "attacks" if before.attack == NO_CARD else "answers"
        scores = [
            f" Player {seat} scores {gain}." for seat, gain in enumerate(after.score - before.score) if gain
        ]
        return f"Player {before.to_move} {verb} with a {CARDS[slot]}.{''.join(scores)}"

    def arrange(self, s, setup):
        super().arrange(s, setup)
        sizes = s.hands.sum(axis=1)
        if not 0 < sizes[0] == sizes[1] <= MAX_HAND:
            raise InputError(f"hands: both need the same number of cards, from 1 to {MAX_HAND}")

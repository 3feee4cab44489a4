"""What the faces of a SCUFFLE! deck show to be wrong, before any play."""

import math
from collections.abc import Iterator, Mapping

from matclash_env.cards.faults import FaceFault
from matclash_env.cards.wrestling import OVERTIME, Effect, Trigger
from matclash_env.games.scuffle.config import Card, ScuffleConfig, uses
from matclash_env.games.scuffle.render.faces import label
from matclash_env.games.scuffle.rules.cards import Position
from matclash_env.wrestling.faults import Occasion, gains_by_a_stop, idle_abilities

_DRAWS = (Effect.DRAW, Effect.DRAW_LATER, Effect.OPPONENT_DRAWS, Effect.RETURN_TO_HAND)


class FaceCheck:
    def __init__(self, cards: Mapping[str, Card], config: ScuffleConfig) -> None:
        self._cards = {name: card for name, card in cards.items() if card.count}
        self._charts = config.charts
        in_deck = list(self._cards.values())
        self._colours = {card.colour for card in in_deck if card.colour}
        self._attacks = [card for card in in_deck if card.attack in self._colours]
        self._has_infractions = any(card.chart for card in in_deck)
        self._moves = uses(in_deck, Effect.POSITION)
        self._most_held = math.inf if uses(in_deck, *_DRAWS) else config.rules.hand_size

    def faults(self) -> Iterator[FaceFault]:
        for name, card in self._cards.items():
            title = label(name, card)
            if (card.attack and card.attack not in self._colours) or (card.chart and not self._colours):
                needed = f"{card.attack} action card" if card.attack else "action card"
                yield FaceFault(
                    "unplayable",
                    (name,),
                    f"{title} can never be played: the deck has no {needed} to play it on.",
                    f"Put some {needed}s into the deck.",
                )
                continue
            if card.defend and card.defend not in self._colours:
                yield FaceFault(
                    "unanswerable",
                    (name,),
                    f"{title} always lands: the deck has no {card.defend} action card to stop it.",
                    f"Put some {card.defend} action cards into the deck, or change its defend colour.",
                )
            if card.colour and not self._has_a_use(card):
                yield FaceFault(
                    "does_nothing",
                    (name,),
                    f"{title} does nothing: no card attacks on {card.colour}, and none is stopped by it.",
                    f"Give some scoring cards {card.colour} as their attack or defend colour.",
                )
            if card.points == 0 and card.after in (None, card.needs) and not card.ability:
                yield FaceFault(
                    "does_nothing",
                    (name,),
                    f"{title} does nothing: it has no points, no change of position and no ability.",
                    "Give it points, a position to end in, or an ability.",
                )
                continue
            if card.defend in self._colours and isinstance(card.points, int):
                moves_to = None if card.after in (None, card.needs) else Position[card.after.upper()]
                yield from gains_by_a_stop(name, title, card.abilities, card.points, moves_to)
            yield from idle_abilities(name, title, card.abilities, self._occasions(card))

    def _has_a_use(self, action: Card) -> bool:
        is_named = any(action.colour in (card.attack, card.defend) for card in self._attacks)
        return is_named or self._has_infractions or bool(action.ability)

    def _occasions(self, card: Card) -> dict[Trigger, Occasion | str]:
        before = [Position[card.needs.upper()]] if card.needs else list(Position)
        moved = [Position[card.after.upper()]] if card.after else before
        periods = range(1, OVERTIME if card.type == "end_of_period" else OVERTIME + 1)
        played = Occasion(before, moved if card.type == "conduct" else before, self._most_held - 1, periods)
        landed, stopped = (
            Occasion(before, list(Position) if self._moves else places, self._most_held)
            for places in (moved, before)
        )
        has_points = not card.chart or any(
            isinstance(s, int) and s > 0 for s in getattr(self._charts, card.chart)
        )
        scoring = landed if has_points else f"the {card.chart} chart gives no points"
        defends = any(attack.defend == card.colour for attack in self._attacks)
        return {
            Trigger.PLAY: played,
            Trigger.SCORING: scoring,
            Trigger.KEEPING: scoring,
            Trigger.STOPPED: stopped if card.defend in self._colours else "no card in the deck can stop it",
            Trigger.STOPPING: played if defends else f"no attack in the deck is stopped by {card.colour}",
        }

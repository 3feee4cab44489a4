"""The actions that a config has. Each comes only with a deck that can use it."""

from collections.abc import Sequence
from typing import Any

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.slots import UNSET
from matclash_env.games.scraplords.card_abilities import asks, is_one_of, orders_of, uses_of
from matclash_env.games.scraplords.rules.cards import BOARD_ACTIONS, BOUNTIES, HELD, MAX_USES, Slot, card_slot
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.vocabulary import Effect

_ORDINALS = ("", "second", "third")
_PICKS = (Phase.SCRAP, Phase.STEAL)
"""The phases in which a card may be named that no hand can play."""


def use_name(card: str, use: int) -> str:
    """The action that plays a card's first, second or third use."""
    return f"{card}_{_ORDINALS[use]}_use" if use else card


def questions_of(config: Any, parsed: Sequence[Abilities]) -> set[Phase]:
    """The phases that a deck has besides those of the turn, the attack and the swap."""
    phases = {Phase.STEAL} if config.rules.thief_chooses else set()
    for card, abilities in zip(config.cards, parsed, strict=True):
        uses = uses_of(card.kind, abilities)
        called = [use.row for use in uses]
        called += [row for rows in orders_of(card.kind, abilities).values() for row in rows]
        phases |= {use.phase for use in uses} & {Phase.REACT}
        for row, ability in enumerate(abilities):
            phases |= {
                Phase(clause.values["asks"]) for clause in ability.clauses if clause.values["asks"] != UNSET
            }
            if asks(ability) and row not in called:
                phases.add(Phase.OFFER)
            if len(ability.branches) > 1:
                phases.add(Phase.OPTION)
            if any(each.values["chosen"] and each.code is not Effect.SWAP for each in ability.effects):
                phases.add(Phase.CHOOSE)
    return phases


def other_actions(config: Any, parsed: Sequence[Abilities]) -> dict[str, int]:
    """All but those that are a card's name, each with its slot."""
    slots = {name: slot for slot, name in enumerate(BOARD_ACTIONS)}
    cards, questions = list(zip(config.cards, parsed, strict=True)), questions_of(config, parsed)
    for use in range(1, MAX_USES):
        for index, (card, abilities) in enumerate(cards):
            if len(uses_of(card.kind, abilities)) > use:
                slots[use_name(card.name, use)] = card_slot(index, use)
    orders = max(len(rows) for card, own in cards for rows in orders_of(card.kind, own).values())
    wanted = {
        Slot.USE_ABILITY: orders > 0 or Phase.OFFER in questions,
        Slot.USE_SECOND_ABILITY: orders > 1,
        Slot.DECLINE: questions & {Phase.OFFER, Phase.REACT, Phase.DISCARD},
        Slot.FIRST_OPTION: Phase.OPTION in questions,
        Slot.SECOND_OPTION: Phase.OPTION in questions,
    }
    return slots | {slot.label: int(slot) for slot, is_wanted in wanted.items() if is_wanted}


def all_actions(config: Any, parsed: Sequence[Abilities]) -> dict[str, int]:
    """In the order of the action space: the board's, the cards', and then the rest."""
    others, is_picked = other_actions(config, parsed), questions_of(config, parsed) & set(_PICKS)
    cards = {
        card.name: card_slot(index, 0)
        for index, (card, abilities) in enumerate(zip(config.cards, parsed, strict=True))
        if is_one_of(card.kind, HELD)
        or uses_of(card.kind, abilities)
        or Phase.SCRAP in is_picked
        or (is_picked and is_one_of(card.kind, BOUNTIES))
    }
    return {name: others[name] for name in BOARD_ACTIONS} | cards | others

"""A config as the record that the rules read."""

from collections.abc import Iterable, Sequence
from typing import Any

from matclash_env.cards.abilities import Abilities, tag_names
from matclash_env.cards.slots import UNSET
from matclash_env.core.records import fill
from matclash_env.core.state import Array, Record
from matclash_env.files.names import spelling
from matclash_env.games.scraplords.actions import questions_of
from matclash_env.games.scraplords.card_abilities import (
    Use,
    actions_for,
    actions_of,
    asks,
    can_be_in_back_lot,
    has_word,
    is_one_of,
    orders_of,
    source_of,
    uses_of,
)
from matclash_env.games.scraplords.config import Card, Config
from matclash_env.games.scraplords.rules.board import TILE_NAMES, square_at
from matclash_env.games.scraplords.rules.cards import BOUNTIES, MAX_BONUS, MAX_FREE_STEPS, Type
from matclash_env.games.scraplords.rules.costs import is_counted_by_piece
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source
from matclash_env.games.scraplords.rules.terms import Phase, Pile
from matclash_env.games.scraplords.rules.vocabulary import (
    STEPS_WAIT_AFTER,
    VOCABULARY,
    Condition,
    Cost,
    Effect,
    Trigger,
)
from matclash_env.jit.bits import COUNTS

_BONUSES = {Type.ATTACK_UPGRADE: "upgrades", Type.CONDITION: "conditions", Type.DEFENSE_UPGRADE: "defense"}
_DISCARDS = (Pile.OWN_DISCARDS, Pile.ENEMY_DISCARDS)
_HANDS = (Pile.OWN_HAND, Pile.ENEMY_HAND)
_ESCAPES = (Effect.RETURN, Effect.CALL_OFF, Effect.STEP_ASIDE)


def write_rules(r: Record, config: Config, parsed: Sequence[Abilities]) -> None:
    tags = [spelling(tag) for tag in tag_names(config.cards)]
    cards = list(zip(config.cards, parsed, strict=True))
    fill(
        r,
        **dict(config.rules),
        **_what_it_uses(config, parsed),
        draft=config.decks is None,
        kinds=len(cards),
        deck=list(config.drafted().values()),
        decks=[[deck.get(card.name, 0) for card in config.cards] for deck in config.decks or ()],
        is_bounty=[is_one_of(card.kind, BOUNTIES) for card in config.cards],
        matters_in_back_lot=_matter_in_back_lots(config.cards, parsed),
        orders=NO_ABILITY,
        cards=[_card(card, abilities, tags, config.rules.first_strike_bonus) for card, abilities in cards],
    )
    for tile, effect in config.field_effects.items():
        r.ground[square_at(TILE_NAMES.index(tile), 0)] = effect.attack, effect.defense, effect.cost - 1
    for index, (card, abilities) in enumerate(cards):
        _write_uses(r, index, card, abilities)
        if abilities:
            _write_abilities(r, index, card.kind, abilities)


def _bits(members: Iterable[int]) -> int:
    return sum({1 << member for member in members if member != UNSET})


def _what_it_uses(config: Config, parsed: Sequence[Abilities]) -> dict[str, int]:
    """So that the rules and the observation can pass over the rest."""
    abilities = [ability for own in parsed for ability in own]
    effects = [effect for ability in abilities for effect in ability.effects]
    piles = {clause.values["pile"] for ability in abilities for clause in ability.clauses}
    moves_out_of_turn = any(
        effect.values["moves"]
        and effect.code is not Effect.MOVE
        and (ability.when.code not in STEPS_WAIT_AFTER or effect.code is Effect.STEP_ASIDE)
        for ability in abilities
        for effect in ability.effects
    )
    return {
        "has_abilities": bool(abilities or config.field_effects),
        "has_ground": bool(config.field_effects),
        "has_changes": any(effect.values["lasts"] != UNSET for effect in effects),
        "has_limits": any(ability.limit for ability in abilities),
        "minds_turns": any(
            has_word(each.conditions, Condition.OWN_TURN, Condition.ENEMY_TURN) for each in abilities
        ),
        "counts_attacks": any(
            each.code is Effect.LIMIT_ATTACKS and each.values["amount"] > 1 for each in effects
        ),
        "has_questions": moves_out_of_turn or bool(questions_of(config, parsed)),
        "reads_discards": not piles.isdisjoint(_DISCARDS) or has_word(effects, Effect.RETRIEVE),
        "counts_cards": not piles.isdisjoint(_DISCARDS + _HANDS),
        "shows_cards": any(effect.values["shows"] for effect in effects),
        "triggers": _bits(ability.when.code for ability in abilities),
        "effects": _bits(effect.code for effect in effects),
        "traits": _bits(effect.values["trait"] for effect in effects),
    }


def _matter_in_back_lots(cards: Sequence[Card], parsed: Sequence[Abilities]) -> list[bool]:
    """A character matters there only if it works from there, or if an ability looks through a Back-Lot."""
    clauses = [clause for own in parsed for ability in own for clause in ability.clauses]
    ignored = (UNSET, Pile.BOARD, *_DISCARDS, *_HANDS)
    is_searched = any(clause.values["pile"] not in ignored or clause.code is Cost.SCRAP for clause in clauses)
    return [
        can_be_in_back_lot(card.kind, own)
        and (
            card.kind != Type.CHARACTER
            or is_searched
            or any(source_of(card.kind, ability) == Source.BACK_LOT for ability in own)
        )
        for card, own in zip(cards, parsed, strict=True)
    ]


def _card(card: Card, abilities: Abilities, tags: list[str], first_strike_bonus: int) -> dict[str, Any]:
    def total(trigger: Trigger, word: Effect) -> int:
        sure = (
            each for each in abilities if each.when.code is trigger and not (each.conditions or asks(each))
        )
        effects = (effect for each in sure if each.when.values["group"] == UNSET for effect in each.effects)
        return sum(
            each.values["amount"] for each in effects if each.code is word and not each.values["aimed"]
        )

    return {
        "type": card.kind,
        "value": card.value,
        "bonus": card.bonus,
        "first_steps": min(card.value + total(Trigger.ACTIVATION, Effect.STEPS), MAX_FREE_STEPS),
        "is_secure": any(has_word(ability.effects, Effect.SECURE) for ability in abilities),
        "toll": total(Trigger.TO_ACTIVATE, Effect.DISCARD),
        "triggers": _bits(ability.when.code for ability in abilities),
        "tags": _bits(tags.index(spelling(tag)) for tag in card.tags),
        "numbers": {
            "attack": card.attack,
            "defense": card.defense,
            "first_strike": card.attack + first_strike_bonus if card.first_strike else -1,
            "range": card.range,
            "skills": 2 * (card.range - 1) + card.first_strike,
        },
    }


def _add_kind(kinds: Array, card: int) -> None:
    kinds[card // COUNTS] |= 1 << card % COUNTS


def _write_uses(r: Record, index: int, card: Card, abilities: Abilities) -> None:
    row = r.cards[index]
    for number, use in enumerate(uses_of(card.kind, abilities)):
        row["uses"][number] = use.phase, use.row, use.source, actions_for(use, abilities, card.action_cost)
        r.uses = max(r.uses, number + 1)
        _add_kind(r.playable[use.phase, number] if use.source == Source.HAND else r.usable, index)
        if use.phase == Phase.REACT:
            _add_kind(r.in_hand[abilities[use.row].when.code], index)
        for key, amount in _adds(card, abilities, use).items():
            row["holding"][key] = max(row["holding"][key], min(amount, MAX_BONUS))


def _write_abilities(r: Record, index: int, kind: Type, abilities: Abilities) -> None:
    VOCABULARY.write(r.abilities[index], abilities)
    ordered = []
    for phase, rows in orders_of(kind, abilities).items():
        r.orders[index, phase, : len(rows)] = rows
        ordered += rows
    for row, ability in enumerate(abilities):
        source, minds_duels = source_of(kind, ability), has_word(ability.conditions, Condition.DUEL)
        r.manners[index, row] = source, asks(ability), row in ordered, actions_of(ability), minds_duels
        r.minds_duels |= minds_duels
        if source != Source.BOARD:
            r.off_board_triggers |= 1 << ability.when.code
        if source == Source.BACK_LOT:
            _add_kind(r.in_back_lot[ability.when.code], index)
        if ability.limit and not is_counted_by_piece(r, index, row):
            r.is_limited[index] = True


def _adds(card: Card, abilities: Abilities, use: Use) -> dict[str, int]:
    """What one use adds to a hand's sums, if its conditions hold and each `for each` finds one."""
    if use.row == NO_ABILITY:
        if card.kind in _BONUSES:
            return {_BONUSES[card.kind]: card.bonus}
        return {"characters": use.phase == Phase.TURN, "escapes": use.phase == Phase.DEFEND}

    def total(*words: Effect) -> int:
        return max(
            sum(abs(effect.values["amount"]) or 1 for effect in branch if effect.code in words)
            for branch in abilities[use.row].branches
        )

    if use.phase == Phase.DEFEND:
        return {"defense": total(Effect.BOOST), "escapes": min(total(*_ESCAPES), 1)}
    return {"upgrades": total(Effect.BOOST), "conditions": total(Effect.WEAKEN)}

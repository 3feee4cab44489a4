"""Reading the cards' abilities: which ones each type of card may have, and how each is used."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from matclash_env.cards.abilities import Abilities, Ability, Clause, tag_names
from matclash_env.cards.slots import UNSET, NameLists
from matclash_env.cards.words import More, Words
from matclash_env.games.scraplords.rules.cards import HELD, MAX_ORDERS, TRAPS, Type
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Source
from matclash_env.games.scraplords.rules.terms import Group, Phase
from matclash_env.games.scraplords.rules.vocabulary import (
    CALLED,
    IN_A_FIGHT,
    STEPS_WAIT_AFTER,
    VOCABULARY,
    Cost,
    Effect,
    Place,
    Trigger,
)

OWN_PHASES = {
    Type.CHARACTER: Phase.TURN,
    **dict.fromkeys((Type.STOPPING_TRAP, Type.DEFEATING_TRAP, Type.TRAP), Phase.ORDER),
    **dict.fromkeys((Type.ATTACK_UPGRADE, Type.CONDITION), Phase.ARM),
    **dict.fromkeys((Type.DEFENSE_UPGRADE, Type.TELE_PORTAL, Type.BARGAINING_CHIP), Phase.DEFEND),
}
"""Where the types that give a card a use of its own have it."""
WITHOUT_A_SUBJECT = (*CALLED, Trigger.START_OF_TURN, Trigger.END_OF_TURN, Trigger.BANKED)
"""The triggers that befall no character."""
NEAR = (
    Group.OTHER_FRIENDS,
    Group.OTHER_CHARACTERS,
    Group.ADJACENT_FRIENDS,
    Group.ADJACENT_ENEMIES,
    Group.ADJACENT_CHARACTERS,
)
"""The groups that depend on which character the ability belongs to."""
_FIGHT_PHASES = {Trigger.ATTACKING: Phase.ARM, Trigger.DEFENDING: Phase.DEFEND}
_BY_THE_ATTACKER = (
    Trigger.ATTACKING,
    Trigger.DUEL_WON,
    Trigger.DEFEATING,
    Trigger.FAILING,
    Trigger.CAPTURING,
)
_ENEMIES = (Group.ENEMIES, Group.ADJACENT_ENEMIES, Group.THIEF)


class Use(NamedTuple):
    """A way to play a card by its name."""

    phase: Phase
    row: int
    """Of its ability, or NO_ABILITY for what its type does."""
    source: Source


def is_one_of(kind: Type, group: int) -> bool:
    return bool(group >> kind & 1)


def has_word(clauses: Sequence[Clause], *words: Words) -> bool:
    return any(clause.code is word for clause in clauses for word in words)


def triggers_of(kind: Type) -> Sequence[Trigger]:
    if is_one_of(kind, TRAPS):
        return [Trigger.SPRUNG]
    barred = [Trigger.SPRUNG]
    if not is_one_of(kind, HELD):
        barred.append(Trigger.TO_ACTIVATE)
    elif kind != Type.CHARACTER:
        barred.append(Trigger.ALWAYS)
    return [trigger for trigger in Trigger if trigger not in barred]


def can_be_in_back_lot(kind: Type, abilities: Abilities) -> bool:
    banks = any(has_word(ability.effects, Effect.BANK) for ability in abilities)
    return kind == Type.CHARACTER or not is_one_of(kind, HELD) or banks


def source_of(kind: Type, ability: Ability) -> Source:
    """Where the card has to lie for the ability to act."""
    if is_one_of(kind, TRAPS):
        return Source.DISCARDS
    if ability.place:
        return Source.HAND if ability.place.code is Place.HAND else Source.BACK_LOT
    if ability.when.code in (Trigger.BACK_LOT, Trigger.BANKED) or not is_one_of(kind, HELD):
        return Source.BACK_LOT
    if kind != Type.CHARACTER or has_word(ability.costs, Cost.DISCARD_FROM_HAND):
        return Source.HAND
    return Source.BOARD


def concerns_a_character(ability: Ability) -> bool:
    clauses = (*ability.conditions, *ability.effects)
    return any(clause.values["own"] or clause.values["group"] in NEAR for clause in clauses)


def uses_of(kind: Type, abilities: Abilities) -> list[Use]:
    """Its type's own comes first."""
    uses = [Use(OWN_PHASES[kind], NO_ABILITY, Source.HAND)] if kind in OWN_PHASES else []
    for row, ability in enumerate(abilities):
        trigger, source = ability.when.code, source_of(kind, ability)
        if trigger in CALLED and source != Source.BOARD:
            uses.append(Use(Phase.ORDER if concerns_a_character(ability) else Phase.TURN, row, source))
        elif source == Source.HAND and not trigger.word.lasting:
            uses.append(Use(_FIGHT_PHASES.get(trigger, Phase.REACT), row, source))
    return uses


def has_the_cards_cost(use: Use, abilities: Abilities) -> bool:
    """Whether the key `action_cost` is about this use: its type's own, or one `as an action`."""
    if use.row == NO_ABILITY:
        return use.phase != Phase.DEFEND
    when = abilities[use.row].when
    return when.code is Trigger.ACTION and not when.values["amount"] and use.source == Source.HAND


def actions_for(use: Use, abilities: Abilities, cost: int | None) -> int:
    if cost is not None and has_the_cards_cost(use, abilities):
        return cost
    if use.row == NO_ABILITY:
        return 1 if use.phase in (Phase.TURN, Phase.ORDER) else 0
    return actions_of(abilities[use.row])


def actions_of(ability: Ability) -> int:
    """Those that its trigger asks for."""
    return (ability.when.values["amount"] or 1) if ability.when.code is Trigger.ACTION else 0


def asks(ability: Ability) -> bool:
    """Whether its player may decline it. A cost is never forced."""
    return ability.optional or bool(ability.costs)


def orders_of(kind: Type, abilities: Abilities) -> dict[Phase, list[int]]:
    """The rows that a character's player calls on by `use_ability`. In an attack, any more are offered."""
    orders: dict[Phase, list[int]] = {Phase.ORDER: [], Phase.ARM: [], Phase.DEFEND: []}
    for row, ability in enumerate(abilities):
        trigger, is_its_own = ability.when.code, ability.when.values["group"] == UNSET
        if source_of(kind, ability) != Source.BOARD:
            continue
        if trigger in CALLED:
            orders[Phase.ORDER].append(row)
        elif trigger in IN_A_FIGHT and is_its_own and asks(ability):
            orders[_FIGHT_PHASES[trigger]] = [*orders[_FIGHT_PHASES[trigger]], row][:MAX_ORDERS]
    return orders


def steps_wait(ability: Ability, effect: Clause) -> bool:
    """Whether these are free steps that come after the character's other effects."""
    is_plain = effect.code is Effect.STEPS and effect.values["own"] and not effect.values["first"]
    return bool(is_plain and ability.when.code in STEPS_WAIT_AFTER and ability.when.values["group"] == UNSET)


def parse_abilities(cards: Sequence[Any]) -> list[Abilities]:
    """As the game holds them: what a card's type leaves unsaid is filled in, so that its face says it."""
    # A trap's text is read with any trigger, so that the checks can say why it is refused.
    triggers = [list(Trigger) if is_one_of(card.kind, TRAPS) else triggers_of(card.kind) for card in cards]
    parsed = VOCABULARY.parse_cards(cards, triggers)
    names = VOCABULARY.name_lists({"card": (card.name for card in cards), "tag": tag_names(cards)})
    return [spelled_out(card.kind, own, names) for card, own in zip(cards, parsed, strict=True)]


def spelled_out(kind: Type, abilities: Abilities, names: NameLists) -> Abilities:
    if kind == Type.HELD_BOUNTY and not can_be_in_back_lot(kind, abilities):
        abilities += VOCABULARY.parse("as an action: put this card into the Back-Lot")
    return tuple(_with_sides(_in_order(_placed(kind, ability, names), names)) for ability in abilities)


def _placed(kind: Type, ability: Ability, names: NameLists) -> Ability:
    """Say where the card lies, that a cost may be refused, and whom a card off the board acts for."""
    if has_word(ability.effects, Effect.SECURE):
        return replace(ability, when=VOCABULARY.clause(Trigger.BACK_LOT, {}, names))
    if has_word(ability.effects, Effect.DEFEND_GATE) and source_of(kind, ability) == Source.BOARD:
        ability = replace(ability, place=VOCABULARY.clause(Place.BACK_LOT, {}, names))
    trigger, source = ability.when.code, source_of(kind, ability)
    if ability.costs and trigger not in CALLED and source != Source.HAND:
        ability = replace(ability, optional=True)
    if source == Source.BOARD and trigger is Trigger.DEFENDING and ability.when.values["group"] == UNSET:
        return replace(ability, when=replace(ability.when, text="when attacked"))
    if source in (Source.BOARD, Source.DISCARDS) or ability.when.values["group"] != UNSET:
        return ability
    if trigger is Trigger.ALWAYS:
        return replace(ability, when=VOCABULARY.clause(Trigger.BACK_LOT, {}, names))
    if trigger is Trigger.ACTIVATION and source == Source.HAND and kind not in OWN_PHASES:
        return replace(ability, when=VOCABULARY.clause(Trigger.ACTION, {}, names))
    is_played_in_a_fight = trigger in IN_A_FIGHT and source == Source.HAND
    if trigger.word.lasting or trigger in (*WITHOUT_A_SUBJECT, Trigger.ACTIVATION) or is_played_in_a_fight:
        return ability
    return replace(ability, when=VOCABULARY.clause(trigger, {"group": Group.FRIENDS}, names))


def _is_plain(ability: Ability) -> bool:
    """Whether it has only draws and moves of its own character, with nothing to decide or pay."""
    has_parts = asks(ability) or ability.limit or ability.place or len(ability.branches) > 1
    return not has_parts and all(
        effect.code in (Effect.STEPS, Effect.MOVE, Effect.RETURN, Effect.SWAP)
        if effect.values["own"]
        else effect.code is Effect.DRAW
        for effect in ability.effects
    )


def _in_order(ability: Ability, names: NameLists) -> Ability:
    """The effects as they will happen. In a plain ability, the steps and swaps that are chosen come last."""
    effects, trigger = list(ability.effects), ability.when.code
    if _is_plain(ability):
        swaps_last = trigger is Trigger.ACTION and not has_word(
            effects, Effect.STEPS, Effect.MOVE, Effect.RETURN
        )
        effects.sort(key=lambda each: steps_wait(ability, each) or (swaps_last and each.code is Effect.SWAP))
        return replace(ability, effects=tuple(effects))
    for place, effect in enumerate(effects[:-1]):
        if steps_wait(ability, effect) and effects[place + 1].branch == effect.branch:
            values = {**effect.values, "first": 1}
            effects[place] = VOCABULARY.clause(Effect.STEPS, values, names, trigger, branch=effect.branch)
    return replace(ability, effects=tuple(effects))


def _with_sides(ability: Ability) -> Ability:
    """`the target` and the like are friends or enemies by the trigger, which decides an effect's worth."""
    trigger, effects = ability.when.code, []
    that_is_hostile = ability.when.values["group"] in _ENEMIES or trigger is Trigger.SPRUNG
    attacker_is_hostile = (trigger in _BY_THE_ATTACKER) == that_is_hostile
    for effect in ability.effects:
        sides: dict[int, bool] = {
            Group.THAT: that_is_hostile,
            Group.THIEF: True,
            Group.ATTACKER: attacker_is_hostile,
            Group.TARGET: not attacker_is_hostile,
        }
        is_hostile = sides.get(effect.values["group"])
        if effect.values["chosen"]:
            that_is_hostile = effect.values["group"] in _ENEMIES
        turns = is_hostile and effect.code is not Effect.SWAP
        effects.append(replace(effect, price=-effect.price, more=More(-effect.more)) if turns else effect)
    return replace(ability, effects=tuple(effects))

"""What the grammar lets through, but the game has no meaning for."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from matclash_env.cards.abilities import MAX_ABILITIES, Abilities, Ability, Clause
from matclash_env.cards.slots import UNSET
from matclash_env.files.schema import SettingError
from matclash_env.games.scraplords.card_abilities import (
    NEAR,
    OWN_PHASES,
    WITHOUT_A_SUBJECT,
    can_be_in_back_lot,
    has_the_cards_cost,
    has_word,
    is_one_of,
    orders_of,
    parse_abilities,
    source_of,
    uses_of,
)
from matclash_env.games.scraplords.rules.cards import BOUNTIES, HELD, MAX_ORDERS, MAX_USES, TRAPS, Type
from matclash_env.games.scraplords.rules.state import Source
from matclash_env.games.scraplords.rules.terms import Group, Phase, Pile, Stat
from matclash_env.games.scraplords.rules.vocabulary import CALLED, Condition, Cost, Effect, Trigger

_UPGRADES = {Trigger.ATTACKING: Stat.ATTACK, Trigger.DEFENDING: Stat.DEFENSE}
_WITHOUT_AN_ATTACKER = (
    *WITHOUT_A_SUBJECT,
    Trigger.ACTIVATION,
    Trigger.THIEF,
    Trigger.SCORING,
    Trigger.SPRUNG,
)
_IN_PLAY = (Condition.IN_PLAY, Condition.ON_YOUR_SIDE, Effect.NEEDS_IN_PLAY, Effect.NEEDS_ON_YOUR_SIDE)
_BESIDE = (Condition.BESIDE_FRIEND, Condition.BESIDE_ENEMY, Condition.BESIDE_CARD)
_BACK_LOTS = (Pile.OWN_BACK_LOT, Pile.ENEMY_BACK_LOT, Pile.BACK_LOTS)


class _Text(NamedTuple):
    """All of a card that its abilities depend on."""

    name: str
    type: str
    kind: Type
    tags: tuple[str, ...]
    ability: str


def read_abilities(cards: Sequence[Any]) -> list[Abilities]:
    return list(
        _read(tuple(_Text(card.name, card.type, card.kind, tuple(card.tags), card.ability) for card in cards))
    )


@functools.lru_cache(maxsize=16)
def _read(cards: tuple[_Text, ...]) -> list[Abilities]:
    parsed, kinds = parse_abilities(cards), [card.kind for card in cards]
    for index in range(len(cards)):
        for mistake in mistakes(kinds, parsed, index):
            raise SettingError(mistake, "cards", index, "ability")
    return parsed


def cost_mistakes(
    cards: Sequence[Any], parsed: Sequence[Abilities], actions: int
) -> Iterator[tuple[int, str]]:
    """Of the key `action_cost`, each with its card's index. `actions` are those of a turn."""
    traps = [card for card in cards if is_one_of(card.kind, TRAPS)]
    for index, (card, abilities) in enumerate(zip(cards, parsed, strict=True)):
        if card.action_cost is None:
            continue
        priced = [use for use in uses_of(card.kind, abilities) if has_the_cards_cost(use, abilities)]
        if card.action_cost and not priced:
            yield index, "this card is never played for actions, so it has no action_cost"
        elif card.action_cost > actions:
            yield index, f"that is more than the {actions} of a turn"
        elif card in traps and any(
            (1 if trap.action_cost is None else trap.action_cost) != card.action_cost for trap in traps
        ):
            yield index, "all traps must cost the same, or the cost would tell which one was set"


def mistakes(kinds: Sequence[Type], parsed: Sequence[Abilities], card: int) -> Iterator[str]:
    """Those of one card. `kinds` and `parsed` are all the cards' types and abilities."""
    kind, abilities = kinds[card], parsed[card]
    if is_one_of(kind, TRAPS) and any(ability.when.code is not Trigger.SPRUNG for ability in abilities):
        yield "a trap takes no ability but 'when sprung', as it lies face down until then"
    yield from _too_many(kind, abilities)
    for ability in abilities:
        yield from _misplaced(kind, abilities, ability)
        for clause in ability.clauses:
            named = clause.values["card"]
            if named != UNSET and (sort := _misnamed(clause, kinds[named], parsed[named])):
                yield f"'{clause.text}' can name only {sort}"
            is_a_need = ability.when.code is Trigger.TO_ACTIVATE and clause in ability.effects
            if named == card and is_a_need and clause.values["pile"] in (UNSET, Pile.BOARD):
                yield f"with '{clause.text}' the card could never be activated; name another"
        for clause in (*ability.conditions, *ability.effects):
            if reason := _lacks_its_character(kind, ability, clause):
                yield f"'{clause.text}' does not fit after '{ability.when.text}': {reason}"
        for place, effect in enumerate(ability.effects):
            if reason := _misfit(kind, ability, effect, ability.effects[:place]):
                yield f"'{effect.text}' does not fit {reason}"


def _too_many(kind: Type, abilities: Abilities) -> Iterator[str]:
    uses = len(uses_of(kind, abilities))
    if len(abilities) > MAX_ABILITIES:
        yield f"with the action that banks it, it has more than {MAX_ABILITIES} abilities"
    if uses > MAX_USES:
        own = ", and its type gives it one" if kind in OWN_PHASES else ""
        yield f"it has {uses} uses, but a card can have {MAX_USES}{own}"
    if kind in (Type.USABLE_ITEM, Type.HELD_BOUNTY) and all(
        use.source != Source.HAND for use in uses_of(kind, abilities)
    ):
        yield f"a {kind.label} needs a use, such as 'as an action', 'when attacking' or 'when defending'"
    if len(orders_of(kind, abilities)[Phase.ORDER]) > MAX_ORDERS:
        yield f"a character can have {MAX_ORDERS} abilities 'as an action' or 'on your turn'"
    if sum(has_word(a.effects, Effect.DISCARD) for a in abilities if a.when.code is Trigger.TO_ACTIVATE) > 1:
        yield "it says 'to activate: discard' twice; add the numbers up"


def _misplaced(kind: Type, abilities: Abilities, ability: Ability) -> Iterator[str]:
    when, source = ability.when, source_of(kind, ability)
    if source == Source.BACK_LOT and not can_be_in_back_lot(kind, abilities):
        yield (
            "this type of card never lies in a Back-Lot, unless it has a use that says "
            "'put this card into the Back-Lot'"
        )
    from_hand = has_word(ability.costs, Cost.DISCARD_FROM_HAND)
    if (source == Source.HAND or from_hand) and not is_one_of(kind, HELD):
        held = "held_bounty" if kind == Type.BOUNTY_ITEM else "usable_item"
        yield f"this type of card goes to the Back-Lot when drawn; for one that is held, use the type {held}"
    elif from_hand and source != Source.HAND:
        yield "the card cannot be in the Back-Lot and in your hand at once"
    if source != Source.BOARD and when.values["group"] in NEAR:
        yield f"'{when.text}' fits only a character on the board"
    if source != Source.BOARD and when.code is Trigger.ACTIVATION and when.values["group"] == UNSET:
        yield f"'{when.text}' does not fit on this type of card; write 'when a friend is activated', or a use"
    if when.code is Trigger.FREE_ACTION and not (ability.limit or ability.costs or source == Source.HAND):
        yield f"'{when.text}' costs nothing, so it needs a limit such as 'once a turn', or a cost"
    tolls = (each.effects for each in abilities if each.when.code is Trigger.TO_ACTIVATE)
    if (
        kind != Type.CHARACTER
        and has_word(ability.costs, Cost.DISCARD)
        and any(has_word(each, Effect.DISCARD) for each in tolls)
    ):
        yield "it discards cards both to activate and as a cost; keep one"
    if len(ability.costs) > len({cost.code for cost in ability.costs}):
        yield "it has the same kind of cost twice; add the numbers up"


def _misnamed(clause: Clause, kind: Type, abilities: Abilities) -> str:
    """What the clause has to name instead of this card."""
    pile = clause.values["pile"]
    if has_word([clause], *_IN_PLAY) or pile in _BACK_LOTS or clause.code is Cost.SCRAP:
        return "" if can_be_in_back_lot(kind, abilities) else "a character, a bounty item or a perk"
    is_on_board = pile == Pile.BOARD or (pile == UNSET and clause.values["group"] != UNSET)
    if is_on_board or has_word([clause], *_BESIDE):
        return "" if kind == Type.CHARACTER else "a character"
    if has_word([clause], Cost.DISCARD, Effect.RETRIEVE) and not is_one_of(kind, HELD):
        return "a card that a hand can hold"
    return ""


def _lacks_its_character(kind: Type, ability: Ability, clause: Clause) -> str:
    trigger, group, source = ability.when.code, clause.values["group"], source_of(kind, ability)
    if trigger is Trigger.BACK_LOT:
        is_lent = (
            clause.values["aimed"]
            or clause.code is Effect.SECURE
            or not any(clause is effect for effect in ability.effects)
        )
        if group in NEAR or clause.values["own"] or not is_lent:
            return "only 'friends' and 'enemies' do"
    if group is Group.THIEF and trigger is not Trigger.THIEF:
        return "there is no thief"
    if group is Group.ATTACKER and trigger in _WITHOUT_AN_ATTACKER:
        return "there is no attacker"
    if group is Group.TARGET and trigger in (*_WITHOUT_AN_ATTACKER, Trigger.CAPTURED, Trigger.CAPTURING):
        return "there is no attack; write 'that character'"
    if group is Group.THAT and trigger in WITHOUT_A_SUBJECT:
        place = next((place for place, effect in enumerate(ability.effects) if effect is clause), 0)
        if not any(effect.values["chosen"] for effect in ability.effects[:place]):
            return "no character has been chosen before it"
    is_about_an_enemy = ability.when.values["group"] in (Group.ENEMIES, Group.ADJACENT_ENEMIES)
    has_none = trigger not in CALLED and (trigger in WITHOUT_A_SUBJECT or is_about_an_enemy)
    if trigger is Trigger.TO_ACTIVATE or (source in (Source.HAND, Source.BACK_LOT) and has_none):
        if clause.values["own"] or group in NEAR:
            return "the card is not on the board, so name a character, such as 'a chosen friend'"
    if trigger is Trigger.SPRUNG and clause.values["own"] and any(clause is e for e in ability.effects):
        return "a trap is no character, so name one, such as 'that character'"
    return ""


def _misfit(kind: Type, ability: Ability, effect: Clause, earlier: Sequence[Clause]) -> str:
    when, stat, source = ability.when, effect.values["stat"], source_of(kind, ability)
    lends = [each for each in earlier if each.values["aimed"] and each.values["stat"] != UNSET]
    if stat != UNSET and not effect.values["aimed"] and lends and lends[-1].branch == effect.branch:
        return f"after '{earlier[-1].text}', as it is unclear who gets it: name them again, or put it first"
    if effect.code is Effect.BOOST and when.code in _UPGRADES:
        wanted = _UPGRADES[when.code]
        if stat != wanted or effect.values["amount"] <= 0:
            return f"after '{when.text}'; only '{wanted.label} +N' does, unless it says how long it lasts"
    is_for_duels = when.code.word.lasting and has_word(ability.conditions, Condition.DUEL)
    if is_for_duels and stat not in (Stat.ATTACK, Stat.DEFENSE):
        return "after 'if in a duel'; only attack and defense do"
    if when.code is Trigger.TO_ACTIVATE and effect.code is Effect.DISCARD and ability.conditions:
        return "after a condition: what a card takes to activate is always the same"
    if effect.values["moves"] and effect.values["own"] and _has_left(kind, ability):
        return "there: the character cannot move by then"
    if effect.code is Effect.SECURE and (ability.conditions or len(ability.effects) > 1):
        return "there: it takes no condition, and needs an ability of its own"
    if effect.code is Effect.SECURE and not is_one_of(kind, BOUNTIES):
        return "on this type of card, which is no bounty"
    if effect.code is Effect.TAKE_BACK and not is_one_of(kind, HELD):
        return "on this type of card, which no hand holds"
    if effect.code is Effect.BANK and source == Source.BACK_LOT:
        if kind == Type.BOUNTY_ITEM:
            return (
                "there: a bounty_item goes there when drawn; for one that is held, use the type held_bounty"
            )
        return "there: the card lies in the Back-Lot already"
    if effect.code is Effect.DEFEND_GATE and kind != Type.CHARACTER:
        return "on this type of card, which cannot stand on a gate; write 'stop the theft'"
    if effect.code is Effect.SEIZE and effect.price < 0:
        return "there: only an enemy can be captured"
    return ""


def _has_left(kind: Type, ability: Ability) -> bool:
    """Whether the ability's own character is defeated, has scored, or has been discarded as its cost."""
    is_on_board = source_of(kind, ability) == Source.BOARD
    is_subject = ability.when.values["group"] == UNSET or not is_on_board
    if ability.when.code in (Trigger.DEFEATED, Trigger.SCORING) and is_subject:
        return True
    return is_on_board and has_word(ability.costs, Cost.DISCARD_ITSELF)

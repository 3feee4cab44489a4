"""Reading the cards' abilities: which ones each type of card may have, and what cannot go together."""

from collections.abc import Iterator, Sequence
from typing import Any

from matclash_env.cards.abilities import Abilities, Ability, Clause
from matclash_env.cards.phrases import UNSET
from matclash_env.files.schema import SettingError
from matclash_env.games.scraplords.rules.cards import HELD, MAX_USES, Type
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Phase
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Condition, Effect, Group, Stat, Trigger

_OWN_PHASES = {
    Type.CHARACTER: Phase.TURN,
    **dict.fromkeys((Type.STOPPING_TRAP, Type.DEFEATING_TRAP), Phase.ORDER),
    **dict.fromkeys((Type.ATTACK_UPGRADE, Type.CONDITION), Phase.ARM),
    **dict.fromkeys((Type.DEFENSE_UPGRADE, Type.TELE_PORTAL, Type.BARGAINING_CHIP), Phase.DEFEND),
}
_USES = (Trigger.ACTION, Trigger.ATTACKING, Trigger.DEFENDING)
_FIGHTS = {Trigger.ATTACKING: (Phase.ARM, Stat.ATTACK), Trigger.DEFENDING: (Phase.DEFEND, Stat.DEFENSE)}
_MOVES = {Effect.STEPS, Effect.MOVE, Effect.SWAP, Effect.RETURN}


def triggers_of(kind: Type) -> Sequence[Trigger]:
    """A trap has none: what it could do would tell the opponent which one it is."""
    if kind == Type.CHARACTER:
        return [trigger for trigger in Trigger if trigger not in _FIGHTS]
    if not HELD >> kind & 1:
        return [Trigger.BACK_LOT]
    return [] if _OWN_PHASES.get(kind) == Phase.ORDER else [Trigger.TO_ACTIVATE, *_USES]


def can_be_in_play(kind: Type) -> bool:
    return kind == Type.CHARACTER or not HELD >> kind & 1


def uses_of(kind: Type, abilities: Abilities) -> list[tuple[Phase, int]]:
    """The ways to play a card from the hand: the phase, and the ability's row. Its type's own comes first."""
    own = [(_OWN_PHASES[kind], NO_ABILITY)] if kind in _OWN_PHASES else []
    rows = [row for row, ability in enumerate(abilities) if ability.when.code in _USES]
    return own + [(_phase_of(abilities[row]), row) for row in rows if kind != Type.CHARACTER]


def _phase_of(ability: Ability) -> Phase:
    if ability.when.code in _FIGHTS:
        return _FIGHTS[Trigger(ability.when.code)][0]
    asks_where = any(condition.code <= Condition.BESIDE_ENEMY for condition in ability.conditions)
    return Phase.ORDER if asks_where or _MOVES & {effect.code for effect in ability.effects} else Phase.TURN


def read_abilities(cards: Sequence[Any]) -> list[Abilities]:
    for index, card in enumerate(cards):
        if card.ability and not triggers_of(card.kind):
            raise SettingError("a trap takes no ability, as it lies face down", "cards", index, "ability")
    parsed = VOCABULARY.parse_cards(cards, [triggers_of(card.kind) for card in cards])
    kinds = [card.kind for card in cards]
    for index, abilities in enumerate(parsed):
        for mistake in mistakes(kinds, index, abilities):
            raise SettingError(mistake, "cards", index, "ability")
    return parsed


def mistakes(kinds: Sequence[Type], card: int, abilities: Abilities) -> Iterator[str]:
    """What the grammar lets through, but the game has no meaning for. `kinds` are those of all the cards."""
    uses = len(uses_of(kinds[card], abilities))
    if uses > MAX_USES:
        own = ", and its type gives it one" * (kinds[card] in _OWN_PHASES)
        yield f"it has {uses} uses, but a card can have {MAX_USES}{own}"
    if kinds[card] == Type.USABLE_ITEM and not uses:
        yield "a usable_item needs a use: 'as an action', 'when attacking' or 'when defending'"
    if kinds[card] == Type.CHARACTER and sum(each.when.code == Trigger.ACTION for each in abilities) > 1:
        yield "a character can have one ability 'as an action'"
    for ability in abilities:
        for clause in (*ability.conditions, *ability.effects):
            named = clause.values["card"]
            if named != UNSET and not can_be_in_play(kinds[named]):
                yield f"'{clause.text}' can name only a character, a bounty item or a perk"
            if named == card and ability.when.code == Trigger.TO_ACTIVATE and clause in ability.effects:
                yield f"with '{clause.text}' the card could never be activated; name another"
        for place, effect in enumerate(ability.effects):
            if reason := _misfit(ability, effect, ability.effects[:place]):
                yield f"'{effect.text}' does not fit {reason}"


def _misfit(ability: Ability, effect: Clause, earlier: Sequence[Clause]) -> str:
    when, stat, codes = Trigger(ability.when.code), effect.values["stat"], {each.code for each in earlier}
    if effect.code == Effect.BOOST and Effect.LEND in codes:
        return f"after '{earlier[-1].text}', as it is unclear who gets it: name them again, or put it first"
    if effect.code == Effect.BOOST and when in _FIGHTS:
        wanted = _FIGHTS[when][1]
        if stat != wanted or effect.values["amount"] <= 0:
            return f"after '{ability.when.text}'; only '{wanted.label} +N' does"
    if when == Trigger.BACK_LOT and effect.values["group"] not in (Group.FRIENDS, Group.ENEMIES):
        return f"after '{ability.when.text}'; only 'friends' and 'enemies' do"
    is_for_duels = any(condition.code == Condition.DUEL for condition in ability.conditions)
    if is_for_duels and when not in _FIGHTS and stat not in (Stat.ATTACK, Stat.DEFENSE):
        return "after 'if in a duel'; only attack and defense do"
    if effect.code in _MOVES and codes & _MOVES and Effect.SWAP in codes | {effect.code}:
        return "there: an ability that swaps cannot move the character in another way too"
    return ""

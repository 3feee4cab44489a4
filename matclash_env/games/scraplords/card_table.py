"""A config as the record that the rules read."""

from collections.abc import Sequence

from matclash_env.cards.abilities import Abilities, tag_names, trigger_bits
from matclash_env.core.state import Record
from matclash_env.files.names import spelling
from matclash_env.games.scraplords.card_abilities import uses_of
from matclash_env.games.scraplords.config import Card, Config
from matclash_env.games.scraplords.rules.cards import BOUNTIES, MAX_BONUS, MAX_FREE_STEPS, Type
from matclash_env.games.scraplords.rules.state import NO_ABILITY, Phase
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Effect, Trigger
from matclash_env.jit.bits import COUNTS

_BONUSES = {Type.ATTACK_UPGRADE: "upgrades", Type.CONDITION: "conditions", Type.DEFENSE_UPGRADE: "defense"}


def write_rules(r: Record, config: Config, abilities: Sequence[Abilities]) -> None:
    for option, value in config.rules:
        r[option] = value
    r.draft, r.kinds, r.has_abilities = config.decks is None, len(config.cards), any(abilities)
    r.deck[: r.kinds] = list(config.drafted().values())
    for seat, deck in enumerate(config.decks or ()):
        r.decks[seat, : r.kinds] = [deck.get(card.name, 0) for card in config.cards]
    tags = [spelling(tag) for tag in tag_names(config.cards)]
    for index, (card, own) in enumerate(zip(config.cards, abilities, strict=True)):
        word, bit, row = index // COUNTS, 1 << index % COUNTS, r.cards[index]
        _write_card(row, card, own)
        row["numbers"]["first_strike"] = card.attack + r.first_strike_bonus if card.first_strike else -1
        VOCABULARY.write(r.abilities[index], own)
        row["tags"] = sum({1 << tags.index(spelling(tag)) for tag in card.tags})
        r.is_bounty[index] = BOUNTIES >> card.kind & 1
        r.lasting[word] |= bit * (trigger_bits(own) >> Trigger.BACK_LOT & 1)
        for use, (phase, ability) in enumerate(uses_of(card.kind, own)):
            row["uses"][use] = phase, ability
            r.playable[phase, use, word] |= bit
            r.uses = max(r.uses, use + 1)
            for key, amount in _adds(card, own, phase, ability).items():
                row["holding"][key] = max(row["holding"][key], min(amount, MAX_BONUS))


def _write_card(row: Record, card: Card, abilities: Abilities) -> None:
    row["type"], row["triggers"] = card.kind, trigger_bits(abilities)
    for key in ("value", "range", "bonus"):
        row[key] = getattr(card, key)
    row["numbers"]["attack"], row["numbers"]["defense"] = card.attack, card.defense
    row["skills"] = 2 * (card.range - 1) + card.first_strike
    triggers = [ability.when.code for ability in abilities]
    row["action"] = triggers.index(Trigger.ACTION) if Trigger.ACTION in triggers else NO_ABILITY
    sure = [each for each in abilities if each.when.code == Trigger.ACTIVATION and not each.conditions]
    steps = [
        effect.values["amount"] for each in sure for effect in each.effects if effect.code == Effect.STEPS
    ]
    row["first_steps"] = min(card.value + sum(steps), MAX_FREE_STEPS)


def _adds(card: Card, abilities: Abilities, phase: Phase, row: int) -> dict[str, int]:
    """What one use adds to a hand's sums, if its conditions hold and each `for each` finds one."""
    if row == NO_ABILITY:
        if card.kind in _BONUSES:
            return {_BONUSES[card.kind]: card.bonus}
        return {"characters": phase == Phase.TURN, "escapes": phase == Phase.DEFEND}

    def total(code: Effect) -> int:
        return sum(
            abs(effect.values["amount"]) or 1 for effect in abilities[row].effects if effect.code == code
        )

    if phase == Phase.DEFEND:
        return {
            "defense": total(Effect.BOOST),
            "escapes": min(total(Effect.RETURN) + total(Effect.CALL_OFF), 1),
        }
    return {"upgrades": total(Effect.BOOST), "conditions": total(Effect.WEAKEN)}

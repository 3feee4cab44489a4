"""What is printed on a card. The rules text, the terminal, the image and the browser all draw on it."""

from typing import Any

from matclash_env.games.scraplords.config import Card, Config
from matclash_env.render.words import sentences, titled

Face = dict[str, Any]

_ON_DRAWING = "It goes to your Back-Lot when drawn"
_LOOKS = {  # The kind, the mark, and a note of a few words.
    "character": ("character", "{attack}/{defense}", "value {value}"),
    "bounty_item": ("bounty", "{value}", "bounty"),
    "back_lot_defense": ("perk", "", "stops a theft"),
    "free_draw": ("perk", "", "free draw"),
    "attack_upgrade": ("attack", "+{bonus}", "attack"),
    "condition": ("attack", "-{bonus}", "their defense"),
    "defense_upgrade": ("defense", "+{bonus}", "defense"),
    "tele_portal": ("defense", "", "back to hand"),
    "bargaining_chip": ("defense", "", "calls off an attack"),
    "stopping_trap": ("trap", "", "a trap that stops"),
    "defeating_trap": ("trap", "", "a trap that defeats"),
}
_TEXTS = {
    "character": "Attack {attack}, defense {defense}, value {value}.",
    "bounty_item": _ON_DRAWING + ", and counts as a bounty of value {value}.",
    "back_lot_defense": _ON_DRAWING + ", and stops one theft.",
    "free_draw": _ON_DRAWING + ". The first draw that you choose in a turn then costs no action.",
    "attack_upgrade": "Add it to your attack: +{bonus} for each action spent.",
    "condition": "Add it to your attack: the target has {bonus} less defense until the turn ends.",
    "defense_upgrade": "When attacked: +{bonus} defense against that attack.",
    "tele_portal": "When attacked: take the target back into your hand.",
    "bargaining_chip": "When attacked: call the attack off. The attacker draws a card.",
    "stopping_trap": "Set it beside your character. An enemy who enters cannot move again that turn.",
    "defeating_trap": "Set it beside your character. An enemy who enters is defeated.",
}


def face(card: Card, config: Config) -> Face:
    numbers = card.numbers()
    kind, mark, note, text = (part.format(**numbers) for part in (*_LOOKS[card.type], _TEXTS[card.type]))
    skills = [f"range {card.range}"] * (card.range > 1) + ["first strike"] * card.first_strike
    reach = card.attack + config.rules.first_strike_bonus
    return {
        "title": titled(card.name),
        "kind": kind,
        "type": card.type,
        "number": config.cards.index(card),
        "mark": mark,
        "note": ", ".join([note, *skills]),
        "skills": ", ".join(skills),
        "text": sentences(
            text,
            f"Range {card.range}." * (card.range > 1),
            f"First strike: it cancels attacks by neighbours of defense {reach} or less." * card.first_strike,
        ),
        **numbers,
    }

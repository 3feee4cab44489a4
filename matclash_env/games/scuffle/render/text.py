"""A view as lines for a terminal."""

from collections import Counter
from collections.abc import Mapping

from matclash_env.core.game import View
from matclash_env.games.scuffle.config import Card
from matclash_env.games.scuffle.render.guide import worth
from matclash_env.games.scuffle.render.narration import period_name, standing
from matclash_env.render.words import counted, player, tally


def picture(view: View, cards: Mapping[str, Card]) -> list[str]:
    lines = [
        f"{period_name(view['period'])}, score {view['score'][0]}-{view['score'][1]}, "
        f"{standing(view['top'])}; {player(view['dealer'])} dealt",
        f"{counted(view['pile_size'], 'card')} in the pile, {len(view['discards'])} discarded, "
        f"{counted(view['turns_left'], 'turn')} on the clock",
    ]
    for seat in range(2):
        parts = [f"row {tally(view['rows'][seat]) if view['rows'][seat] else 'empty'}"]
        parts.append(f"{counted(view['hand_sizes'][seat], 'card')} in hand")
        if view["known"][seat] and seat != view["seat"]:
            parts.append(f"known to hold {tally(view['known'][seat])}")
        if charged := list(Counter(view["infractions"][seat]).elements()):
            parts.append(f"charged with {tally(charged)}")
        lines.append(f"{player(seat)}: {'; '.join(parts)}")
    lines.append(f"{player(view['seat'])}'s hand:")
    hand: Counter[str] = Counter(view["hand"])
    held = {tally([name] * copies): cards[name] for name, copies in hand.items()}
    width = max(map(len, held), default=0)
    lines += [f"  {name:<{width}}  {_card_text(card)}" for name, card in held.items()]
    if (attack := view["attack"]) is not None:
        lines.append(
            f"{player(attack['by'])} attacks with {attack['card']}: {_card_text(cards[attack['card']])}"
        )
    elif view["phase"] == "lay" and view["result"] is None:
        lines.append("Action cards may be laid before the period starts")
    return lines


def _card_text(card: Card) -> str:
    if card.type == "scoring":
        what = f"{worth(card)} on {card.attack}, stopped by {card.defend}"
    else:
        what = {
            "action": f"{card.colour} action card",
            "infraction": f"infraction on the {card.chart} chart",
            "conduct": "redraw and play again",
            "end_of_period": "ends the period",
        }[card.type]
    needs = "" if card.position in (None, "any") else f"from {card.position}"
    leaves = "" if card.after in (None, card.position) else f"to {card.after}"
    return "; ".join(filter(None, [what, f"{needs} {leaves}".strip()]))

"""A view as lines of text."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping

from matclash_env.core.game import View
from matclash_env.core.state import other
from matclash_env.games.scuffle.config import Card
from matclash_env.games.scuffle.render.faces import label, summary
from matclash_env.games.scuffle.render.narration import period_name
from matclash_env.render.words import counted, player, tally, titled
from matclash_env.wrestling.marks import shared_marks

_WIDTH = 76


def render_text(view: View, cards: Mapping[str, Card]) -> list[str]:
    lines = _lines(view, cards)
    return [part for line in lines for part in textwrap.wrap(line, _WIDTH, subsequent_indent="    ")]


def _lines(view: View, cards: Mapping[str, Card]) -> Iterator[str]:
    def listing(keys: list[str]) -> str:
        return tally(label(key, cards[key]) for key in keys)

    clock = counted(view["turns_left"], "turn")
    yield f"{period_name(view['period'])}, {player(view['dealer'])} dealt, {clock} on the clock"
    yield f"{counted(view['pile_size'], 'card')} in the pile, {len(view['discards'])} discarded"
    for seat in (other(view["seat"]), view["seat"]):  # The viewer comes last, next to their hand.
        place = "in neutral" if view["top"] is None else "on top" if view["top"] == seat else "on the bottom"
        score, held = counted(view["score"][seat], "point"), counted(view["hand_sizes"][seat], "card")
        yield f"{player(seat)}: {score}, {place}, {held} in hand"
        yield f"  Row: {listing(view['rows'][seat])}"
        if calls := [
            counted(count, f"{chart} call") for chart, count in view["infractions"][seat].items() if count
        ]:
            yield f"  Charged with {', '.join(calls)}"
        if pending := pending_effects(view, seat):
            yield f"  {titled(', '.join(pending))}"
        if view["known"][seat]:
            yield f"  Known to hold {listing(view['known'][seat])}"
    yield f"{player(view['seat'])}'s hand:"
    copies: Counter[str] = Counter(view["hand"])
    hand = [(tally([titled(cards[key].name)] * n), cards[key]) for key, n in copies.items()]
    width = max((len(name) for name, _ in hand), default=0)
    yield from (f"  {name:<{width}}  {summary(card)}" for name, card in hand)
    if (attack := view["attack"]) is not None:
        card = cards[attack["card"]]
        bonus = f"; with a bonus of {attack['bonus']}" if attack.get("bonus") else ""
        yield f"{player(attack['by'])} attacks with {titled(card.name)}: {summary(card)}{bonus}"
    elif view["phase"] == "lay" and view["result"] is None:
        yield "Action cards may be laid before the period starts"


def pending_effects(view: View, seat: int) -> list[str]:
    """What abilities have yet to do to this seat."""
    if view["result"] is not None:
        return []
    effects = list(shared_marks(view, seat))
    if "row_discards" in view and (cards := sum(chosen[seat] for chosen in view["row_discards"])):
        effects.append(f"loses {cards} from the row")
    if view["plays_again"] == seat:
        effects.append("plays again")
    return effects

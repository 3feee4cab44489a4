"""A view as lines for a terminal, with the viewer's gates at the bottom."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from matclash_env.core.game import View
from matclash_env.games.scraplords.config import Card, Config
from matclash_env.games.scraplords.render.view import UNKNOWN_TRAP
from matclash_env.games.scraplords.rules.board import COLUMN_NAMES, ROWS
from matclash_env.render.words import counted, player, tally

_WIDTH = 10
_TILE_COLUMNS = COLUMN_NAMES[1:-1]
_EFFECTS = {
    "attack_upgrade": "attack +{bonus}",
    "defense_upgrade": "defense +{bonus}",
    "condition": "target's defense -{bonus}",
    "stopping_trap": "trap that stops",
    "defeating_trap": "trap that defeats",
    "tele_portal": "target returns to hand",
    "bargaining_chip": "calls off an attack",
}
_PROMPTS = {
    "turn": "choose a tile to give an order, or a character to activate",
    "gate": "choose a gate for {placing}",
    "free_move": "the character on {selected} has free steps left: {free_steps}",
    "order": "give the character on {selected} an order",
    "trap": "choose a side of {selected} for the trap",
    "combine": "choose how many actions to spend",
    "arm": "add cards, then strike alone or as a team",
    "defend": "the defender may respond",
}


def describe(card: Card) -> str:
    if card.type != "character":
        return _EFFECTS[card.type].format(bonus=card.bonus)
    skills = [f"range {card.range}"] * (card.range > 1) + ["first strike"] * card.first_strike
    return ", ".join([f"{card.attack}/{card.defense}", f"value {card.value}", *skills])


def picture(view: View, config: Config) -> list[str]:
    cards, seat = {card.name: card for card in config.cards}, view["seat"]
    held: Counter[str] = Counter(view["hand"])
    return [
        *_player_lines(view, config, 1 - seat),
        *_grid(view, cards),
        *(f"  {tile}: {_contents(on, cards)}" for tile, on in view["board"].items() if on),
        *_player_lines(view, config, seat),
        "Hand:" if held else "Hand: nothing",
        *(f"  {tally([name] * copies)} ({describe(cards[name])})" for name, copies in held.items()),
        *_turn_lines(view, config),
    ]


def _player_lines(view: View, config: Config, seat: int) -> list[str]:
    shown = f" (seen: {tally(view['shown'][seat])})" if view["shown"][seat] else ""
    return [
        f"{player(seat)}{' (you)' if seat == view['seat'] else ''}: "
        f"{view['bounties'][seat]} of {config.rules.bounties_to_win} bounties, "
        f"{counted(view['hand_sizes'][seat], 'card')} in hand{shown}, {view['deck_sizes'][seat]} in the deck",
        f"  Back-Lot: {tally(view['back_lots'][seat])}",
    ]


def _grid(view: View, cards: Mapping[str, Card]) -> list[str]:
    lines = ["   " + "".join(column.center(_WIDTH) for column in _TILE_COLUMNS).rstrip()]
    for row in range(ROWS, 0, -1):
        cells = "".join(_cell(view, cards, f"{column}{row}").center(_WIDTH) for column in _TILE_COLUMNS)
        gates = {1: "your gates", ROWS: "their gates"}.get(row, "")
        lines.append(f" {row} {cells}{gates}".rstrip())
    return lines


def _cell(view: View, cards: Mapping[str, Card], tile: str) -> str:
    if tile not in view["board"]:
        return ""
    on = view["board"][tile]
    if on is None:
        return "."
    if on["card"] is None:
        return "down" if on["face_down"] else f"P{on['trap_seat']} trap"
    text = f"P{on['seat']} {cards[on['card']].attack}/{on['defense']}"
    return f"[{text}]" if tile == view["selected"] else text


def _contents(on: Mapping[str, Any], cards: Mapping[str, Card]) -> str:
    parts = []
    if on["card"]:
        stopped = ", stopped" if on["stopped"] else ""
        parts.append(f"{player(on['seat'])}'s {on['card']} ({describe(cards[on['card']])}){stopped}")
    if on["face_down"]:
        parts.append(f"{player(on['face_down_seat'])}'s {on['face_down']}, face down")
    if on["trap"]:
        parts.append(f"{player(on['trap_seat'])}'s trap" + f" ({on['trap']})" * (on["trap"] != UNKNOWN_TRAP))
    return "; ".join(parts)


def _turn_lines(view: View, config: Config) -> list[str]:
    turn = f"Turn {view['turn']} of {config.rules.turn_limit}"
    if view["phase"] == "over":
        return [turn]
    free_draw = " and a free draw" if view["free_draw"] and view["deck_sizes"][view["active"]] else ""
    lines = [
        f"{turn}: {player(view['active'])} has {counted(view['actions_left'], 'action')} left{free_draw}"
    ]
    if attack := view["attack"]:
        ally = f" with {attack['ally']}" if attack["ally"] else ""
        cancelled = ", but first strike cancels it" if attack["first_strike"] else ""
        total = f"{attack['total']} " if attack["actions"] else ""
        lines.append(
            f"{'Duel' if attack['duel'] else 'Attack'} from {view['selected']}{ally} on {attack['target']}: "
            f"{total}against defense {attack['defense']}{cancelled}"
        )
    if view["legal"]:
        lines.append(f"Now: {_PROMPTS[view['phase']].format(**view)}")
    return lines

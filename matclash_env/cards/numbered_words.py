"""The words for what a general network of 0.2.0 names by number, such as `effect 7 position=1`."""

import re
from collections.abc import Iterable

_POSITIONS = "neutral top bottom"
_WRESTLING = {
    "when": "play scoring stopped",
    "if": "ahead behind position few_cards",
    "effect": "draw discard opponent_discards opponent_shows score lose opponent_loses position "
    "play_again skip",
    "position": _POSITIONS,
}
_SCRAPLORDS = {
    "when": "always back_lot to_activate activation end_of_turn action attacking defending",
    "if": "on_own_gate in_enemy_half beside_friend beside_enemy duel ahead behind in_play on_your_side",
    "effect": "boost lend cap capture needs_in_play needs_on_your_side draw steps move swap return "
    "weaken call_off",
    "stat": "attack defense steps",
    "group": "friends other_friends adjacent_friends enemies adjacent_enemies",
}

ACTIONS_IN_WORDS = {
    **{f"charge {number}": f"charge {word}" for number, word in enumerate(("blue", "yellow", "green"))},
    **{f"choose {number}": f"choose {word}" for number, word in enumerate(_POSITIONS.split())},
    **{f"{verb} 0": verb for verb in ("ready", "let_score", "pass")},
}
"""The roles of SCUFFLE!'s actions."""


def feature_in_words(name: str, options: Iterable[str]) -> str:
    """`options` are the network's own, which tell its game. A name that is in words stays as it is."""
    numbered = _SCRAPLORDS if "bounties_to_win" in options else _WRESTLING

    def in_words(found: re.Match[str]) -> str:
        words = numbered.get(found[1], "").split()
        return f"{found[1]}{found[2]}{words[int(found[3])]}" if int(found[3]) < len(words) else found[0]

    is_of_an_ability = re.match(r"(when|if|effect) \d", name)
    return re.sub(r"(\w+)([ =])(\d\d?)\b", in_words, name) if is_of_an_ability else name

"""A seat's view as plain data, but for the lists of cards, which follow from the zones."""

from matclash_env.core.game import View
from matclash_env.core.state import Array, Record, seat_or_none
from matclash_env.games.mat_clash.rules.card_table import CardTable
from matclash_env.games.mat_clash.rules.state import NO_CARD, Ending, Phase
from matclash_env.wrestling.pending import shared_view


def public_view(s: Array, r: Record, table: CardTable) -> View:
    """`s` is the state as a plain array, which is much faster to read than a record."""
    attack, overtime, names = int(s["attack"]), s["overtime"].tolist(), table.names
    view: View = {
        "score": s["score"].tolist(),
        "draws_left": s["draws_left"].tolist(),
        "top": seat_or_none(int(s["top"])),
        "transitions": int(s["transitions"]),
        "passes": int(s["passes"]),
        "pin_banned": s["pin_banned"].astype(bool).tolist(),
        "first": int(s["first"]),
        "phase": Phase(int(s["phase"])).label,
        "attack": None if attack == NO_CARD else {"card": names[attack], "by": int(s["attacker"])},
    }
    if r.has_abilities:
        view |= _pending(s, r, table)
    if not r.freestyle:
        view["overtime"] = None if overtime[0] == NO_CARD else [names[card] for card in overtime]
    if r.dual:
        view["team_score"] = s["team_score"].tolist()
        view["bouts"] = [
            {"winner": winner, "how": Ending(how).label, "score": score}
            for winner, how, *score in s["results"][: s["bouts_done"]].tolist()
        ]
    return view


def _pending(s: Array, r: Record, table: CardTable) -> View:
    """What abilities have yet to do. A key is there only if the deck has a word for it."""
    view = shared_view(s, r, table.limits)
    if r.has_discards:
        view["to_discard"] = s["to_discard"].tolist()
    if r.has_extra_turns:
        view |= {key: s[key].astype(bool).tolist() for key in ("loses_turn", "plays_again")}
    if r.has_turns_at_once:
        view["takes_turn"] = s["takes_turn"].astype(bool).tolist()
    if r.has_bonuses and s["attack"] != NO_CARD:
        view["attack_points"] = int(s["attack_points"])
    return view

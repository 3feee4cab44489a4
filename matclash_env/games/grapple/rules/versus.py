"""The Versus: buy-ins, betting, withdrawing and the showdown.

A wager stays in the Sweat pool until it is lost, so one that is returned never moves.
"""

from matclash_env.core.state import NOBODY, Record, is_over, other
from matclash_env.games.grapple.rules.dealing import cards_of, deal, turn_cards
from matclash_env.games.grapple.rules.fighters import advantage, after_move, drain, for_seat, holder_of
from matclash_env.games.grapple.rules.grid import step
from matclash_env.games.grapple.rules.poker import hand_value
from matclash_env.games.grapple.rules.rounds import end_round
from matclash_env.games.grapple.rules.state import Phase, Pool, Stage, Street
from matclash_env.jit.compiling import rule


@rule
def start_versus(s: Record, r: Record, attacker: int) -> None:
    v = s.versus
    for seat in range(2):
        s.pools[seat, Pool.SWEAT] = max(s.pools[seat, Pool.SWEAT] - r.buy_in[s.skill[seat]], 1)
        for street in range(Street.RIVER):
            v.bets[seat, street] = 0
    v.attacker = v.bettor = attacker
    v.wager = v.to_match = 0
    v.withdrawn = v.winner = NOBODY
    v.held_pinned = holder_of(s, Stage.PINNED)
    deal(s, r)
    s.phase = Phase.WAGER


@rule
def wager_cap(s: Record) -> int:
    """The most that both can lose and stay conscious, but a Versus is always played for 1."""
    return int(max(min(s.pools[0, Pool.SWEAT], s.pools[1, Pool.SWEAT]) - 1, 1))


@rule
def bet(s: Record, seat: int, amount: int) -> None:
    """The opening wager, or a raise."""
    s.versus.to_match = s.versus.bets[seat, s.versus.street] = amount
    s.phase = Phase.ANSWER
    s.to_move = other(seat)


@rule
def match_or_hold(s: Record, r: Record) -> None:
    v = s.versus
    v.wager += v.to_match
    v.to_match = 0
    if v.street != Street.DEAL and v.bettor == v.attacker:
        v.bettor = other(v.attacker)
    else:
        turn_cards(v)
        v.bettor = v.attacker
    s.phase = Phase.BET
    s.to_move = v.bettor
    if v.street == Street.RIVER:
        _show_down(s, r)


@rule
def withdraw(s: Record, r: Record, seat: int, direction: int) -> None:
    s.versus.withdrawn = seat
    s.versus.to_match = 0
    s.loses_round[seat] = True
    step(s, seat, direction)
    drain(s, seat, Pool.SWEAT, s.versus.wager)
    end_round(s, r)


@rule
def _show_down(s: Record, r: Record) -> None:
    v = s.versus
    s.wrestling = True
    margin = hand_value(cards_of(v, 0)) - hand_value(cards_of(v, 1))
    if margin != 0:
        v.winner = 0 if margin > 0 else 1
        drain(s, other(v.winner), Pool.SWEAT, v.wager)
    if margin == 0 or is_over(s):
        end_round(s, r)
        return
    v.earned = for_seat(after_move(r, advantage(s, v.winner), r.tier_of_wager[v.wager]), v.winner)
    if r.hit_moves_progression:
        s.progression = v.earned
    s.phase = Phase.RESULT
    s.to_move = v.winner

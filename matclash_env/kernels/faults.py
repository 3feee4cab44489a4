"""Rules that leave a game in a state that no game can be in."""

from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, TRUNCATED, UNFINISHED, Array, Record, as_record
from matclash_env.errors import BrokenRule
from matclash_env.jit.compiling import rule


@rule
def is_sound(s: Record, t: Record) -> bool:
    if s.how == UNFINISHED:
        return bool(s.to_move >> 1 == 0)
    is_paid = s.winner == NOBODY or 0 < s["_payoff"] <= t.max_payoff
    return bool(NOBODY <= s.winner <= 1 and TRUNCATED <= s.how < t.endings and is_paid)


def broken_rule(game: Game, state: Array) -> BrokenRule:
    s = as_record(state, game.core.state)
    code = (game.core.apply if s.steps else game.core.reset).__code__
    if s.how == UNFINISHED:
        fault = f"set to_move to {s.to_move}, but the seats are 0 and 1"
    elif not NOBODY <= s.winner <= 1:
        fault = f"finished with winner {s.winner}, but a winner is 0, 1 or NOBODY"
    elif TRUNCATED <= s.how < len(game.endings):
        fault = (
            f"finished with a payoff of {s['_payoff']:g}, but a win is worth more than 0, "
            f"and at most the game's max_payoff of {game.max_payoff:g}"
        )
    else:
        fault = f"finished with ending {s.how}, but the game's endings are 0 to {len(game.endings) - 1}"
    where = f"{code.co_filename}, line {code.co_firstlineno}"
    return in_game(BrokenRule(f"the rule '{code.co_name}' {fault}\n{where}"), game, state)


def in_game(error: BrokenRule, game: Game, state: Array) -> BrokenRule:
    """The error, with the deal and the move at which it came."""
    s, (fault, newline, where) = as_record(state, game.core.state), str(error).partition("\n")
    located = BrokenRule(f"{game.name}: {fault} (seed {s.seed}, after {s.steps} moves){newline}{where}")
    located.seed = int(s.seed)
    return located

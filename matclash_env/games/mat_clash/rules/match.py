"""A match wraps its bouts: one in a quick scrap, five or six in a dual."""

from matclash_env.cards.firings import clear_firings
from matclash_env.core.chance import start_stream
from matclash_env.core.state import Record, finish
from matclash_env.games.mat_clash.rules.bout import act
from matclash_env.games.mat_clash.rules.dealing import clear_mat, deal
from matclash_env.games.mat_clash.rules.state import DUAL_BOUTS, TEAM_POINTS, Ending, Phase
from matclash_env.jit.compiling import rule


@rule
def reset(s: Record, r: Record) -> None:
    # A stream for each bout: a seed gives the same later deals however the earlier bouts went.
    start_stream(s, s.bouts_done)
    if r.dual and s.bouts_done == 0:
        for place in range(s.results.size):  # A restart clears only the start of the state.
            s.results[place // 4, place % 4] = 0
    clear_mat(s, r)
    deal(s, r)
    s.to_move = s.first


@rule
def apply(s: Record, r: Record, action: int) -> None:
    if r.has_abilities:
        clear_firings(s.fired)
    s.to_move = act(s, r, s.to_move & 1, action)
    if s.phase != Phase.OVER:
        return
    if not r.dual:
        finish(s, s.bout_winner, s.bout_how)
        return
    record_bout(s, s.bout_winner, s.bout_how, s.score[0], s.score[1])
    if is_decided(s):
        finish(s, 0 if s.team_score[0] > s.team_score[1] else 1, Ending.DECISION)
    else:
        reset(s, r)


@rule
def record_bout(s: Record, winner: int, how: int, score_0: int, score_1: int) -> None:
    s.team_score[winner] += TEAM_POINTS[how]
    result = s.results[s.bouts_done]
    result[0], result[1], result[2], result[3] = winner, how, score_0, score_1
    s.bouts_done += 1


@rule
def is_decided(s: Record) -> bool:
    return bool(s.bouts_done >= DUAL_BOUTS and s.team_score[0] != s.team_score[1])


@rule
def lead(s: Record, r: Record) -> float:
    if r.dual:
        return float((s.team_score[0] - s.team_score[1]) / (2 * TEAM_POINTS[Ending.FALL]))
    return float((s.score[0] - s.score[1]) / r.tech_fall_margin)

"""Finding puzzles in a bot's games against itself. Each sieve is dearer than the last, and passes fewer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot, normalised
from matclash_agents.bots.levels import LEVELS
from matclash_agents.bots.loading import load_for, load_teacher
from matclash_agents.bots.playouts import Analyst, Horizon, Position, play_out_each
from matclash_agents.evaluation.matches import Step, play_games
from matclash_app.puzzles import proof
from matclash_app.puzzles.puzzle import Puzzle, grade_of
from matclash_app.reasons.finding import find_reason
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.replay import Replay

_GAMES_AT_ONCE, _POSITIONS_AT_ONCE = 100, 128
_LONGEST_GAME = 1000
_MOST_MOVES = 16
_LEAST_SURENESS, _LEAST_LURE = 0.9, 0.5
_LEAST_CHANCE, _MOST_VALUE = 0.3, 0.9
# Redeals and horizon: twice for the likeliest three moves, and then for all.
_QUICK_SIEVES, _LAST_SIEVE = ((6, 4), (24, 16)), (64, 40)
_SHARE_OF_A_GRADE, _SHARE_OF_A_PAIR = 0.3, 0.16


class _Candidate(NamedTuple):
    game: int
    position: int
    state: BatchState
    legal: list[str]
    answer: str
    tempting: str
    runner_up: str

    @property
    def pair(self) -> tuple[str, str]:
        """The first words of the two moves, since `defend_blue` and `defend_green` teach the same."""
        return self.answer.partition("_")[0], self.tempting.partition("_")[0]


def mine(
    game: Game, count: int, games: int, seed: int, on_progress: Callable[[int, int], None]
) -> list[Puzzle]:
    """Up to `count` puzzles, easiest first, from up to `games` games. It reports both numbers so far."""
    miner = _Miner(game, np.random.default_rng(seed))
    for first in range(0, games, _GAMES_AT_ONCE):
        # For variety, no grade and no pair of moves may crowd the others out, until the games run short.
        miner.room, last = count if first < games / 2 else np.inf, min(first + _GAMES_AT_ONCE, games)
        for candidate, replay in miner.candidates(range(first, last)):
            miner.try_out(candidate, replay)
            on_progress(len(miner.puzzles), last)
            if len(miner.puzzles) == count:
                break
        on_progress(len(miner.puzzles), last)
        if len(miner.puzzles) == count:
            break
    return sorted(miner.puzzles.values(), key=lambda puzzle: puzzle.grade)


class _Miner:
    def __init__(self, game: Game, rng: np.random.Generator) -> None:
        self._teacher, self._levels = load_teacher(game, 0), proof.load_levels(game)
        self._analyst, self._env, self._rng = Analyst(self._teacher), GameEnv(game), rng
        self._grades, self._pairs, self._seen = Counter[int](), Counter[tuple[str, str]](), set[bytes]()
        self.room = np.inf
        self.puzzles: dict[int, Puzzle] = {}
        """By game: each gives one at most."""

    def candidates(self, games: range) -> Iterator[tuple[_Candidate, Replay]]:
        teacher, rng = self._teacher, self._rng
        seeds, watcher = (
            rng.integers(2**32, size=len(games)),
            _Watcher(teacher, self._levels[0], games[0], rng),
        )
        play_games(teacher.game, [teacher], seeds, rng, longest=_LONGEST_GAME, on_step=watcher.see)
        candidates = list(filter(self._is_wanted, watcher.candidates))
        for sieve in _QUICK_SIEVES:
            candidates = _sift(teacher, candidates, *sieve, rng)
        for each in (candidates[index] for index in rng.permutation(len(candidates))):
            if self._is_wanted(each):
                moves = watcher.moves[each.game][: each.position]
                yield each, Replay(teacher.game, int(seeds[each.game - games[0]]), moves)

    def _is_wanted(self, candidate: _Candidate) -> bool:
        is_scarce = self._pairs[candidate.pair] < _SHARE_OF_A_PAIR * self.room
        return is_scarce and candidate.game not in self.puzzles

    def try_out(self, candidate: _Candidate, replay: Replay) -> None:
        env, answer, tempting = self._env, candidate.answer, candidate.tempting
        env.reset(replay.seed)
        for move in replay.moves:
            env.step(env.action_names.index(move))
        if (observation := env.observe(env.agent_selection)["observation"].tobytes()) in self._seen:
            return
        self._seen.add(observation)
        solved_by = (*proof.solvers(self._levels[:-1], env, [answer]), LEVELS[-1])
        if (
            self._grades[grade_of(solved_by)] >= _SHARE_OF_A_GRADE * self.room
            or not _sift(self._teacher, [candidate], *_LAST_SIEVE, self._rng, is_last=True)
            or not proof.solvers(self._levels[-1:], env, [answer])
            or not (told := find_reason(self._analyst, env, answer, tempting, self._rng))
        ):
            return
        playouts = self._analyst.play_out(env, candidate.legal, proof.REDEALS, self._rng)
        if proof.is_proven(playouts, answer, tempting):
            solution = proof.solution_of(env, playouts, [answer], tempting, solved_by, told)
            self.puzzles[candidate.game] = Puzzle(replay, solution)
            self._grades[grade_of(solved_by)] += 1
            self._pairs[candidate.pair] += 1


class _Watcher:
    """Notes each game's moves, and where the teacher is sure but a beginner or the rules of thumb differ."""

    def __init__(self, teacher: Bot, beginner: Bot, first_game: int, rng: np.random.Generator) -> None:
        self._teacher, self._first_game, self._rng = teacher, first_game, rng
        self._lured = beginner, load_for(teacher.game, "heuristic", 0)
        self.moves: dict[int, list[str]] = defaultdict(list)
        self.candidates: list[_Candidate] = []

    def see(self, step: Step) -> None:
        names, masks, games = (
            self._teacher.game.action_names,
            step.out.action_mask,
            self._first_game + step.games,
        )
        for row, taught, lures in self._doubts(step):
            answer, game = int(taught.argmax()), int(games[row])
            taught[answer] = lures[answer] = -1
            if lures.max() > _LEAST_LURE:
                legal = [names[action] for action in np.flatnonzero(masks[row])]
                runner_up = np.where(masks[row], taught, -1).argmax()
                moves = (names[action] for action in (answer, lures.argmax(), runner_up))
                state = step.batch.get_state([row])
                self.candidates.append(_Candidate(game, len(self.moves[game]), state, legal, *moves))
        for game, action in zip(games[step.live].tolist(), step.actions[step.live].tolist(), strict=True):
            self.moves[game].append(names[action])

    def _doubts(self, step: Step) -> Iterator[tuple[int, Array, Array]]:
        """Each undecided row where the teacher is sure, its policy, and the pull of each move on others."""
        out, choices = step.out, np.count_nonzero(step.out.action_mask, axis=1)
        if not len(rows := np.flatnonzero(step.live & (choices > 1) & (choices <= _MOST_MOVES))):
            return
        weights, values = self._teacher.weights_and_values(out.observation[rows], out.action_mask[rows])
        taught = normalised(weights)
        is_kept = (taught.max(axis=1) >= _LEAST_SURENESS) & (values is None or abs(values) <= _MOST_VALUE)
        if len(rows := rows[is_kept]):
            lures = [normalised(bot.weigh(step.batch, out, rows, rows, self._rng)) for bot in self._lured]
            yield from zip(rows, taught[is_kept], np.maximum(*lures), strict=True)


def _sift(
    teacher: Bot,
    candidates: list[_Candidate],
    redeals: int,
    horizon: int,
    rng: np.random.Generator,
    is_last: bool = False,
) -> list[_Candidate]:
    """Those that short playouts bear out, on plain redeals. Only the proof pays for beliefs."""
    passed, batch = [], Batch(teacher.game, 1)
    for start in range(0, len(candidates), _POSITIONS_AT_ONCE):
        some = candidates[start : start + _POSITIONS_AT_ONCE]
        moves = [
            c.legal if is_last else list(dict.fromkeys((c.answer, c.tempting, c.runner_up))) for c in some
        ]
        seeds = rng.integers(2**32, size=redeals)
        positions = [
            Position(each.state, its_moves, seeds) for each, its_moves in zip(some, moves, strict=True)
        ]
        results = play_out_each(teacher, batch, positions, rng, Horizon(horizon))
        passed += [
            each
            for each, playouts in zip(some, results, strict=True)
            if playouts.chances[each.answer] >= _LEAST_CHANCE
            and proof.is_proven(playouts, each.answer, each.tempting, errors=2 if is_last else 0)
        ]
    return passed

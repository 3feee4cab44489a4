"""Finding puzzles in a bot's games against itself."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.bot import Bot, normalised
from matclash_agents.bots.levels import LEVELS
from matclash_agents.bots.loading import load_for, load_teacher
from matclash_agents.evaluation.matches import Step, play_games
from matclash_app.puzzles import proof
from matclash_app.puzzles.playouts import play_out
from matclash_app.puzzles.puzzle import Puzzle, grade_of
from matclash_env.aec import GameEnv
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.replay import Replay

_GAMES_AT_ONCE = 50
_LONGEST_GAME = 1000
_TRIES_A_GAME = 4
_MOST_MOVES = 16
_LEAST_LURE = 0.5
_LEAST_CHANCE = 0.3
_FIRST_REDEALS, _SECOND_REDEALS, _HORIZON = 24, 64, 30
_SHARE_OF_A_GRADE, _SHARE_OF_A_PAIR = 0.34, 0.1


class _Candidate(NamedTuple):
    position: int
    state: BatchState
    legal: list[str]
    answer: str
    tempting: str
    grade: int
    """If the last level solves it."""


def mine(
    game: Game, count: int, games: int, seed: int, on_progress: Callable[[int, int], None]
) -> list[Puzzle]:
    """Up to `count` puzzles, easiest first, from up to `games` games. It reports both numbers so far."""
    rng, teacher, levels = np.random.default_rng(seed), load_teacher(game, 0), proof.load_levels(game)
    puzzles: list[Puzzle] = []
    grades, pairs, seen = Counter[int](), Counter[tuple[str, str]](), set[bytes]()
    env = GameEnv(game)
    for played, (replay, candidates) in enumerate(_self_play(teacher, levels, games, rng), 1):
        # For variety, no grade and no pair of moves may crowd the others out, until the games run short.
        room = count if played <= games / 2 else np.inf
        wanted = [
            each
            for each in candidates
            if grades[each.grade] < _SHARE_OF_A_GRADE * room
            and pairs[each.answer, each.tempting] < _SHARE_OF_A_PAIR * room
        ]
        rng.shuffle(wanted)  # type: ignore[arg-type]
        for candidate in sorted(wanted, key=lambda each: grades[each.grade])[:_TRIES_A_GAME]:
            env.set_state(candidate.state)
            if (key := env.observe(env.agent_selection)["observation"].tobytes()) in seen:
                continue
            seen.add(key)
            if _looks_clear(teacher, candidate, rng) and (
                puzzle := _prove(teacher, levels, env, replay, candidate, rng)
            ):
                puzzles.append(puzzle)
                grades[puzzle.grade] += 1
                pairs[candidate.answer, candidate.tempting] += 1
                break
        on_progress(len(puzzles), played)
        if len(puzzles) == count:
            break
    return sorted(puzzles, key=lambda puzzle: puzzle.grade)


def _self_play(
    teacher: Bot, levels: list[Bot], games: int, rng: np.random.Generator
) -> Iterator[tuple[Replay, list[_Candidate]]]:
    for start in range(0, games, _GAMES_AT_ONCE):
        seeds = rng.integers(2**32, size=min(_GAMES_AT_ONCE, games - start))
        watcher = _Watcher(teacher, levels, len(seeds), rng)
        play_games(teacher.game, [teacher], seeds, rng, longest=_LONGEST_GAME, on_step=watcher.see)
        for seed, moves, candidates in zip(seeds.tolist(), watcher.moves, watcher.candidates, strict=True):
            yield Replay(teacher.game, seed, moves), candidates


class _Watcher:
    """Notes each game's moves, and where a beginner or the rules of thumb would part from the teacher."""

    def __init__(self, teacher: Bot, levels: list[Bot], games: int, rng: np.random.Generator) -> None:
        self._names, self._rng = teacher.game.action_names, rng
        self._bots = [teacher, load_for(teacher.game, "heuristic", 0), *levels[:-1]]
        self.moves: list[list[str]] = [[] for _ in range(games)]
        self.candidates: list[list[_Candidate]] = [[] for _ in range(games)]

    def see(self, step: Step) -> None:
        choices = np.count_nonzero(step.out.action_mask, axis=1)
        if len(rows := np.flatnonzero(step.live & (choices > 1) & (choices <= _MOST_MOVES))):
            policies = [bot.weigh(step.batch, step.out, rows, rows, self._rng) for bot in self._bots]
            for row, *each in zip(rows, *map(normalised, policies), strict=True):
                self._consider(step, row, *each)
        for game, action in zip(step.games[step.live], step.actions[step.live], strict=True):
            self.moves[game].append(self._names[action])

    def _consider(self, step: Step, row: int, taught: Array, by_rule: Array, *by_level: Array) -> None:
        answer, lures = int(taught.argmax()), np.maximum(by_rule, by_level[0])
        lures[answer] = 0
        if lures.max() > _LEAST_LURE:
            game, names = step.games[row], self._names
            legal = [names[action] for action in np.flatnonzero(step.out.action_mask[row])]
            grade = grade_of(
                tuple(level for level, p in zip(LEVELS, by_level, strict=False) if p[answer] > 0.5)
            )
            state, moves = step.batch.get_state([row]), (names[answer], names[int(lures.argmax())])
            self.candidates[game].append(_Candidate(len(self.moves[game]), state, legal, *moves, grade))


def _looks_clear(teacher: Bot, candidate: _Candidate, rng: np.random.Generator) -> bool:
    """Short playouts of the two moves and then of all, so that few proofs are wasted."""
    _, state, legal, answer, tempting, _ = candidate
    return all(
        proof.is_proven(playouts, answer, tempting, errors) and playouts.chances[answer] >= _LEAST_CHANCE
        for moves, redeals, errors in (([answer, tempting], _FIRST_REDEALS, 0), (legal, _SECOND_REDEALS, 1.5))
        for playouts in [play_out(teacher, state, moves, redeals, rng, _HORIZON)]
    )


def _prove(
    teacher: Bot,
    levels: list[Bot],
    env: GameEnv,
    game: Replay,
    candidate: _Candidate,
    rng: np.random.Generator,
) -> Puzzle | None:
    position, state, legal, answer, tempting, _ = candidate
    # A redeal ignores what the opponent's play has told. The last level reads it, so it has to agree.
    if LEVELS[-1] not in (solved_by := proof.solvers(levels, env, [answer])):
        return None
    playouts = play_out(teacher, state, legal, proof.REDEALS, rng)
    if not proof.is_proven(playouts, answer, tempting):
        return None
    solution = proof.solution_of(env, playouts, [answer], tempting, solved_by)
    return Puzzle(Replay(game.game, game.seed, game.moves[:position]), solution)

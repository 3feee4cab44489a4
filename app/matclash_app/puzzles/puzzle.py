"""A puzzle, and its form as plain data."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, model_validator

from matclash_agents.bots.levels import LEVELS
from matclash_app.reasons.reason import Example, Moves, Reason, Share, check_fits, theme_of
from matclash_app.session.session import Session
from matclash_env.core.game import Game
from matclash_env.errors import InputError, quoted
from matclash_env.files.schema import FORMAT, Seat, Section, Seed, whole, without_format
from matclash_env.replay import Replay, parse_replay


class Solution(Section):
    seat: Seat
    answers: Moves
    """The best move, and then any that is not clearly worse."""
    tempting: str
    chances: dict[str, Share]
    """To win, after each legal move."""
    redeals: Annotated[int, whole(1, 10**6)]
    solved_by: tuple[Annotated[int, whole(LEVELS[0], LEVELS[-1])], ...]
    reason: Reason | None = None
    """None in a puzzle that was stored before there were reasons."""
    example: Example


class _Entry(Solution):
    seed: Seed
    setup: Any = None
    moves: Annotated[list[str], Field(fail_fast=True)]

    @model_validator(mode="before")
    @classmethod
    def _without_outcomes(cls, data: Any) -> Any:
        """A puzzle without a reason has a `risk` and its example's `points`, which are not shown."""
        if not isinstance(data, dict) or not isinstance(example := data.get("example"), dict):
            return data
        example = {key: value for key, value in example.items() if key != "points"}
        return {key: value for key, value in data.items() if key != "risk"} | {"example": example}


class _Document(Section):
    game: str
    config: Any = None
    puzzles: Annotated[list[_Entry], Field(min_length=1, fail_fast=True)]


@dataclass(frozen=True)
class Puzzle:
    replay: Replay
    """The game up to the position. Its seed gives the hidden cards away."""
    solution: Solution

    @property
    def id(self) -> str:
        position = self.replay.game.versioned_name(), self.replay.seed, self.replay.setup, self.replay.moves
        return hashlib.sha256(json.dumps(position, sort_keys=True).encode()).hexdigest()[:12]

    @property
    def seat(self) -> int:
        return self.solution.seat

    @property
    def answers(self) -> tuple[str, ...]:
        return self.solution.answers

    @property
    def tempting(self) -> str:
        return self.solution.tempting

    @property
    def chances(self) -> dict[str, float]:
        return self.solution.chances

    @property
    def solved_by(self) -> tuple[int, ...]:
        return self.solution.solved_by

    @property
    def grade(self) -> int:
        return grade_of(self.solved_by)

    @property
    def theme(self) -> str | None:
        reason = self.solution.reason
        return theme_of(reason, self.replay.game) if reason else None

    def session(self) -> Session:
        """The position, with a person in each seat."""
        session = Session.from_replay(self.replay, [None, None])
        if session.to_move != self.seat or set(session.legal) != set(self.chances):
            raise InputError(f"{self.replay.source}: its moves lead to another position than it describes")
        return session

    def to_data(self) -> dict[str, Any]:
        return document_of([self])

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Puzzle":
        return puzzles_in(data, "puzzle")[0]


def grade_of(solved_by: tuple[int, ...]) -> int:
    """The lowest level from which on all solve it, or the highest if even that one fails."""
    return max((level + 1 for level in LEVELS[:-1] if level not in solved_by), default=LEVELS[0])


def document_of(puzzles: list[Puzzle]) -> dict[str, Any]:
    """Of puzzles that share a game and a config."""
    game = puzzles[0].replay.game
    entries = [
        _Entry(seed=p.replay.seed, setup=p.replay.setup, moves=p.replay.moves, **dict(p.solution))
        for p in puzzles
    ]
    return {
        "format": FORMAT,
        "game": game.versioned_name(),
        "config": None if game.identity == type(game)().identity else game.full_config(),
        "puzzles": [entry.model_dump(mode="json", exclude_defaults=True) for entry in entries],
    }


def puzzles_in(data: Mapping[str, Any], source: str) -> list[Puzzle]:
    document = _Document.read(without_format(data, source), source)
    # Read as a replay's, so that it can name no other file.
    header = {"game": document.game, "config": document.config, "moves": []}
    game = parse_replay(json.dumps(header).encode(), source).game
    return [
        _puzzle(game, entry, f"{source}: puzzle {number}") for number, entry in enumerate(document.puzzles, 1)
    ]


def _puzzle(game: Game, entry: _Entry, source: str) -> Puzzle:
    if missing := {*entry.answers, entry.tempting} - set(entry.chances):
        raise InputError(f"{source}: chances: {quoted(min(missing))} is missing")
    if unknown := {*entry.example.best, *entry.example.tempting} - set(game.action_names):
        raise InputError(f"{source}: example: {quoted(min(unknown))} is no move")
    if entry.reason:
        check_fits(entry.reason, game, f"{source}: reason")
    solution = Solution(**{name: getattr(entry, name) for name in Solution.model_fields})
    return Puzzle(Replay(game, entry.seed, entry.moves, entry.setup, source=source), solution)

"""Replays: a game, a config, a deal and its moves. With `expect`, a replay is also a test."""

import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from matclash_env.aec import AGENTS, GameEnv
from matclash_env.core.game import Game, View
from matclash_env.core.state import is_over
from matclash_env.errors import IllegalAction, InputError, printable, quoted
from matclash_env.files.names import Names, spelling
from matclash_env.files.reading import parse_mapping, read_bytes
from matclash_env.files.schema import (
    Listed,
    Section,
    Seed,
    read_flag,
    read_real,
    read_seat,
    refuse_misplaced,
    whole,
    without_format,
)
from matclash_env.files.writing import to_yaml, write_new
from matclash_env.registry import game_type
from matclash_env.render.words import status
from matclash_env.unknown_cards import fill_in

MAX_NOTE = 2_000
_BOTH_SEATS = (0, 1)
_LONGEST_SHOWN = 1_000
_UNORDERED_KEYS = ("hand", "legal")


class _ReplayFile(Section):
    game: Annotated[str, AfterValidator(lambda name: game_type(name).versioned_name())]
    config: Any = None
    seed: Seed | None = None
    setup: Any = None
    moves: Listed[Any]
    moment: Annotated[int, whole(0, 10**9)] | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE)] | None = None
    expect: dict[str, Any] | None = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_misplaced_keys(cls, data: Any) -> Any:
        refuse_misplaced(data, {"config": ("deck", "rules", "cards"), "setup": ("first", "hands")})
        return data


@dataclass(frozen=True)
class Replay:
    game: Game
    seed: int
    moves: list[str]
    setup: Any = None
    expect: Mapping[str, Any] = field(default_factory=dict)
    source: str = "replay"
    moment: int | None = None
    """Where to open it: after so many moves."""
    note: str = ""
    """What there is to see in it."""


@dataclass(frozen=True)
class Playback:
    """A replay that has been run."""

    opening: str
    commentary: list[str]
    """One line a move."""
    view: View
    """Player 0's last."""
    failures: list[str]
    """Where the view differs from `expect`."""


def read_replay(path: str | os.PathLike[str]) -> Replay:
    return parse_replay(read_bytes(path), str(path))


def parse_replay(data: bytes, source: str = "replay") -> Replay:
    """`source` opens the message of an error."""
    source = printable(source)
    typed = _ReplayFile.read(without_format(parse_mapping(data, source, has_scores=True), source), source)
    kind = game_type(typed.game)
    config = typed.config
    if isinstance(config, str):
        # A replay is passed around, so it may name a shipped config but no other file.
        shipped = kind.shipped_configs()
        try:
            config = shipped[Names("shipped config", shipped).match(config)]
        except InputError as error:
            raise InputError(f"{source}: config: {error}") from None
    elif isinstance(config, dict):
        config = without_format(config, f"{source}: config")
    elif config is not None:
        raise InputError(
            f"{source}: config: expected 'key: value' pairs or a name, but found {quoted(config)}"
        )
    game = kind(config, source=f"{source}: config")
    if (typed.moment or 0) > len(typed.moves):
        raise InputError(f"{source}: moment: {typed.moment} is past the last move, {len(typed.moves)}")
    expect, note = typed.expect or {}, typed.note or ""
    return Replay(game, typed.seed or 0, typed.moves, typed.setup, expect, source, typed.moment, note)


def write_replay(path: str | os.PathLike[str], replay: Replay, *, force: bool = False) -> None:
    write_new(path, replay_to_yaml(replay).encode(), force=force)


def replay_to_yaml(replay: Replay) -> str:
    document = {
        "game": replay.game.versioned_name(),
        "config": replay.game.full_config(),
        "seed": replay.seed,
        **({"setup": replay.setup} if replay.setup else {}),
        "moves": replay.moves,
        **({} if replay.moment is None else {"moment": replay.moment}),
        **({"note": textwrap.shorten(replay.note, MAX_NOTE, placeholder="...")} if replay.note else {}),
        **({"expect": dict(replay.expect)} if replay.expect else {}),
    }
    return to_yaml(document, compact=True)


def play_back(replay: Replay) -> Playback:
    """Run the moves, narrating them with every card shown, and check `expect`."""
    replay = fill_in(replay)
    game, env = replay.game, GameEnv(replay.game)
    try:
        env.reset(seed=replay.seed, options={"setup": replay.setup})
        opening = game.introduce(env.get_state().record(0), _BOTH_SEATS)
        commentary = [_play_move(env, number, move) for number, move in enumerate(replay.moves, 1)]
        view = env.view(AGENTS[0])
        return Playback(opening, commentary, view, list(_differences(game, "expect", replay.expect, view)))
    except InputError as error:
        raise type(error)(f"{replay.source}: {error}") from None


def _play_move(env: GameEnv, number: int, typed: object) -> str:
    game, before = env.game, env.get_state().record(0)
    if is_over(before):
        ending = status(env.view(AGENTS[0]))
        raise IllegalAction(f"move {number} ({quoted(typed)}) comes after the end of the game ({ending})")
    agent, name = env.agent_selection, game.typed_actions.find(typed)
    if name is None or not env.observe(agent)["action_mask"][game.action_names.index(name)]:
        hint = game.typed_actions.hint(typed, with_choices=False)
        problem = f"is not legal for {agent}" if name else f"is no action{hint}"
        legal = ", ".join(env.view(agent)["legal"])
        raise IllegalAction(f"move {number} ({quoted(typed)}) {problem}; legal: {legal}")
    env.step(game.action_names.index(name))
    return game.narrate(before, game.slots[name], env.get_state().record(0), _BOTH_SEATS)


def _differences(game: Game, key: str, expected: Any, found: Any) -> Iterator[str]:
    """A mapping is checked on the keys that it names; everything else in full."""
    if isinstance(expected, Mapping) and isinstance(found, Mapping):
        try:
            named = Names("key", found).match_keys(expected)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
        for name, part in named.items():
            yield from _differences(game, f"{key}.{name}", part, found[name])
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        if key.rpartition(".")[2] in _UNORDERED_KEYS:
            names = Names("name", dict.fromkeys(map(str, found)), game.aliases)
            same = Counter(names.find(name) for name in expected) == Counter(map(str, found))
            differences = [] if same else [_difference(key, expected, found)]
        else:
            pairs = enumerate(zip(expected, found, strict=True))
            differences = [line for i, (e, f) in pairs for line in _differences(game, f"{key}[{i}]", e, f)]
        yield from differences
    elif not _same_value(game, expected, found):
        yield _difference(key, expected, found)


def _same_value(game: Game, expected: object, found: object) -> bool:
    """Typed scalars are text, so the view's own type says how to read them."""
    if expected is None or found is None:
        return found in (None, []) and (expected is None or spelling(expected) == "none")
    try:
        if isinstance(found, bool):
            return read_flag(expected) == found
        if isinstance(found, int) and spelling(expected).startswith("player"):
            return read_seat(expected) == found
        if isinstance(found, int | float):
            return read_real(expected, -1e18, 1e18) == found
    except InputError:
        return False
    both_text = isinstance(expected, str) and isinstance(found, str)
    return both_text and Names("name", [str(found)], game.aliases).find(expected) is not None


def _difference(key: str, expected: object, found: object) -> str:
    return printable(f"{key}: expected {_plain(expected)[:_LONGEST_SHOWN]}, but found {_plain(found)}")


def _plain(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_plain, value))}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {_plain(part)}' for key, part in value.items())}}}"
    return "null" if value is None else str(value)

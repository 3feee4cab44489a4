"""A game's rules with their chance read from a script.

All chance comes from `next_below` and the piles. So the rules are copied with those few replaced, and the
copy is compiled by itself: the env and the batch pay nothing for it. In the copy, a state's generator holds
the address of a tape, which has the answers to the first draws and takes a note of the next.
"""

import functools
from collections.abc import Sequence
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np
from numba.core import cgutils, types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from matclash_env.core import pile as piles
from matclash_env.core.chance import mix, next_below, start_stream
from matclash_env.core.game import Core, Game
from matclash_env.core.state import Array, Record
from matclash_env.errors import BrokenRule
from matclash_env.jit.compiling import compile_kernel, is_rule, rare_rule, rule
from matclash_env.jit.intrinsics import record_at
from matclash_env.kernels.drivers import kernels_of
from matclash_env.kernels.faults import broken_rule
from matclash_env.kernels.packing import type_of_tables

DEAL = -1
"""As an action: deal a new game."""
_KINDS = 256
# The tape's places. The copies of each kind follow them, and then the answers.
_ANSWERS_LEFT, _NEXT_ANSWER, _STREAM, _TRAIL, _OPTIONS, _IS_OF_CARDS, _COPIES = range(7)
_FIRST_ANSWER = _COPIES + _KINDS
# Above the address, so that a generator of the game's own is not taken for one.
_TAG, _ADDRESS_BITS = np.uint64(0xA7), np.uint64(56)
_OTHER_GENERATOR = "its chance cannot be listed: take all of it from below(s.rng, n) or a pile, in a @rule"


class Draw(NamedTuple):
    """A number below `options`; or with `copies`, a kind of card from a pile."""

    options: int
    copies: list[int] | None


class Run(NamedTuple):
    """A move, played to its end. The draws past the script got answers that are the same in every run."""

    state: Array
    trail: tuple[int, int]
    """The answers that were left over, and a digest of the draws past the script."""
    draw: Draw | None
    """The first of those draws."""


def _tape_at(_typing: Any, address: Any) -> Any:
    tape_type = types.Array(types.int64, 1, "C")

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        tape = context.make_array(tape_type)(context, builder)
        data = builder.inttoptr(arguments[0], tape.data.type)
        populate_array(tape, data, [cgutils.intp_t(2**40)], [cgutils.intp_t(8)], 8, meminfo=None)
        return tape._getvalue()

    return tape_type(types.uint64), generate


tape_at: Any = intrinsic(_tape_at)


@rule
def _address(stream: np.uint64) -> Any:
    if stream >> _ADDRESS_BITS != _TAG:
        raise BrokenRule(_OTHER_GENERATOR)
    return stream ^ (_TAG << _ADDRESS_BITS)


@rule
def _answer(tape: Array) -> int:
    tape[_ANSWERS_LEFT] -= 1
    tape[_NEXT_ANSWER] += 1
    return int(tape[_FIRST_ANSWER + tape[_NEXT_ANSWER] - 1])


@rule
def _past_the_script(tape: Array, limit: int) -> int:
    stream, drawn = next_below(np.uint64(tape[_STREAM]), limit)
    tape[_STREAM], tape[_TRAIL] = stream, mix(np.uint64(tape[_TRAIL]) + np.uint64(limit))
    if not tape[_OPTIONS]:
        tape[_OPTIONS] = limit
    return drawn


@rare_rule
def _next_below(stream: np.uint64, limit: int) -> tuple[np.uint64, int]:
    tape = tape_at(_address(stream))
    if limit <= 1:
        return stream, 0
    if tape[_ANSWERS_LEFT] and tape[_FIRST_ANSWER + tape[_NEXT_ANSWER]] < limit:
        return stream, _answer(tape)
    return stream, _past_the_script(tape, np.int64(limit))  # type: ignore[arg-type]


@rare_rule
def _next_card(pile: Record, stream: np.uint64, left: int) -> tuple[np.uint64, int]:
    """The pile is kept sorted, so that two ways to the same cards give the same state."""
    tape, cards = tape_at(_address(stream)), pile.cards
    for end in range(1, left):
        place = end
        while place and cards[place - 1] > cards[place]:
            cards[place - 1], cards[place] = cards[place], cards[place - 1]
            place -= 1
    found = 0 if cards[0] == cards[left - 1] else -1
    if found < 0 and tape[_ANSWERS_LEFT]:
        for place in range(left):
            if cards[place] == tape[_FIRST_ANSWER + tape[_NEXT_ANSWER]]:
                found = place
        if found >= 0:
            _answer(tape)
    if found < 0:
        if not tape[_OPTIONS]:
            tape[_IS_OF_CARDS] = True
            for place in range(left):
                tape[_COPIES + cards[place]] += 1
        found = _past_the_script(tape, np.int64(left))  # type: ignore[arg-type]
    card = cards[found]
    for place in range(found + 1, left):
        cards[place - 1] = cards[place]
    cards[left - 1] = 0
    return stream, card


@rule
def _draw(pile: Record, rng: Array) -> int:
    if pile.count <= 0 or pile.stacked > 0:
        return piles.draw(pile, rng)
    pile.count -= 1
    return int(np.int64(_next_card(pile, rng[0], pile.count + 1)[1]))


@rule
def _start_stream(s: Record, stream: int) -> None:
    pass


class _Copies(dict[Any, Any]):
    """For each rule, its copy that reads the tape."""

    def __missing__(self, function: FunctionType) -> FunctionType:
        scope, cells = dict(function.__globals__), tuple(CellType() for _ in function.__closure__ or ())
        twin = self[function] = FunctionType(function.__code__, scope, None, function.__defaults__, cells)
        mark, (_, kind) = vars(function)["rule_mark"].__reduce__()
        vars(twin)["rule_mark"] = mark(twin, kind)
        names = _names_in(function.__code__)
        scope.update({name: self._copy(scope[name], names) for name in names & scope.keys()})
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            cell.cell_contents = self._copy(original.cell_contents, names)
        return twin

    def _copy(self, value: Any, names: set[str]) -> Any:
        if isinstance(value, FunctionType) and is_rule(value):
            return self[value]
        if not isinstance(value, ModuleType):
            return value
        members = vars(value)
        copies = {name: self._copy(members[name], names - {name}) for name in names & members.keys()}
        if all(copy is members[name] for name, copy in copies.items()):
            return value
        module = ModuleType(value.__name__)
        vars(module).update(members | copies)
        return module


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_names_in(part) for part in code.co_consts if isinstance(part, CodeType))
    )


@functools.cache
def _kernel(core: Core) -> Any:
    copies = _Copies(
        {next_below: _next_below, piles.next_card: _next_card, piles.draw: _draw, start_stream: _start_stream}
    )
    deal, play = (copies[each] for each in kernels_of(core).deal_and_play)
    state_type, tables_type = core.state, type_of_tables(core)

    def scripted(state: Array, tables: Array, tape: Array, action: int) -> bool:
        s, t = record_at(state, state_type), record_at(tables, tables_type)
        s.rng[0] = stream = np.uint64(tape.ctypes.data) | (_TAG << _ADDRESS_BITS)
        sound = deal(s, t, np.uint64(0)) if action == DEAL else play(s, t, action)
        if s.rng[0] != stream:
            raise BrokenRule(_OTHER_GENERATOR)
        s.rng[0] = 0
        return bool(sound)

    signature = "b1(u1[::1], u1[::1], i8[::1], i8)"
    return compile_kernel(scripted, signature, f"{core.name}.scripted", of_game=True, checked=core.is_checked)


def run(game: Game, tables: Array, before: Array | None, action: int, answers: Sequence[int]) -> Run:
    """Play a legal action on a copy of the state. A draw with only one outcome takes no answer."""
    state = np.zeros(game.core.state.itemsize, np.uint8) if before is None else before.copy()
    tape = np.zeros(_FIRST_ANSWER + len(answers), np.int64)
    if answers:
        tape[_ANSWERS_LEFT], tape[_FIRST_ANSWER:] = len(answers), answers
    kernel = _kernel(game.core)
    try:
        is_sound = kernel(state, tables, tape, action)
    except BrokenRule as error:
        raise BrokenRule(f"{game.name}: {error}") from None
    if not is_sound:
        raise broken_rule(game, state)
    left_over, _, _, trail, options, is_of_cards = tape[:_COPIES].tolist()
    if not options:
        return Run(state, (left_over, trail), None)
    if not is_of_cards:
        return Run(state, (left_over, trail), Draw(options, None))
    copies = tape[_COPIES:_FIRST_ANSWER]
    copies = copies[: copies.nonzero()[0][-1] + 1]
    return Run(state, (left_over, trail), Draw(len(copies), copies.tolist()))

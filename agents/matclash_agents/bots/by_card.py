"""A user's module that reads the encoding by card.

Hooks make its input from an ordinary observation, so that training and play treat it as any other module.
"""

import contextlib
import weakref
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from matclash_agents.bots.torch_calls import loaded_torch, sample_outputs
from matclash_env.by_card.columns import Columns
from matclash_env.by_card.encoding import Decks, EncodedDeck, Gather, flat_width, stacked, widened
from matclash_env.core.state import Array
from matclash_env.errors import InputError

_PADDING = 2
_MADE_UP_ROWS, _MADE_UP_KINDS, _MADE_UP_ACTIONS = 6, 4, 5


def reads_cards(kind: type) -> bool:
    return bool(getattr(kind, "by_card", False))


class Reading(NamedTuple):
    """What the rows that a module is called with are."""

    columns: Columns
    decks: Decks
    actions: int
    """How many logits the caller wants."""
    gather: Gather | None = None
    """With one, the rows are observations of the last of the decks. Without, they are flat rows."""

    @classmethod
    def alone(cls, deck: EncodedDeck, columns: Columns) -> "Reading":
        return cls(columns, stacked([deck.arrays]), len(deck.arrays.verbs), deck.gather)

    @classmethod
    def among_others(cls, deck: EncodedDeck, columns: Columns) -> "Reading":
        """As in training: padded, and behind another deck."""
        own, actions = deck.arrays, len(deck.arrays.verbs)
        other = own._replace(options=own.options + 1, cards=own.cards + 1, verbs=own.verbs[::-1])
        decks = stacked([other, own], max(deck.kinds, 1) + _PADDING, actions + _PADDING)
        return cls(columns, decks, actions, deck.gather)


_readings = weakref.WeakKeyDictionary[Any, Reading]()


def set_reading(module: Any, reading: Reading) -> list[Any]:
    """Returns the handles of any hooks that this added."""
    is_new, _readings[module] = module not in _readings, reading
    if not is_new:
        return []
    return [module.register_forward_pre_hook(_lay_out), module.register_forward_hook(_fit_logits)]


@contextlib.contextmanager
def reading_as(module: Any, reading: Reading) -> Iterator[None]:
    earlier, hooks = _readings.get(module), set_reading(module, reading)
    try:
        yield
    finally:
        for hook in hooks:
            hook.remove()
        if earlier is None:
            del _readings[module]
        else:
            _readings[module] = earlier


def _lay_out(module: Any, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
    torch, (columns, decks, _, gather), (rows, *memory) = loaded_torch(), _readings[module], inputs

    def tensor(array: Array | None) -> Any:
        """A copy, since a module may change its input in place."""
        return None if array is None else torch.tensor(array, device=rows.device)

    if gather is not None:
        flat = Gather(*map(tensor, gather)).flat(rows, torch)
        rows = widened(flat, flat_width(columns, decks.cards.shape[1]), torch)
    seen = Decks(*map(tensor, decks)).observation(rows, columns, torch)
    return seen if gather is None else seen._replace(deck=seen.deck + len(decks.cards) - 1), *memory


def _fit_logits(module: Any, _inputs: Any, outputs: Any) -> Any:
    torch, reading = loaded_torch(), _readings[module]
    if not (isinstance(outputs, tuple | list) and outputs and isinstance(outputs[0], torch.Tensor)):
        return outputs  # `ModuleNetwork` says what is wrong with them.
    logits, actions = outputs[0], reading.decks.verbs.shape[1]
    if logits.ndim != 2 or logits.shape[1] != actions:
        raise InputError(
            f"its logits must have shape (n, {actions}), with one for each action of `verbs`, "
            f"but it returned {tuple(logits.shape)}"
        )
    if actions != reading.actions:
        logits = torch.nn.functional.pad(logits, (0, reading.actions - actions))
    return logits, *outputs[1:]


def made_up_outputs(module: Any, columns: Columns) -> Array:
    """Its `sample_outputs` on a deck that follows from the columns alone, so is the same in any release."""

    def numbers(*shape: int) -> Array:
        steps = np.arange(1, 1 + np.prod(shape), dtype=np.int64).reshape(shape)
        return np.asarray((steps * steps % 37 - 28).clip(min=0) / 8, np.float32)

    by_role = np.arange(_MADE_UP_ACTIONS * 3).reshape(1, _MADE_UP_ACTIONS, 3)
    decks = Decks(
        numbers(1, len(columns.options)),
        numbers(1, _MADE_UP_KINDS, len(columns.cards)),
        np.ones((1, _MADE_UP_KINDS), bool),
        1 + by_role % (len(columns.verbs) - 1),
        by_role % (_MADE_UP_KINDS + 1) - 1,
    )
    rows = numbers(_MADE_UP_ROWS, flat_width(columns, _MADE_UP_KINDS))
    rows[:, 0] = 0
    with reading_as(module, Reading(columns, decks, _MADE_UP_ACTIONS)):
        return sample_outputs(module, rows)

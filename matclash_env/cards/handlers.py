"""From a handler for each word to the one rule that runs them."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from matclash_env.cards.words import Words
from matclash_env.jit.compiling import is_rule, rule

_Handler = TypeVar("_Handler", bound=Callable[..., Any])

# Numba cannot index a table of functions without losing their inlining, so the rules are written as text.
_CASE = """
    if clause.code == {code}:
        return {handler}({arguments}clause)"""
_DISPATCH = """def dispatch({arguments}clause):{cases}
    raise ValueError("a word came to handlers that are not for it")
"""
_TEST = """def test({arguments}ability):
    holds, branch = True, 0
    for index in range(ability.condition_count):
        clause = ability.conditions[index]
        if clause.branch != branch:
            if holds:
                return True
            holds, branch = True, clause.branch
        if holds:
            holds = bool(dispatch({arguments}clause)) != bool(clause.negated)
    return holds
"""


class Handlers:
    """One handler for each of some words. All take the same arguments, the clause last."""

    def __init__(self, words: Iterable[Words]) -> None:
        self._words = list(words)
        self._handlers: dict[Words, Callable[..., Any]] = {}

    def of(self, *words: Words) -> Callable[[_Handler], _Handler]:
        """Decorates the handler of these words, and makes it a rule."""

        def register(handler: _Handler) -> _Handler:
            for word in words:
                if not any(word is own for own in self._words):
                    raise TypeError(f"{handler.__name__} handles {word!r}, which is not among these words")
                if word in self._handlers:
                    raise TypeError(f"{word!r} has two handlers")
                self._handlers[word] = handler
            return handler if is_rule(handler) else rule(handler)

        return register

    def dispatch(self) -> Callable[..., Any]:
        """The rule that passes its arguments on to the handler of the clause's word."""
        if missing := [word for word in self._words if word not in self._handlers]:
            raise TypeError(f"no handler for {', '.join(map(repr, missing))}")
        handlers = {f"handle_{word.label}": self._handlers[word] for word in self._words}
        cases = (
            _CASE.format(code=int(word), handler=name, arguments=self._arguments)
            for word, name in zip(self._words, handlers, strict=True)
        )
        return _rule("dispatch", _DISPATCH.format(arguments=self._arguments, cases="".join(cases)), handlers)

    def test(self) -> Callable[..., bool]:
        """For conditions: the rule that takes an ability in place of the clause, and says if they hold."""
        dispatch = self.dispatch()
        return _rule("test", _TEST.format(arguments=self._arguments), {"dispatch": dispatch})

    @property
    def _arguments(self) -> str:
        counts = {len(inspect.signature(handler).parameters) for handler in self._handlers.values()}
        if len(counts) != 1:
            raise TypeError(f"the handlers of {self._words} differ in their number of arguments")
        return "".join(f"argument_{place}, " for place in range(counts.pop() - 1))


def _rule(name: str, source: str, called: dict[str, Any]) -> Callable[..., Any]:
    scope = {"__name__": __name__, **called}
    exec(source, scope)
    function: Callable[..., Any] = scope[name]
    return rule(function)

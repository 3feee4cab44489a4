"""The grammar of abilities. A game's phrases become rules of it, and Lark's LALR parser reads them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import lark

from matclash_env.cards.phrases import Choice, Name, NameLists, Phrase, Slot
from matclash_env.errors import InputError, quoted
from matclash_env.files.names import nearest

_GRAMMAR = """
start: ability (_SEMICOLON+ ability)* _SEMICOLON*
ability: when conditions _COLON effects
conditions: (_COMMA? _IF condition (_COMMA? _AND _IF? condition)*)?
effects: effect ((_COMMA _AND? | _AND | _COMMA? _THEN) effect)*
"""
_MARKS = {",": "_COMMA", ":": "_COLON", ";": "_SEMICOLON", ".": "_SEMICOLON", "\n": "_SEMICOLON"}
_JOINING_WORDS = {"_IF": "if", "_AND": "and", "_THEN": "then"}
_MARK_WORDS = {"_COMMA": "','", "_COLON": "':'", "_SEMICOLON": "';'", "$END": "the end"}
_PIECE = re.compile(r'"[^"\n]+"|(?:[+-] *)?\d+(?:\.\d+)?|[^\W\d_]+|\n|[^\s_\'-]')
_PLAIN = str.maketrans("\u2212\u2013\u201c\u201d\u2019", '--""\'')
_LONGEST_SPAN = 12
_LONGEST_LISTING = 40

Match = tuple[Phrase, dict[str, int]]
"""A phrase, and the values of its fields."""
ParsedAbility = tuple[Match, list[Match], list[Match]]


@dataclass(frozen=True)
class _Terminal:
    slot: Slot
    is_fixed_word: bool = False


class Parser:
    def __init__(self, phrases: Mapping[str, Sequence[Phrase]], slots: Mapping[str, Slot]) -> None:
        """`phrases` has the keys `when`, `condition` and `effect`."""
        self._slots, self._phrases = slots, phrases
        self._terminals = {name: self._terminal(word) for name, word in _JOINING_WORDS.items()}
        self._terminal_names: dict[str, str] = {}
        self._by_alias: dict[str, Phrase] = {}
        rules = [f"{kind}: {' | '.join(self._alternatives(kind)) or 'NEVER'}" for kind in phrases]
        declared = f"%declare NEVER _COMMA _COLON _SEMICOLON {' '.join(self._terminals)}"
        self._lark = lark.Lark("\n".join([_GRAMMAR, *rules, declared]), parser="lalr", lexer=_NoLexer)

    def _terminal(self, part: str) -> _Terminal:
        if part.startswith("{"):
            return _Terminal(self._slots[part])
        forms = [word.replace("(s)", ending) for word in part.split("|") for ending in ("s", "")]
        return _Terminal(Choice("", dict.fromkeys(forms, 0)), is_fixed_word=True)

    def _alternatives(self, kind: str) -> Iterator[str]:
        def declare(part: re.Match[str]) -> str:
            name = self._terminal_names.setdefault(part[0], f"T{len(self._terminal_names)}")
            self._terminals[name] = self._terminal(part[0])
            return name

        for phrase in self._phrases[kind]:
            for wording in phrase.wordings:
                alias = f"phrase_{len(self._by_alias)}"
                self._by_alias[alias] = phrase
                rule = re.sub(r"[^\s\[\]]+", declare, wording).replace("[", "(").replace("]", ")?")
                yield f"{rule} -> {alias}\n"

    def parse(self, typed: str, names: NameLists) -> list[ParsedAbility]:
        """A word may be a fixed word, a choice and a card's name at once, so each reading is tried."""
        text = unicodedata.normalize("NFKC", typed).translate(_PLAIN).strip()
        pieces = list(_PIECE.finditer(text))
        waiting: list[tuple[int, Any]] = [(0, self._lark.parse_interactive())]
        tried = set()
        furthest, expected = 0, set[str]()
        while waiting:
            at, parser = waiting.pop()
            if (key := (at, *parser.parser_state.state_stack)) in tried:
                continue
            tried.add(key)
            choices = parser.choices()
            if at == len(pieces) and "$END" in choices:
                return [self._ability(tree) for tree in parser.feed_eof().children]
            if at >= furthest:
                furthest, expected = at, set(choices) | (expected if at == furthest else set())
            readings = sorted(self._readings(pieces, at, choices, names))
            for number, (end, terminal, value) in enumerate(readings, 1):
                branch = parser if number == len(readings) else parser.copy()
                branch.feed_token(lark.Token(terminal, value))
                waiting.append((end, branch))
        raise InputError(self._explain(text, pieces[furthest:], expected, names))

    def _readings(
        self, pieces: list[re.Match[str]], at: int, choices: Mapping[str, Any], names: NameLists
    ) -> Iterator[tuple[int, str, int]]:
        """Each terminal that may come next and that the pieces from `at` spell: its end, name and value."""
        is_plain = True
        for end, piece in enumerate(pieces[at : at + _LONGEST_SPAN], at + 1):
            if piece[0] in _MARKS:
                if end == at + 1 and _MARKS[piece[0]] in choices:
                    yield end, _MARKS[piece[0]], 0
                return
            typed = piece.string[pieces[at].start() : piece.end()]
            is_plain &= piece[0][-1].isalnum()
            for name in choices.keys() & self._terminals.keys():
                slot = self._terminals[name].slot
                if (is_plain or isinstance(slot, Name)) and (value := slot.read(typed, names)) is not None:
                    yield end, name, value

    def _ability(self, tree: Any) -> ParsedAbility:
        when, conditions, effects = tree.children
        return (
            self._match(when),
            [*map(self._match, conditions.children)],
            [*map(self._match, effects.children)],
        )

    def _match(self, tree: Any) -> Match:
        phrase = self._by_alias[tree.data]
        read = [(self._terminals[token.type], token.value) for token in tree.children]
        return phrase, phrase.fixed | {
            each.slot.field: value for each, value in read if not each.is_fixed_word
        }

    def _explain(self, text: str, rest: list[re.Match[str]], expected: set[str], names: NameLists) -> str:
        slots = [terminal.slot for name, terminal in self._terminals.items() if name in expected]
        words = list(dict.fromkeys(word for slot in slots for word in slot.words(names)))
        # Where a phrase starts, whole phrases say more than their first words.
        starting = [phrase for kind in self._phrases if kind in expected for phrase in self._phrases[kind]]
        fitting = [phrase.pattern(self._slots) for phrase in starting] or [
            *words,
            *(word for mark, word in _MARK_WORDS.items() if mark in expected),
        ]
        listing = ", ".join(fitting[:_LONGEST_LISTING]) + (", ..." if fitting[_LONGEST_LISTING:] else "")
        before = text[: rest[0].start() if rest else None].strip()
        place = (
            f"after {quoted(before if len(before) < 50 else '...' + before[-45:])}"
            if before
            else "at the start"
        )
        if not rest:
            return f"something is missing {place}; these fit there: {listing}"
        word = re.split(r"[\s,:;]", text[rest[0].start() :])[0] if rest[0][0].isalpha() else rest[0][0]
        near = nearest(word, words)
        hint = f"; the nearest is '{near}'" if near else ""
        return f"{quoted(word)} does not fit {place}{hint}; these fit there: {listing}"


class _NoLexer(lark.lexer.Lexer):
    """Names come from the config, so `Parser.parse` finds the tokens and feeds them in."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, *arguments: Any) -> Iterator[lark.Token]:
        return iter(())

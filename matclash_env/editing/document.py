"""Making a YAML or JSON file hold other values. Its comments, indents, quotes and line ends stay."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from matclash_env.editing.splices import Splice, line_end_of, spliced_text
from matclash_env.files.reading import encoding_of, parsed_text

_PLAIN = re.compile(r"[^\W\d]([\w .]*\w)?")
_NOT_TEXT = ("null", "true", "false", "yes", "no", "on", "off")
_ANCHOR = re.compile(r"(&\S+\s+)?")


@dataclass
class _Node:
    """PyYAML's own nodes give an alias the place of its anchor."""

    start: int
    end: int
    column: int
    is_flow: bool = True
    keys: dict[str, "_Node"] = field(default_factory=dict)
    parts: dict[str | int, "_Node"] = field(default_factory=dict)
    """Empty in a scalar and in an alias."""


def edited_document(data: bytes, typed: dict[str, Any], wanted: dict[str, Any], is_json: bool) -> bytes:
    """`typed` is what the file holds, as it was read. `wanted` may change, add and rename."""
    encoding = encoding_of(data)
    text, offsets = parsed_text(data.decode(encoding))
    splices = [
        Splice(offsets[start], offsets[end], new)
        for start, end, new in _Editor(text, is_json).document(typed, wanted)
    ]
    return spliced_text(data, encoding, splices)


def _node(event: Any, events: Iterator[Any]) -> _Node:
    node = _Node(event.start_mark.index, event.end_mark.index, event.start_mark.column)
    if not isinstance(event, yaml.CollectionStartEvent):
        return node
    node.is_flow = bool(event.flow_style)
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        key: str | int = len(node.parts)
        if isinstance(event, yaml.MappingStartEvent):
            key = str(getattr(inner, "value", key))
            node.keys[key] = _node(inner, events)
            inner = next(events)
        node.parts[key] = _node(inner, events)
        node.end = node.parts[key].end
    if node.is_flow:
        assert inner.end_mark is not None
        node.end = inner.end_mark.index
    return node


def _is_same(typed: Any, wanted: Any) -> bool:
    if isinstance(typed, dict) and isinstance(wanted, dict):
        return typed.keys() == wanted.keys() and all(_is_same(typed[key], wanted[key]) for key in typed)
    if isinstance(typed, list) and isinstance(wanted, list):
        return len(typed) == len(wanted) and all(map(_is_same, typed, wanted))
    return bool(typed == wanted or typed == json.dumps(wanted))


def _renamed_keys(node: _Node, typed: dict[str, Any], wanted: dict[str, Any]) -> dict[str, str]:
    """Each new key that stands in the place of one that is gone, and that one."""
    pairs = zip(typed, wanted, strict=False)
    return {new: old for old, new in pairs if old in node.keys and old not in wanted and new not in typed}


class _Editor:
    def __init__(self, text: str, is_json: bool) -> None:
        # JSON may be indented with tabs, which PyYAML's parser refuses.
        self._text, self._is_json = text, is_json
        events = iter(yaml.parse(text.replace("\t", " "), yaml.SafeLoader))
        roots = [_node(next(events), events) for e in events if isinstance(e, yaml.DocumentStartEvent)]
        self._root = next((root for root in roots if root.parts or root.end > root.start), None)
        self._newline = line_end_of(text)
        self._indent = match[1] if (match := re.search(r"(?m)^([ \t]+)[^\s#-]", text)) else "  "

    def document(self, typed: dict[str, Any], wanted: dict[str, Any]) -> list[Splice]:
        if self._root is None:  # Comments alone.
            end = len(self._text.rstrip())
            return [Splice(end, end, self._block(wanted, "").removeprefix("" if end else self._newline))]
        return self._changes(self._root, typed, wanted)

    def _changes(self, node: _Node, typed: Any, wanted: Any) -> list[Splice]:
        if _is_same(typed, wanted):
            return []
        if node.keys and isinstance(wanted, dict) and (renamed := _renamed_keys(node, typed, wanted)):
            as_typed = {renamed.get(key, key): value for key, value in wanted.items()}
            names = [self._replacement(node.keys[old], new) for new, old in renamed.items()]
            return [*names, *self._changes(node, typed, as_typed)]
        if node.keys and isinstance(wanted, dict) and typed.keys() <= wanted.keys():
            own = [key for key in wanted if key in node.keys]
            # A key that `<<` brought in is overridden by one of the mapping's own.
            new = {k: v for k, v in wanted.items() if k not in own and not _is_same(typed.get(k, ()), v)}
            changes = [s for key in own for s in self._changes(node.parts[key], typed[key], wanted[key])]
            return [*changes, self._addition(node, new)] if new else changes
        if node.parts and isinstance(typed, list) and isinstance(wanted, list) and len(typed) <= len(wanted):
            items = zip(node.parts.values(), typed, wanted[: len(typed)], strict=True)
            changes = [splice for item in items for splice in self._changes(*item)]
            return changes + [self._appended(node, item) for item in wanted[len(typed) :]]
        return [self._replacement(node, wanted)]

    def _replacement(self, node: _Node, wanted: Any) -> Splice:
        anchor = _ANCHOR.match(self._text, node.start, node.end)
        assert anchor is not None
        start, was = anchor.end(), self._text[anchor.end() : node.end].rstrip()
        if isinstance(wanted, bool) and was.lower() in ("yes", "no"):
            new = "yes" if wanted else "no"
        elif isinstance(wanted, str) and was.startswith("'") and wanted.isprintable():
            new = "'{}'".format(wanted.replace("'", "''"))
        elif isinstance(wanted, str) and was.startswith('"'):
            new = json.dumps(wanted, ensure_ascii=False)
        else:
            new = self._flow(wanted)
        # A blank stands right after its colon, and a list of dashes may stand as far left as its key.
        lead = "" if was else " "
        return Splice(start, start + len(was), (lead if node.is_flow else self._indent) + new)

    def _addition(self, mapping: _Node, new: dict[str, Any]) -> Splice:
        first = next(iter(mapping.keys.values()))
        if not mapping.is_flow:
            return self._lines_after(mapping, self._block(new, " " * first.column))
        return self._items_after(
            mapping, first, [f"{self._flow(k)}: {self._flow(v)}" for k, v in new.items()]
        )

    def _appended(self, items: _Node, item: Any) -> Splice:
        if not items.is_flow:
            return self._lines_after(items, f"{self._newline}{' ' * items.column}- {self._flow(item)}")
        return self._items_after(items, items.parts[0], [self._flow(item)])

    def _end_of_last(self, node: _Node) -> int:
        return len(self._text[: [*node.parts.values()][-1].end].rstrip())

    def _lines_after(self, node: _Node, lines: str) -> Splice:
        line_end = re.compile(r"[^\r\n]*").match(self._text, self._end_of_last(node))
        assert line_end is not None
        return Splice(line_end.end(), line_end.end(), lines)

    def _items_after(self, node: _Node, first: _Node, items: list[str]) -> Splice:
        margin, end = self._text[first.start - first.column : first.start], self._end_of_last(node)
        gap = " " if margin.strip() else self._newline + margin
        return Splice(end, end, "".join(f",{gap}{item}" for item in items))

    def _block(self, mapping: dict[str, Any], margin: str) -> str:
        """Lines, each after a line end."""
        lines = []
        for key, part in mapping.items():
            is_nested = isinstance(part, dict) and part
            value = self._block(part, margin + self._indent) if is_nested else f" {self._flow(part)}"
            lines.append(f"{self._newline}{margin}{self._flow(key)}:{value}")
        return "".join(lines)

    def _flow(self, value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self._flow(k)}: {self._flow(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list | tuple):
            return "[" + ", ".join(map(self._flow, value)) + "]"
        if isinstance(value, str) and not self._is_json:
            is_word = _PLAIN.fullmatch(value) and value.lower() not in _NOT_TEXT
            if is_word or (value.isascii() and value.isdecimal()):
                return value
        return json.dumps(value, ensure_ascii=False)

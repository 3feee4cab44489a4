"""A workbook's XML as elements that know where they stand, which no tree library tells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from matclash_env.errors import InputError

_START_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")


@dataclass(slots=True)
class Element:
    tag: str
    """As written, with any prefix."""
    attributes: dict[str, str]
    start: int
    inside: int
    """Where the start tag ends."""
    closing: int = 0
    """Where the end tag starts. For `<a/>` it is `end`."""
    end: int = 0
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.tag.rpartition(":")[2]

    @property
    def prefix(self) -> str:
        return self.tag.removesuffix(self.name)

    def child(self, name: str) -> "Element | None":
        return next(self.find(name), None)

    def find(self, name: str, *deeper: str) -> Iterator["Element"]:
        for child in self.children:
            if child.name == name:
                yield from child.find(*deeper) if deeper else [child]


def parse_xml(data: bytes) -> Element:
    if b"\0" in data[:4]:
        raise InputError("its parts are not stored as UTF-8; save it again from a spreadsheet program")
    parser, outside = expat.ParserCreate(), Element("", {}, 0, 0)
    open_elements = [outside]

    def start(tag: str, attributes: dict[str, str]) -> None:
        start_tag = _START_TAG.match(data, parser.CurrentByteIndex)
        assert start_tag is not None
        element = Element(tag, attributes, *start_tag.span())
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def end(_tag: str) -> None:
        element = open_elements.pop()
        if data.endswith(b"/>", element.start, element.inside):
            element.closing = element.end = element.inside
        else:
            element.closing = parser.CurrentByteIndex
            element.end = data.index(b">", element.closing) + 1

    def add_text(text: str) -> None:
        open_elements[-1].text += text

    def refuse_doctype(*_declared: object) -> None:
        raise InputError("it declares XML entities; save it again from a spreadsheet program")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = add_text, refuse_doctype
    parser.Parse(data, True)
    return outside.children[0]


def start_tag(tag: str, attributes: dict[str, str], *, closed: bool = False) -> str:
    from xml.sax.saxutils import quoteattr  # It loads urllib.

    listed = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
    return f"<{tag}{listed}{'/>' if closed else '>'}"

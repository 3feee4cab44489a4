"""What programs were written against is still there. Additions pass."""

import pytest

from release import commands, names
from release.pins import INTERFACE, key_paths, read_lines


def test_the_public_names_take_the_same_calls():
    broken = {}
    for line in read_lines(INTERFACE / "names.txt", fewest=100):
        try:
            broken[line] = names.breaks(line, names.line_of(line.partition("(")[0]))
        except (AttributeError, ImportError) as error:
            broken[line] = [str(error)]
    assert {line: why for line, why in broken.items() if why} == {}


@pytest.mark.parametrize(
    ("today", "why"),
    [
        ("f(a, b=1, *, c=None)", []),
        ("f(a=0, b=1, d=2, *more, c=None, e=3, **rest)", []),
        ("f(a, *, c=None)", ["b is gone"]),
        ("f(a, *, b=1, c=None)", ["b has moved"]),
        ("f(a, /, b=1, *, c=None)", ["a is no longer a keyword"]),
        ("f(a, b, *, c=0)", ["b has another default", "c has another default"]),
        ("f(a, b=1, *, c=None, d)", ["d is new, and required"]),
        ("f", ["it cannot be called"]),
    ],
)
def test_a_signature_may_only_grow(today, why):
    assert names.breaks("f(a, b=1, *, c=None)", today) == why


def test_the_command_lines_still_parse():
    lines = [line.split() for line in read_lines(INTERFACE / "flags.txt", fewest=70)]
    parsers = {command: commands.parser_of(command) for command in {line[0] for line in lines}}
    for command, *arguments in lines:
        parsers[command].parse_args(arguments)


@pytest.mark.parametrize("name", commands.DOCUMENTS)
def test_a_json_document_keeps_its_keys(name):
    pinned = read_lines(INTERFACE / "json_keys" / f"{name}.txt", fewest=2)
    assert sorted(set(pinned) - commands.keys_of(name)) == []


def test_a_key_is_pinned_with_its_type_unless_it_was_null():
    found = key_paths({"a": [{"b": 1}], "c": None, "by_name": {"x": True}}, "doc", "by_name")
    assert {"doc.a[].b: number", "doc.c", "doc.by_name.*: boolean"} <= found
    assert [line for line in found if line.startswith(("doc.c:", "doc.by_name.x"))] == []

"""The public names, a line each, with the signatures of those that can be called.

They are the names that `docs/environments.md` calls public. Of a class, or of an object that a function
returns, a member counts if the docs or the examples show it as one.
"""

import ast
import enum
import functools
import importlib
import inspect
import re

import gymnasium

import matclash_agents
import matclash_env
from release.pins import documented_code, matclash, write_lines
from toy_game import Counting

MODULES = ("matclash_env", "matclash_env.protocol", "matclash_agents", "matclash_training", "matclash_audit")
FURTHER_NAMES = (
    "matclash_agents.openspiel.SmallGame",
    "matclash_agents.openspiel.exploitability",
    "matclash_agents.openspiel.load_game",
    "matclash_agents.ray_cluster.local_cluster",
    "matclash_training.sweep.sweep",
)
GYM_ID = "matclash/folkstyle-v0"
_TINY_DECK = {
    "deck": dict.fromkeys(matclash("games freestyle")["deck"], 0) | {"takedown": 2, "defense": 2},
    "rules": {"hand_size": 1, "draws": 0},
}
OBJECTS = {
    "env": lambda: _reset(matclash_env.make("folkstyle")),
    "batch": lambda: matclash_env.make_batch("folkstyle", 1),
    "batch_step": lambda: find("batch").reset(),
    "bot": lambda: matclash_agents.load("ppo", "folkstyle"),
    "search_bot": lambda: matclash_agents.load("search", "folkstyle"),
    "gym_env": lambda: _reset(gymnasium.make(GYM_ID)),
    "gym_env_type": lambda: type(find("gym_env").unwrapped),
    "vector_env": lambda: _reset(gymnasium.make_vec(GYM_ID, 1)),
    "vector_env_type": lambda: type(find("vector_env")),
    "sb3_vec_env": lambda: find("matclash_training.make_vec_env")("folkstyle", 1),
    "small_game": lambda: find(FURTHER_NAMES[0])(_TINY_DECK),
    "game": Counting,
}


def _reset(env):
    env.reset(seed=0)
    return env


@functools.cache
def find(name):
    if name in OBJECTS:
        return OBJECTS[name]()
    if name.startswith("matclash_") and (
        name in MODULES or any(f.startswith(f"{name}.") for f in FURTHER_NAMES)
    ):
        return importlib.import_module(name)
    owner, _, member = name.rpartition(".")
    return getattr(find(owner), member)


def line_of(name):
    """Without annotations, and with `...` for a default that is no plain value."""
    try:
        parameters = inspect.signature(find(name)).parameters.values()
    except (TypeError, ValueError):
        return name
    bare = [each.replace(annotation=each.empty, default=_plain(each.default)) for each in parameters]
    return name + str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def _plain(default):
    is_plain = default is inspect.Parameter.empty or type(default) in (type(None), bool, int, float, str)
    return default if is_plain else ...


def breaks(pinned, today):
    """Why a call that fitted the pinned line would fail today, or get another default."""
    if "(" not in pinned:
        return []
    if "(" not in today:
        return ["it cannot be called"]
    old, new = _parameters(pinned), _parameters(today)
    found = [f"{name} is gone" for name in old if name not in new]
    for name, (by_keyword, place, default) in new.items():
        if name not in old:
            found += [f"{name} is new, and required"] * (default is None and not name.startswith("*"))
            continue
        was_by_keyword, old_place, old_default = old[name]
        found += [f"{name} is no longer a keyword"] * (was_by_keyword and not by_keyword)
        found += [f"{name} has moved"] * (old_place not in (None, place))
        found += [f"{name} has another default"] * (old_default not in (None, default))
    return found


def _parameters(line):
    """For each name: whether it may be given by keyword, its place if it has one, and its default."""
    given = ast.parse(f"def f{line[line.index('(') :]}: pass").body[0].args
    ordered = [*given.posonlyargs, *given.args]
    defaults = [None] * (len(ordered) - len(given.defaults)) + given.defaults + given.kw_defaults
    found = {
        each.arg: (
            each not in given.posonlyargs,
            at if each in ordered else None,
            default and ast.unparse(default),
        )
        for at, (each, default) in enumerate(zip([*ordered, *given.kwonlyargs], defaults, strict=True))
    }
    return found | {
        stars: (False, None, None) for stars, rest in (("*", given.vararg), ("**", given.kwarg)) if rest
    }


def write(path):
    documented = set(re.findall(r"(?:[.`]|def )([a-z]\w*)", documented_code()))
    names = [f"{module}.{name}" for module in MODULES for name in find(module).__all__] + list(FURTHER_NAMES)
    for name in OBJECTS:
        members = [each for each in dir(find(name)) if each in documented]
        names += [name] if name.endswith("_type") else [f"{name}.{member}" for member in members]
    write_lines(path, [line_of(name) if _is_our_function(find(name)) else name for name in names])


def _is_our_function(value):
    """Other signatures are a library's, and change with its version."""
    is_code = inspect.isroutine(value) or (inspect.isclass(value) and not issubclass(value, enum.Enum))
    return is_code and (value.__module__ or "").startswith("matclash_")

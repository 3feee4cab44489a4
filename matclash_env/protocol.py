"""All that a game from another package is written with. `docs/own_game.md` is the guide."""

from matclash_env.core.chance import below
from matclash_env.core.game import NO_OPTIONS, Core, Game
from matclash_env.core.observation import Field
from matclash_env.core.pile import draw, pile_cards, pile_type, refill, shuffle_in, spell_out
from matclash_env.core.state import NOBODY, finish, is_over, other, record_type, state_type
from matclash_env.core.symmetry import UNMATCHED, Symmetry
from matclash_env.files.schema import Flag, Section, whole
from matclash_env.jit.compiling import Code, rule
from matclash_env.jit.intrinsics import scratch
from matclash_env.render.guide import Guide

__all__ = [
    "NOBODY",
    "NO_OPTIONS",
    "UNMATCHED",
    "Code",
    "Core",
    "Field",
    "Flag",
    "Game",
    "Guide",
    "Section",
    "Symmetry",
    "below",
    "draw",
    "finish",
    "is_over",
    "other",
    "pile_cards",
    "pile_type",
    "record_type",
    "refill",
    "rule",
    "scratch",
    "shuffle_in",
    "spell_out",
    "state_type",
    "whole",
]

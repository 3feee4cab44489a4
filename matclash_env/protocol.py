"""All that a game from another package is written with. `docs/own_game.md` is the guide."""

from matclash_env.core.chance import below
from matclash_env.core.game import NO_OPTIONS, Core, Game
from matclash_env.core.observation import Field, put_pair
from matclash_env.core.pile import draw, pile_cards, pile_type, refill, shuffle_in, spell_out
from matclash_env.core.records import fill
from matclash_env.core.state import NOBODY, finish, is_over, other, record_type, state_type
from matclash_env.core.stores import Bits, Counts, Pile, Rest, Row, Single
from matclash_env.core.symmetry import UNMATCHED, Symmetry
from matclash_env.core.zones import Seen, Zone
from matclash_env.files.schema import Flag, Section, whole
from matclash_env.jit.compiling import Code, rule
from matclash_env.jit.intrinsics import scratch
from matclash_env.render.guide import Guide

__all__ = [
    "NOBODY",
    "NO_OPTIONS",
    "UNMATCHED",
    "Bits",
    "Code",
    "Core",
    "Counts",
    "Field",
    "Flag",
    "Game",
    "Guide",
    "Pile",
    "Rest",
    "Row",
    "Section",
    "Seen",
    "Single",
    "Symmetry",
    "Zone",
    "below",
    "draw",
    "fill",
    "finish",
    "is_over",
    "other",
    "pile_cards",
    "pile_type",
    "put_pair",
    "record_type",
    "refill",
    "rule",
    "scratch",
    "shuffle_in",
    "spell_out",
    "state_type",
    "whole",
]

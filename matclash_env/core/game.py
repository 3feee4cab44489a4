"""The protocol that a game implements. `matclash_env.protocol` exports it."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from matclash_env.cards.abilities import Abilities
from matclash_env.cards.card_list import CardList
from matclash_env.cards.faults import FaceFault
from matclash_env.core.config import read_config
from matclash_env.core.features import DeckFeatures, Role, entry_roles, features_of
from matclash_env.core.observation import Field, Layout
from matclash_env.core.records import fill
from matclash_env.core.setups import arrange_zones, with_zone_keys
from matclash_env.core.state import (
    FORFEIT,
    NOBODY,
    TRUNCATED,
    UNFINISHED,
    Array,
    Record,
    as_record,
    is_over,
    record_type,
    seat_or_none,
    state_type,
)
from matclash_env.core.symmetry import Symmetry
from matclash_env.core.zones import Places, Zone, Zones
from matclash_env.errors import InputError, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.names import Names
from matclash_env.files.schema import Section
from matclash_env.files.shipped import CHECKPOINTS, shipped_configs
from matclash_env.jit.compiling import is_rule, rule
from matclash_env.render.guide import Guide
from matclash_env.render.words import player

View = dict[str, Any]
NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
"""Of a game or a core. It goes into ids and the names of files."""
NAME_RULE = "up to 40 lower-case letters, digits and underscores, with a letter first"
NO_OPTIONS = record_type(("unused", np.int8))
"""The rules record of a core that reads nothing from its config."""
_MAX_SLOTS = 2**16 - 1
_MAX_PAYOFF = 2**24  # Rewards are float32, which holds each whole number up to this.
_ADDED_TO_VIEWS = ("seat", "legal", "to_move", "result")


@rule
def _no_lead(s: Record, r: Record) -> float:
    return 0.0


@rule
def _no_preference(o: Record, r: Record, legal: Array, merit: Array) -> None:
    pass


@dataclass(frozen=True, eq=False)
class Core:
    """A game's compiled half: `@rule` functions over one state `s` and the rules record `r`.

    Actions and observation entries are *slots*, fixed when the code is written. A `Game` picks the
    ones that its kinds of card use, so that no config needs a new compilation.
    """

    name: str
    state: np.dtype[np.void]
    rules: np.dtype[np.void]
    fields: tuple[Field, ...]
    action_slots: int
    reset: Callable[[Record, Record], None]
    """`(s, r)`: deal a new game into a zeroed state whose generator is seeded."""
    legal: Callable[[Record, Record, Array], None]
    """`(s, r, legal)`: mark the slots open to `s.to_move` in a zeroed array."""
    apply: Callable[[Record, Record, int], None]
    """`(s, r, slot)`: play a legal action; set `s.to_move`, or call `finish`."""
    observe: Callable[[Record, Record, int, Record], None]
    """`(s, r, seat, o)`: write what the seat knows into a zeroed record, after the end too."""
    redeal: Callable[[Record, Record, int], None]
    """`(s, r, seat)`: draw afresh all that the seat cannot see. The result must depend only on
    what it can see and on the generator, which has just been reseeded."""
    lead: Callable[[Record, Record], float] = _no_lead
    """`(s, r)`: how far player 0 is ahead on the scoreboard, where about 1 is decisive."""
    heuristic: Callable[[Record, Record, Array, Array], None] = _no_preference
    """`(o, r, legal, merit)`: rate the slots in a zeroed array. The best legal ones are played."""
    entry_type: type = np.float32
    """What `observe` writes. np.int16 is faster, where every entry is a whole number that fits."""
    check_indexes: bool = True
    """Whether an index out of range in a rule is an error. Our own games go without, for speed."""

    @property
    def is_checked(self) -> bool:
        return self.check_indexes and not self.apply.__module__.startswith("matclash_env.")

    @cached_property
    def entry_slots(self) -> int:
        return sum(int(np.prod(field.shape)) for field in self.fields)

    def __post_init__(self) -> None:
        names = ("reset", "legal", "apply", "observe", "redeal", "lead", "heuristic")
        header = (state_type().names or ())[:-1]
        demands = {
            f"its name must be {NAME_RULE}": NAME.fullmatch(str(self.name)),
            "make its state with state_type": (getattr(self.state, "names", None) or ())[: len(header)]
            == header,
            "make its rules with record_type, or give NO_OPTIONS": getattr(self.rules, "names", None),
            f"it needs 1 to {_MAX_SLOTS:,} action slots": 1 <= self.action_slots <= _MAX_SLOTS,
            f"its fields need 1 to {_MAX_SLOTS:,} entries in all": 1 <= self.entry_slots <= _MAX_SLOTS,
            "its entry_type must be np.float32, or np.int16 if that holds each field's low and high": (
                self.entry_type is np.float32
                or (self.entry_type is np.int16 and all(max(-f.low, f.high) < 2**15 for f in self.fields))
            ),
            **{f"mark its {name} with @rule": is_rule(getattr(self, name)) for name in names},
        }
        for demand, is_met in demands.items():
            if not is_met:
                raise InputError(f"core {quoted(self.name)}: {demand}")


class Game(ABC):
    """One game under one config: the core, the data that it runs on, and the words for people."""

    name: ClassVar[str]
    version: ClassVar[int] = 0
    title: ClassVar[str]
    core: ClassVar[Core]
    endings: ClassVar[tuple[str, ...]]
    config_type: ClassVar[type[Section]] = Section
    card_list: ClassVar[CardList | None] = None
    """With one, the config's `cards` may also be a mapping of changes, use `like`, or be a spreadsheet."""
    zones: ClassVar[Sequence[Zone]] = ()
    setup_type: type[Section] = Section
    """The keys that the zones name are added to it."""
    config_folders: ClassVar[tuple[str | Path, ...]] = ()
    """Whole paths, or folders of our `configs/`. Their `default.yaml` files are laid over each other,
    in order. With none, the defaults are those of `config_type`."""
    checkpoint_folder: ClassVar[Path] = CHECKPOINTS
    """Where `NAME-vN.safetensors` is, if the game ships a `ppo`."""
    shares_general_with: ClassVar[str | None] = None
    """The `NAME-vN` of a game whose general network plays this one too."""
    guide_type: ClassVar[type[Guide]] = Guide
    aliases: ClassVar[Mapping[str, str]] = {}
    """Other names that people type for cards and actions."""
    max_payoff: float = 1
    """The most that `finish` pays. A forfeit costs this much."""
    actions_are_public: ClassVar[bool] = False
    """Both seats see which action is played, always."""
    step_limit: ClassVar[int] = 100_000
    """The guard against a game that never ends; no config may reach it by the rules."""

    def __init__(self, config: Settings = None, source: str | None = None) -> None:
        self.config: Any = read_config(type(self), config, source)
        self.rules: Record = as_record(np.zeros(self.core.rules.itemsize, np.uint8), self.core.rules)
        self.write_rules(self.rules)
        self.slots: dict[str, int] = self.actions()
        slots = set(self.slots.values())
        if not slots or len(slots) < len(self.slots) or not slots <= set(range(self.core.action_slots)):
            raise InputError(
                f"{self.name}: each action needs a slot of its own, from 0 to {self.core.action_slots - 1}"
            )
        if not (isinstance(self.max_payoff, Real) and 0 < self.max_payoff <= _MAX_PAYOFF):
            raise InputError(f"{self.name}: its max_payoff must be above 0, and at most {_MAX_PAYOFF:,}")
        self.action_names: tuple[str, ...] = tuple(self.slots)
        fields = self.bounded_fields()
        kinds = len(self.card_names) if any(field.by_card for field in fields) else 0
        self.layout: Layout = Layout(fields, self.rules, kinds)
        zones = self._zones.declared.values() if self.zones else ()
        self._zone_keys: tuple[tuple[str, bool], ...] = tuple(
            (zone.setup, zone.owned) for zone in zones if zone.setup
        )
        if self._zone_keys:
            self.setup_type = with_zone_keys(self.setup_type, self._zone_keys)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.full_config(),)

    def __deepcopy__(self, memo: object) -> "Game":
        return self  # Nothing in a game changes once it is made.

    @classmethod
    def shipped_configs(cls) -> dict[str, Path]:
        found = {name: path for f in cls.config_folders for name, path in shipped_configs(f).items()}
        return dict(sorted(found.items()))

    @classmethod
    def versioned_name(cls) -> str:
        return f"{cls.name}-v{cls.version}"

    @cached_property
    def all_endings(self) -> tuple[str, ...]:
        return (*self.endings, "forfeit", "truncated")

    @cached_property
    def card_names(self) -> Sequence[str]:
        """The name of each kind of card, in the order in which the rules number them."""
        return list(self.deck())

    @cached_property
    def abilities(self) -> Sequence[Abilities]:
        """Each card's, in the order of the config's cards."""
        return ()

    @cached_property
    def _zones(self) -> Zones:
        return Zones(self.zones, self.core.state, self.rules, self.card_names, self.deck())

    @cached_property
    def guide(self) -> Guide:
        return self.guide_type(self)

    @cached_property
    def typed_actions(self) -> Names:
        return Names("action", self.action_names, self.aliases)

    @cached_property
    def typed_cards(self) -> Names:
        return Names("card", self.card_names, self.aliases)

    @property
    def counts_held_cards(self) -> bool:
        """Whether `held_cards` is quick, or has to read the views."""
        return bool(self._zones.held) or type(self).held_cards is not Game.held_cards

    @cached_property
    def identity(self) -> tuple[str, str]:
        """Equal for two games if, and only if, their versions and configs are."""
        return self.versioned_name(), self.config.model_dump_json()

    def full_view(self, s: Record, seat: int, mask: Array) -> View:
        """`view`, with the keys that all games have. `mask` is the seat's."""
        return {
            "seat": seat,
            **self.view(s, seat),
            "legal": [self.action_names[index] for index in np.flatnonzero(mask)],
            "to_move": None if is_over(s) else int(s.to_move),
            "result": self.result(int(s.winner), int(s.how), float(s["_payoff"])),
        }

    def full_config(self) -> dict[str, Any]:
        """Every setting, as plain data that reads back as the same game."""
        config: dict[str, Any] = self.config.model_dump(mode="json")
        if self.card_list:
            config["cards"] = self.card_list.with_blanks(config["cards"])
        return config

    def set_up(self, s: Record, setup: object, source: str = "setup") -> None:
        """Check a typed setup, and arrange a freshly dealt game by it."""
        checked = self.setup_type.read(setup, source, context=self)
        if checked == self.setup_type():
            return
        try:
            with np.errstate(over="ignore"):  # The generator wraps around by design.
                self.arrange(s, checked)
            if self._zone_keys and (broken := self.violations(s)):
                raise InputError(f"no game can be in that position: {broken[0]}")
        except InputError as error:
            raise InputError(f"{source}: {error}") from None

    def result(self, winner: int, how: int, payoff: float = 1) -> dict[str, Any] | None:
        if how == UNFINISHED:
            return None
        name = {FORFEIT: "forfeit", TRUNCATED: "truncated"}.get(how) or self.endings[how]
        result = {"winner": seat_or_none(winner), "how": name}
        if self.max_payoff == payoff == 1:
            return result
        return result | {"payoff": 0.0 if winner == NOBODY else payoff}

    def violations(self, s: Record) -> list[str]:
        """The invariants that this state breaks. Games add their own to the conservation of cards."""
        found = Counter(card for cards in self.places(s).values() for card in cards)
        deck = self._zones.deck
        return self._zones.violations(s) + [
            f"{found[card]} of '{card}' are in play, but the deck has {deck[card]}"
            for card in sorted(deck | found)
            if found[card] != deck[card]
        ]

    def bounded_fields(self) -> Sequence[Field]:
        """The core's fields, with the `low` and `high` that they have under this config."""
        return [field.bounded(self.rules) for field in self.core.fields]

    def spare_state_bytes(self) -> int:
        """How much of the state's end a restart need not clear: it stays zero, or `reset` rewrites it."""
        return 0

    def symmetries(self) -> Sequence[Symmetry]:
        """For the recipe's `symmetric`: none, or a whole group of them, the identity included."""
        return ()

    def orders(self) -> Mapping[str, Sequence[str]]:
        """For the docs: the order of the things that fields count, such as the kinds of card."""
        return {}

    @abstractmethod
    def actions(self) -> dict[str, int]:
        """Each action's name and slot, in the order of the action space."""

    @abstractmethod
    def view(self, s: Record, seat: int) -> View:
        """What the seat sees, as plain data: `hand`, and the game's own keys.

        `seat`, `legal`, `to_move` and `result` are added for every game.
        """

    def write_rules(self, r: Record) -> None:
        """Fill the zeroed rules record from `self.config`: by default, each field from its namesake."""
        for name in () if self.core.rules == NO_OPTIONS else r.dtype.names:
            if not hasattr(self.config, name):
                raise InputError(f"{self.name}: its config has no '{name}', so it needs write_rules")
            fill(r, **{name: getattr(self.config, name)})

    def arrange(self, s: Record, setup: Any) -> None:
        """Change a freshly dealt game to match a `setup_type`, or raise InputError."""
        if not self._zone_keys:
            raise InputError(f"{self.name} takes no setup")
        arrange_zones(self._zones, s, setup)

    @classmethod
    def random_config(cls, rng: np.random.Generator) -> dict[str, Any]:
        """A playable config, drawn from all that a designer could type."""
        raise InputError(f"{cls.name} has no random configs: its class defines no random_config")

    def deck_features(self) -> DeckFeatures:
        """For the general network. By default it reads every setting, and each action has its own weights."""
        actions = [[Role(name)] for name in self.action_names]
        names = self.card_names if any(field.by_card for field in self.layout.fields) else ()
        deck = self.deck()
        cards = [features_of({"name": name, "count": deck[name]}) for name in names]
        options, entries = features_of(self.full_config()), entry_roles(self.layout)
        return DeckFeatures(options, cards, [deck[name] for name in names], entries, actions)

    def card_face(self, card: str) -> dict[str, Any]:
        """What is printed on a card, as plain data: `title`, `kind`, `text` and the game's numbers."""
        return {}

    def face_faults(self) -> list[FaceFault]:
        """What the cards' faces show to be wrong, before any play."""
        return []

    def deck(self) -> Counter[str]:
        """All of the game's cards."""
        return Counter()

    def card_lists(self, s: Record, seat: int) -> View:
        """The zones' part of a view."""
        return self._zones.card_lists(s, seat)

    def places(self, s: Record) -> Places:
        """Where every card is."""
        return self._zones.places(s)

    def held_cards(self, states: Array) -> Array:
        """For an array of states: the copies that each seat holds, as (states, 2, kinds of card in `deck`).

        With no zones they are read from the views, which is slow: the hand, and the cards on the seat's side.
        """
        if self._zones.held:
            return self._zones.held_cards(states)
        cards = list(self.deck())
        held = np.zeros((len(states), 2, len(cards)), np.int16)
        for row, s in enumerate(states.view(np.recarray) if cards else ()):
            for seat in range(2):
                counts = _held_in(self.view(s, seat), seat)
                held[row, seat] = [counts[card] for card in cards]
        return held

    def hollow_wins(self, states: Array) -> Mapping[str, Array]:
        """For an array of finished states: each way to win that is no game, in words, and which were so won.

        With none, `meta` looks for wins before the loser's third run of decisions.
        """
        return {}

    def hidden(self, s: Record, seat: int) -> list[Places]:
        """The cards that the seat cannot see, by place, in pools within which any two could swap."""
        return [unseen] if (unseen := self._zones.unseen(s, seat)) else []

    def render_image(self, view: View) -> Array:
        """A view as RGB pixels, of the same size in every position. By default, its text."""
        return self.guide.frame(view)

    def render_text(self, view: View) -> list[str]:
        """A view as lines for a terminal. The turn, the legal moves and the result follow them."""
        return [
            f"{key.replace('_', ' ').capitalize()}: {_in_words(value)}"
            for key, value in view.items()
            if key not in _ADDED_TO_VIEWS
        ]

    def introduce(self, s: Record, seats: Container[int]) -> str:
        """The opening position in words. Only the secrets of `seats` may be told."""
        return f"{player(int(s.to_move))} starts."

    def narrate(self, before: Record, slot: int, after: Record, seats: Container[int]) -> str:
        """One action and all that it led to, in words. Only the secrets of `seats` may be told.

        An action may be a secret, so by default only its own seat hears its name.
        """
        seat = int(before.to_move)
        action = next(name for name, its_slot in self.slots.items() if its_slot == slot)
        return f"{player(seat)} plays {action}." if seat in seats else f"{player(seat)} moves."


def _held_in(view: View, seat: int) -> Counter[str]:
    held = Counter[str](view.get("hand", ()))
    for pair in view.values():
        if isinstance(pair, list) and len(pair) == 2 and isinstance(pair[seat], list):
            held |= Counter(card for card in pair[seat] if isinstance(card, str))
    return held


def _in_words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    return "none" if value is None else str(value)

"""One network for any deck. It reads what the cards do, and folds into a plain network for that deck.

Each kind of card gets an embedding from its features and the deck's. The weights of an entry or an action
that is about a card are a linear function of that embedding. The deck's *style* scales and shifts each hidden
unit, and makes a low-rank change to each layer. A network without a style only has its biases shifted.
"""

import itertools
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError

from matclash_agents.bots.bot import Bot, HeuristicBot
from matclash_agents.bots.network import Network, NetworkBot
from matclash_env.cards.numbered_words import ACTIONS_IN_WORDS, feature_in_words
from matclash_env.core.features import DeckFeatures, Features, Role
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError

EMBEDDING, READER = 24, 64
"""The widths of a card's embedding, and of the layers that read features."""
STYLES = 64
"""The numbers in a deck's style, which is also the rank of its change to a layer."""
LOGIT_WEIGHTS = ("actions", "card_actions")
"""On any deck, the logits are proportional to these."""
_FURTHEST = 4
"""In standard deviations: a deck unlike any in training is read as the nearest that is like them."""
_RARE, _MUTED = 0.1, 1.5
"""A card's feature that under this share of the decks have gets this spread, and so little say.

With a full say, such features let a network learn the decks in play by heart, and are noise on any other.
"""
_Scales = dict[str, tuple[Annotated[float, Field(ge=-100, le=100)], Annotated[float, Field(ge=0.01, le=100)]]]
"""Each feature's mean and spread over the decks of training."""


class Deck(NamedTuple):
    """A deck's features as one general network takes them."""

    options: Any
    cards: Any
    shares: Any
    leanings: Any
    entries: Any
    actions: Any
    """For each of their roles, the row of `spread`'s table that each entry or action takes."""


@dataclass(frozen=True)
class Inputs:
    """The features and roles that a general network has weights for. It ignores any other."""

    options: _Scales
    cards: _Scales
    entries: list[str]
    card_entries: list[str]
    actions: list[str]
    card_actions: list[str]

    @classmethod
    def of(cls, decks: Sequence[DeckFeatures]) -> "Inputs":
        def scales(rows: Sequence[Features], muted: Container[str] = ()) -> _Scales:
            names = sorted({name for row in rows for name in row})
            columns = _compressed(rows, names).T
            return {
                name: (float(column.mean()), _MUTED if name in muted else max(float(column.std()), 0.3))
                for name, column in zip(names, columns, strict=True)
            }

        def names(side: str, of_cards: bool) -> list[str]:
            roles = (role for deck in decks for roles in getattr(deck, side) for role in roles)
            return sorted({role.name for role in roles if (role.card is not None) == of_cards})

        decks_with = Counter(name for deck in decks for name in set().union(*deck.cards))
        rare = {name for name, count in decks_with.items() if count < _RARE * len(decks)}
        return cls(
            scales([deck.options for deck in decks]),
            scales([card for deck in decks for card in deck.with_estimates()], rare),
            *itertools.starmap(names, itertools.product(("entries", "actions"), (False, True))),
        )

    def read(self, deck: DeckFeatures) -> Deck:
        def standardised(rows: Sequence[Features], scales: _Scales) -> Array:
            mean, spread = np.array(list(scales.values()), np.float32).reshape(-1, 2).T
            scores: Array = (_compressed(rows, list(scales)) - mean) / spread
            return scores.clip(-_FURTHEST, _FURTHEST)

        def rows(each: Sequence[Sequence[Role]], plain: list[str], of_cards: list[str]) -> Array:
            known = [Role(name) for name in plain]
            known += [Role(name, card) for name in of_cards for card in range(len(deck.cards))]
            row_of = {role: row for row, role in enumerate(known, 1)}
            padded = itertools.zip_longest(*each, fillvalue=Role(""))
            return np.array([[row_of.get(role, 0) for role in roles] for roles in padded])

        return Deck(
            standardised([deck.options], self.options)[0],
            standardised(deck.with_estimates(), self.cards),
            np.array(deck.counts, np.float32) / max(sum(deck.counts), 1),
            np.array(deck.leanings or [0] * len(deck.cards), np.float32),
            rows(deck.entries, self.entries, self.card_entries),
            rows(deck.actions, self.actions, self.card_actions),
        )

    def shapes(self, trunk: Sequence[int], *, has_style: bool = False) -> dict[str, tuple[int, ...]]:
        """Of the weights, for hidden layers of these widths. Each matrix is (inputs, outputs)."""
        layers = {
            "card": (len(self.cards), READER),
            "deck": (len(self.options) + READER, READER),
            "card_in_deck": (READER, READER),
            "embedding": (READER, EMBEDDING - 1),
            **{f"trunk_{depth}": widths for depth, widths in enumerate(itertools.pairwise(trunk), 1)},
            **{f"shift_{depth}": (READER, width) for depth, width in enumerate(trunk)},
            "value": (trunk[-1], 1),
        }
        shapes: dict[str, tuple[int, ...]] = {
            **layers,
            **{f"{name}_bias": shape[1:] for name, shape in layers.items() if not name.startswith("trunk")},
            "deck_in_card": (READER, READER),
            "entries": (len(self.entries), trunk[0]),
            "card_entries": (len(self.card_entries) * EMBEDDING, trunk[0]),
            "actions": (len(self.actions), trunk[-1] + 1),
            "card_actions": (len(self.card_actions) * EMBEDDING, trunk[-1] + 1),
        }
        if not has_style:
            return shapes
        return {
            **shapes,
            **{name: (shape[0], shape[1] + STYLES) for name, shape in shapes.items() if _is_styled(name)},
            "style": (len(self.options) + 2 * READER, STYLES),
            "style_bias": (STYLES,),
            **{f"units_{depth}": (STYLES, 2 * width) for depth, width in enumerate(trunk)},
            **{f"change_{depth}": (STYLES, width) for depth, width in enumerate([*trunk, trunk[-1] + 1])},
            "value_by_style": (STYLES, trunk[-1] + 1),
            "own_deck_in_card": (READER, READER),
        }


def _is_styled(name: str) -> bool:
    """Such a matrix has a further column for each number of the style: one factor of the low-rank change."""
    return name.startswith("trunk") or name.endswith(("entries", "actions"))


def _joined(known: Any, seen: Any) -> Any:
    """Scales or names: the known as they are, and then the others."""
    if isinstance(known, dict):
        return known | {name: scale for name, scale in seen.items() if name not in known}
    return list(dict.fromkeys([*known, *seen]))


def _compressed(rows: Sequence[Features], names: Sequence[str]) -> Array:
    """Logarithms, since a pool of 999 should not drown a flag."""
    values = np.array([[row.get(name, 0) for name in names] for row in rows], np.float32)
    return np.asarray(np.sign(values) * np.log1p(abs(values))).reshape(len(rows), len(names))


def embed(weights: Mapping[str, Any], deck: Deck, xp: Any = np) -> tuple[Any, Any, Any]:
    """The deck's embedding, each card's, and any style. `xp` is NumPy, or torch in training."""

    def layer(name: str, signal: Any) -> Any:
        return signal @ weights[name] + weights[f"{name}_bias"]

    alone = layer("card", deck.cards).clip(min=0)
    summary = xp.concatenate([deck.options, deck.shares @ alone])
    whole, style = layer("deck", summary).clip(min=0), None
    among_others = layer("card_in_deck", alone) + whole @ weights["deck_in_card"]
    if "style" in weights:
        style = xp.tanh(layer("style", xp.concatenate([summary, whole])))
        # How the deck that holds a card differs from the other. A seat sees its own cards, so one network
        # knows on either side which deck is whose.
        difference = (2 * deck.shares * deck.leanings) @ alone @ weights["own_deck_in_card"]
        among_others = among_others + deck.leanings[:, None] * difference
    cards = layer("embedding", alone + among_others.clip(min=0)) * EMBEDDING**-0.5
    return whole * READER**-0.5, xp.concatenate([xp.ones_like(cards[:, :1]), cards], axis=1), style


def spread(plain: Any, of_cards: Any, cards: Any, rows: Any, xp: Any = np) -> Any:
    """A row of weights for each entry or action of a deck whose cards have these embeddings."""
    width = plain.shape[1]
    by_card = (cards @ of_cards.reshape(len(of_cards) // EMBEDDING, EMBEDDING, width)).reshape(-1, width)
    return xp.concatenate([xp.zeros((1, width), dtype=plain.dtype), plain, by_card])[rows].sum(0)


def fold(weights: Mapping[str, Any], deck: Deck, xp: Any = np) -> Network:
    whole, cards, style = embed(weights, deck, xp)
    first, last = (
        spread(weights[side], weights[f"card_{side}"], cards, getattr(deck, side), xp)
        for side in ("entries", "actions")
    )
    matrices = [first, *(weights[name] for name in sorted(weights) if name.startswith("trunk"))]
    biases = [
        whole @ weights[f"shift_{depth}"] + weights[f"shift_{depth}_bias"] for depth in range(len(matrices))
    ]
    value = weights["value"].T, weights["value_bias"]
    if style is not None:
        *matrices, last = (
            matrix[:, :-STYLES] + matrix[:, -STYLES:] @ (style[:, None] * weights[f"change_{depth}"])
            for depth, matrix in enumerate([*matrices, last])
        )
        gentle = style * STYLES**-0.5  # So that one step of the optimiser changes a unit but little.
        for depth in range(len(matrices)):
            scale, shift = (gentle @ weights[f"units_{depth}"]).reshape(2, -1)
            matrices[depth], biases[depth] = matrices[depth] * (1 + scale), biases[depth] + shift
        more = gentle @ weights["value_by_style"]
        value = value[0] + more[:-1], value[1] + more[-1]
    trunk = [(matrix.T, bias) for matrix, bias in zip(matrices, biases, strict=True)]
    return Network(trunk, [(last[:, :-1], last[:, -1])], [value])


@dataclass(frozen=True)
class PartlyTrainedNetwork(Network):
    """Folded for a deck with kinds of decision that the decks of its training lacked."""

    new_phases: Array
    """The entries of the observation's `phase` that it has no weights for."""
    new_actions: Array
    """For each action, whether it has none."""

    def at_temperature(self, temperature: float) -> Network:
        return replace(self, policy=super().at_temperature(temperature).policy)

    def bot(self, name: str, game: Game, seed: int | None) -> Bot:
        return _AssistedBot(name, game, seed, self)


class _AssistedBot(NetworkBot):
    """The heuristic makes the decisions of which the network knows nothing."""

    network: PartlyTrainedNetwork

    def weights_and_values(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        weights, values = super().weights_and_values(observations, masks)
        is_in_a_new_phase = observations[:, self.network.new_phases].any(axis=1)
        knows_no_move = ~masks[:, ~self.network.new_actions].any(axis=1)
        rows = np.flatnonzero((is_in_a_new_phase | knows_no_move) & masks.any(axis=1))
        if len(rows):
            weights[rows] = HeuristicBot(self.name, self.game, 0).weights(observations[rows], masks[rows])
        return weights, values

    def decide(self, observations: Array, masks: Array, rows: Array, uniforms: Array) -> tuple[Array, Any]:
        return Bot.decide(self, observations, masks, rows, uniforms)


@dataclass(frozen=True)
class GeneralNetwork:
    inputs: Inputs
    weights: dict[str, Array]

    @classmethod
    def checked(cls, description: Mapping[str, Any], weights: dict[str, Array]) -> "GeneralNetwork":
        """From what a file says."""
        try:
            inputs = TypeAdapter(Inputs).validate_python(description)
        except ValidationError:
            raise InputError("is damaged: its metadata has no valid 'general'") from None
        cards = {feature_in_words(name, inputs.options): scale for name, scale in inputs.cards.items()}
        actions = inputs.actions
        if "let_score 0" in actions:
            actions = [ACTIONS_IN_WORDS.get(name, name) for name in actions]
        network = cls(replace(inputs, cards=cards, actions=actions), weights)
        trunk = network.widths()["trunk"]
        shapes = {name: weight.shape for name, weight in weights.items()}
        if not trunk or network.inputs.shapes(trunk, has_style="style" in weights) != shapes:
            raise InputError("is damaged: its weights do not fit the features that it names")
        return network

    def widths(self) -> dict[str, list[int]]:
        """The settings of a recipe that give this shape."""
        names = itertools.takewhile(self.weights.__contains__, map("shift_{}_bias".format, itertools.count()))
        return {"trunk": [self.weights[name].size for name in names], "policy_head": [], "value_head": []}

    def widened(self, seen: Inputs) -> "GeneralNetwork":
        """It plays the same, with weights to train for a style, and for features and roles that it lacked."""
        own, weights = self.inputs, dict(self.weights)
        inputs = Inputs(
            **{name: _joined(known, getattr(seen, name)) for name, known in vars(own).items()},
        )
        shapes = inputs.shapes(self.widths()["trunk"], has_style="style" in weights)
        for name, shape in shapes.items():
            # These layers read the options before the cards' summary.
            place = len(own.options) if name in ("deck", "style") else len(weights[name])
            weights[name] = np.insert(weights[name], [place] * (shape[0] - len(weights[name])), 0, axis=0)
        return GeneralNetwork(inputs, weights).with_style()

    def with_style(self) -> "GeneralNetwork":
        """A new style changes nothing: of each product that it is in, one factor starts at zero."""
        if "style" in self.weights:
            return self
        rng, shapes = np.random.default_rng(0), self.inputs.shapes(self.widths()["trunk"], has_style=True)
        weights = {name: np.zeros(shape, np.float32) for name, shape in shapes.items()} | self.weights
        for name in filter(_is_styled, self.weights):
            # Mixtures of the layer's own units, which already read what matters. Cards get the same mixtures.
            matrix = weights[name]
            mixing = np.random.default_rng(matrix.shape[1]).standard_normal(
                (matrix.shape[1], STYLES), np.float32
            )
            weights[name] = np.hstack([matrix, matrix @ mixing * matrix.shape[1] ** -0.5])
        options = len(self.inputs.options)
        gains = np.repeat([0.6 * max(options, 1) ** -0.5, 0.02], [options, 2 * READER])
        weights["style"] = (gains[:, None] * rng.standard_normal(shapes["style"])).astype(np.float32)
        return GeneralNetwork(self.inputs, weights)

    def folded(self, game: Game) -> Network:
        deck = self.inputs.read(game.deck_features())
        parts = vars(fold(self.weights, deck)).values()
        trunk, policy, value = (
            [(np.ascontiguousarray(w), np.ascontiguousarray(b)) for w, b in p] for p in parts
        )
        phases = np.arange(game.layout.size)[game.layout.slices.get("phase", slice(0))]
        new_phases, new_actions = phases[~deck.entries[:, phases].any(axis=0)], ~deck.actions.any(axis=0)
        if len(new_phases) or new_actions.any():
            return PartlyTrainedNetwork(trunk, policy, value, new_phases, new_actions)
        return Network(trunk, policy, value)

    def at_temperature(self, temperature: float) -> "GeneralNetwork":
        """As `Network.at_temperature`, on every deck."""
        scaled = {name: self.weights[name] / temperature for name in LOGIT_WEIGHTS}
        return GeneralNetwork(self.inputs, self.weights | scaled)

    def bot(self, name: str, game: Game, seed: int | None) -> Bot:
        return self.folded(game).bot(name, game, seed)

    def tensors(self) -> dict[str, Array]:
        return dict(self.weights)

    def description(self) -> dict[str, Any]:
        return asdict(self.inputs)

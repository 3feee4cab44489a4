"""Any game as a `pyspiel.Game`, over the nodes of its tree."""

import base64
import dataclasses
import json
import zlib
from typing import Any, Self

import numpy as np
import pyspiel

from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, as_record
from matclash_env.errors import InputError
from matclash_env.kernels.recall import NO_MOVE
from matclash_env.registry import load_game
from matclash_env.tree.nodes import MAX_OUTCOMES, Chance, Decision, Memory, Node, tree_of

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_WHOLE_CONFIG = "packed-"
"""Before a config that is spelled out in a game's string, which may hold no comma or bracket."""
_MAX_CONFIG_BYTES = 2**24
_DIGEST_PARTS = 4
_TYPE = pyspiel.GameType(
    short_name="matclash",
    long_name="A game of matclash",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"game": "folkstyle", "config": ""},
)


class OpenSpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, parameters: dict[str, str], game: Game | None = None) -> None:
        """OpenSpiel gives only the parameters, which it has from the game's string."""
        game = game or load_game(parameters["game"], _unpacked(parameters["config"]))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(game.action_names),
            max_chance_outcomes=MAX_OUTCOMES,
            num_players=2,
            min_utility=-game.max_payoff,
            max_utility=game.max_payoff,
            utility_sum=0.0,
            max_game_length=game.step_limit,
        )
        super().__init__(_TYPE, info, parameters)
        self.tree = tree_of(game)

    @classmethod
    def of(cls, game: Game, config_name: str | None = None) -> Self:
        config = _packed(game) if config_name is None else config_name
        return cls({"game": game.versioned_name(), "config": config}, game)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.get_parameters(), self.tree.game)

    def new_initial_state(self) -> "State":
        return State(self, self.tree.root)

    def state_at(self, node: Node) -> "State":
        return State(self, node)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "_Observer":
        """With no kind, OpenSpiel gives the parameters in its place."""
        if not isinstance(kind, pyspiel.IIGObservationType):
            kind, params = pyspiel.IIGObservationType(perfect_recall=False), kind or params
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise InputError("an observer sees all that one seat sees, and takes no parameters")
        return _Observer(self.tree.game, kind.perfect_recall)


def _packed(game: Game) -> str:
    letters = base64.b32encode(zlib.compress(json.dumps(game.full_config()).encode()))
    return _WHOLE_CONFIG + letters.decode().rstrip("=")


def _unpacked(config: str) -> Any:
    if not config.startswith(_WHOLE_CONFIG):
        return config or None
    letters = config.removeprefix(_WHOLE_CONFIG)
    try:
        packed = base64.b32decode(letters + "=" * (-len(letters) % 8))
        return json.loads(zlib.decompressobj().decompress(packed, _MAX_CONFIG_BYTES))
    except (ValueError, zlib.error):
        raise InputError("the config in this game's string is damaged") from None


class _Held:
    """A state's node. OpenSpiel clones a state by deep copies, and serialises it by pickling."""

    __slots__ = ("node",)

    def __init__(self, node: Node) -> None:
        self.node = node

    def __deepcopy__(self, memo: object) -> "_Held":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        node = self.node
        last = node.before if isinstance(node, Chance) else node
        position = last and (last.state.tobytes(), last.memories)
        draw = (node.action, node.answers, node.options) if isinstance(node, Chance) else None
        return _held_again, (node.tree.game, position, draw)


def _held_again(game: Game, position: Any, draw: Any) -> _Held:
    tree, last = tree_of(game), None
    if position is not None:
        if len(position[0]) != game.core.state.itemsize:
            raise InputError("this state was saved by another release of the game")
        last = Decision(tree, np.frombuffer(bytearray(position[0]), np.uint8), memories=position[1])
    if last is not None and draw is None:
        return _Held(last)
    action, answers, options = draw
    node = tree.root if last is None and not answers else tree.after(last, action, answers)
    assert isinstance(node, Chance)
    return _Held(dataclasses.replace(node, options=options))


class State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: OpenSpielGame, node: Node) -> None:
        super().__init__(game)
        self._held = _Held(node)

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialized, (self.get_game(), self.serialize())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __str__(self) -> str:
        """Both seats' views, and the chance that is under way."""
        lines = [_text(self.position, seat) for seat in range(2)]
        if isinstance(node := self._held.node, Chance):
            move = "the deal" if node.before is None else node.tree.game.action_names[node.action]
            lines.append(f"chance in {move}, after {list(node.answers)}, among {node.options}")
        return "\n".join(lines)

    @property
    def position(self) -> Decision | None:
        """At a chance node, the position before its move. None during the deal."""
        node = self._held.node
        return node.before if isinstance(node, Chance) else node

    def current_player(self) -> int:
        node = self._held.node
        if isinstance(node, Chance):
            return _CHANCE
        return _TERMINAL if node.player == NOBODY else node.player

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def returns(self) -> list[float]:
        node = self._held.node
        payoff = 0.0 if isinstance(node, Chance) else node.payoff
        return [payoff, 0 - payoff]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        node = self._held.node
        return list(node.outcomes.items()) if isinstance(node, Chance) else []

    def resample_from_infostate(self, player_id: int, sampler: Any) -> "State":
        """As `env.redeal`. The new state's `history()` starts there."""
        node = self._held.node
        if player_id not in (0, 1):
            raise InputError(f"the players are 0 and 1, not {player_id}")
        if isinstance(node, Decision):
            return State(self.get_game(), node.redealt(player_id, int(sampler() * 2**53)))
        if node.before is not None:
            raise InputError("a state cannot be resampled at a chance node in the middle of a move")
        return State(self.get_game(), node.tree.root)

    def _legal_actions(self, player: int) -> list[int]:
        node = self._held.node
        return node.legal if isinstance(node, Decision) else []

    def _apply_action(self, action: int) -> None:
        self._held = _Held(self._held.node.child(action))

    def _action_to_string(self, player: int, action: int) -> str:
        node = self._held.node
        if player != _CHANCE:
            return node.tree.game.action_names[action]
        return node.name(action) if isinstance(node, Chance) and action in node.outcomes else str(action)


def _deserialized(game: OpenSpielGame, text: str) -> Any:
    return game.deserialize_state(text)


def _text(position: Decision | None, seat: int) -> str:
    if position is None:
        return json.dumps({"seat": seat})
    game = position.tree.game
    return json.dumps(
        game.full_view(as_record(position.state, game.core.state), seat, position.look(seat)[1])
    )


class _Observer:
    def __init__(self, game: Game, recalls: bool) -> None:
        self._recalls, actions = recalls, len(game.action_names)
        sizes = {"observation": game.layout.size}
        if recalls:
            sizes |= {"my_moves": actions, "their_moves": actions, "digest": _DIGEST_PARTS}
        self.tensor = np.zeros(sum(sizes.values()), np.float32)
        self.dict = dict(zip(sizes, np.split(self.tensor, np.cumsum(list(sizes.values()))[:-1]), strict=True))

    def set_from(self, state: State, player: int) -> None:
        self.tensor.fill(0)
        if (position := state.position) is None:
            return
        self.dict["observation"][:] = position.look(player)[0]
        if self._recalls:
            key, recent = position.memories[player]
            for age, (is_mine, action) in enumerate(recent):
                if action != NO_MOVE:
                    self.dict["my_moves" if is_mine else "their_moves"][action] += 0.5**age
            self.dict["digest"][:] = [(key >> 16 * part & 0xFFFF) / 2**16 for part in range(_DIGEST_PARTS)]

    def string_from(self, state: State, player: int) -> str:
        if not self._recalls:
            return _text(state.position, player)
        memory = Memory() if (position := state.position) is None else position.memories[player]
        return f"player_{player} {memory.key:016x}"


pyspiel.register_game(_TYPE, OpenSpielGame)

"""Who plays the decks: a first pilot, which is tuned if it is our network, and one for a second opinion."""

from typing import Any, NamedTuple

from matclash_agents.bots.loading import load_for
from matclash_agents.bots.network import Network, NetworkBot
from matclash_audit.building.pilot import usual_bot
from matclash_env.core.game import Game


class Pilots(NamedTuple):
    first: Any
    """A network, or else a bot as `load` takes it."""
    name: str
    is_trainable: bool
    second: str


def pilots_for(table: Game, bot: Any) -> Pilots:
    """With no `bot` and no `general`, a network is trained from nothing, and must beat `heuristic`."""
    usual = usual_bot(table)
    loaded = load_for(table, usual if bot is None else bot, 0)
    if isinstance(loaded, NetworkBot) and isinstance(loaded.network, Network):
        return Pilots(loaded.network, loaded.name, True, "heuristic")
    if bot is None:
        return Pilots(usual, usual, True, "heuristic")
    second = next(name for name in (usual, "heuristic", "random") if name != loaded.name)
    return Pilots(bot, loaded.name, False, second)

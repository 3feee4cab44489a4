"""A user's module goes through a tiny run first, so that what would fail after hours fails at once."""

from matclash_agents.bots.module import KEEP_AS_BUFFER, ModuleNetwork
from matclash_env.core.game import Game
from matclash_env.errors import InputError, warn
from matclash_training.ppo.learner import Learner
from matclash_training.recipe import Recipe

# The weights must move, since a layer that starts at zero hides all that comes before it.
_TINY = {"games": 16, "rollout": 4, "minibatch": 64, "epochs": 2, "learning_rate": (0.01, 0.01), "average": 0}


def dry_run(game: Game, recipe: Recipe, start: ModuleNetwork | type) -> None:
    """Collect, update, save, load and play."""
    learner = Learner(game, recipe.model_copy(update=_TINY | {"threads": 1}), 0, start=start)
    learner.improve()
    bot, name = learner.network(), type(learner.module).__name__
    assert isinstance(bot, ModuleNetwork)
    with learner.isolated():
        try:
            bot.check_as_a_bot()
            if not bot.plays_as(learner.module):
                raise InputError(f"loaded from its state_dict, it gives other outputs. {KEEP_AS_BUFFER}")
        except InputError as error:
            raise InputError(
                f"network {name}: {str(error).removeprefix(f'network {name} ')}"
            ) from error.__cause__
        if bot.depends_on_seed():
            warn(
                f"{name} keeps something random outside its state_dict. It is drawn again from a stored "
                f"seed, which another release of a library may not repeat. {KEEP_AS_BUFFER}"
            )

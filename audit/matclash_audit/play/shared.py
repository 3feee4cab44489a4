"""The games that all measures share: the bot's training, its self-play, and the explorers' games."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from matclash_agents.bots.bot import RandomBot
from matclash_agents.bots.checkpoint import Checkpoint
from matclash_agents.bots.network import Network
from matclash_audit.budget import PARTS, Amount, Plan, deals_in
from matclash_audit.estimates import Estimate, mean
from matclash_audit.play.jobs import Jobs
from matclash_audit.play.log import Log
from matclash_audit.play.playing import Stubborn, bot_of, match_returns, new_deals, play_match, self_play
from matclash_audit.play.self_play import SelfPlay
from matclash_audit.play.tally import Tally, tally

TRAINING = Amount("steps of training", 1_500_000, 8_000_000)
EXPLORER_TRAINING = Amount("steps of training, each explorer that learns", 250_000, 1_000_000)
EXPLORING = Amount("steps of each explorer", 200_000, 500_000, same_in_every_game=True)
SELF_PLAY_STEPS = Amount("steps of self-play", 1_000_000, 4_000_000, same_in_every_game=True)
SELF_PLAY_GAMES = Amount("games of self-play", 10_000, 40_000)
MATCH = Amount("steps of each match between two bots", 50_000, 400_000)
_UNTRAINED, _LEARNING = ("random", "stubborn", "heuristic"), ("rare events", "long games")
_PILOT_STEPS = 5000


@dataclass(frozen=True)
class Explored:
    """The games of one kind of player against itself."""

    log: Log
    tally: Tally
    training_steps: int = 0


@dataclass(frozen=True)
class Trained:
    checkpoint: Checkpoint
    origin: str
    against_heuristic: Estimate
    return_against_heuristic: Estimate
    usual_steps: float
    """The length of its games."""

    @property
    def network(self) -> Network:
        assert isinstance(self.checkpoint.network, Network)
        return self.checkpoint.network

    @property
    def best_network(self) -> Network | None:
        """It stands for good play, unless the heuristic clearly beats it. Then this is None."""
        return None if self.against_heuristic.below(0.5, 1) else self.network

    @property
    def best_name(self) -> str:
        return "heuristic" if self.best_network is None else "ppo"


@dataclass(frozen=True)
class SharedGames:
    bot: Trained
    explorers: dict[str, Explored]
    self_play: SelfPlay

    @cached_property
    def logs(self) -> dict[str, Log]:
        """The explorers'."""
        return {name: explored.log for name, explored in self.explorers.items()}

    def plain(self) -> dict[str, Any]:
        return {
            "budget": {
                "training_steps": self.bot.checkpoint.steps,
                "started_from": self.bot.origin,
                "hunting_steps": sum(explored.training_steps for explored in self.explorers.values()),
                "checked_steps": sum(len(log.action) for log in self.logs.values()),
                "self_play_games": len(self.self_play.log),
            },
            "best_bot": self.bot.best_name,
            "explorers": {
                name: {"games": len(log), "steps": len(log.action), "longest": int(log.lengths.max())}
                for name, log in self.logs.items()
            },
        }


def play_shared_games(plan: Plan, jobs: Jobs) -> SharedGames:
    learning = [partial(_learn_and_explore, plan, name) for name in _LEARNING]
    untrained = [partial(_explore, plan, name, None) for name in _UNTRAINED]
    first: list[Any] = jobs.part(0, 0.65, "training").run([partial(_train, plan), *learning, *untrained])
    bot, explorers = first[0], dict(zip((*_LEARNING, *_UNTRAINED), first[1:], strict=True))
    playing = [partial(_play_to_win, plan, bot.best_network, part) for part in range(PARTS)]
    second: list[Any] = jobs.part(0.65, 1, "playing").run(
        [partial(_explore, plan, "ppo", bot.network), *playing]
    )
    explorers["ppo"] = second[0]
    in_order = {name: explorers[name] for name in (*_UNTRAINED, "ppo", *_LEARNING)}
    return SharedGames(bot, in_order, SelfPlay.joined(second[1:]))


def _train(plan: Plan) -> Trained:
    from matclash_audit.play.learning import train_bot  # Only the workers that train load torch.

    game, rng = plan.game, plan.chance("against the heuristic")
    checkpoint, origin = train_bot(plan, plan.amount(TRAINING))
    assert isinstance(checkpoint.network, Network)
    bot = bot_of(game, checkpoint.network)
    usual_steps = max(float(self_play(game, bot, _PILOT_STEPS, plan.chance("pilot")).lengths.mean()), 1)
    seeds = new_deals(rng, deals_in(plan.amount(MATCH), usual_steps))
    log, points = play_match(game, [bot, bot_of(game, None)], seeds, rng, usual_steps)
    return Trained(checkpoint, origin, mean(points), mean(match_returns(log), "payoff"), usual_steps)


def _learn_and_explore(plan: Plan, name: str) -> Explored:
    from matclash_audit.play.learning import train_explorer

    network, steps = train_explorer(plan, name, plan.amount(EXPLORER_TRAINING))
    return replace(_explore(plan, name, network), training_steps=steps)


def _explore(plan: Plan, name: str, network: Network | None) -> Explored:
    game, rng = plan.game, plan.chance(f"exploring {name}")
    unskilled = {"random": RandomBot(name, game, 0), "stubborn": Stubborn(game, rng)}
    log = self_play(game, unskilled.get(name) or bot_of(game, network), plan.amount(EXPLORING), rng)
    return Explored(log.without_masks(), tally(game, log))


def _play_to_win(plan: Plan, network: Network | None, part: int) -> SelfPlay:
    game, rng = plan.game, plan.chance(f"self-play {part}")
    steps, most = plan.amount(SELF_PLAY_STEPS) // PARTS, plan.amount(SELF_PLAY_GAMES) // PARTS
    log = self_play(game, bot_of(game, network), steps, rng, most)
    return replace(SelfPlay.of(game, log, rng), log=log.without_masks())

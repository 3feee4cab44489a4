"""Play in the terminal, against a bot or another person."""

import argparse
import contextlib
import secrets
import sys
import warnings
from collections.abc import Iterable

from matclash_agents.bots.loading import load_for
from matclash_app.commands import BOT_HELP, Outcome, add_config_arguments
from matclash_app.puzzles.files import SHIPPED, puzzles_for
from matclash_app.session.opponents import USUAL_OPPONENT, Pace
from matclash_app.session.session import Session
from matclash_env.core.game import Game
from matclash_env.errors import InputError, printable
from matclash_env.files.names import spelling
from matclash_env.files.schema import read_real, read_seat, read_seed, whole_argument
from matclash_env.registry import game_type, load_game
from matclash_env.replay import Replay, read_replay

_PERSON = "human"
_PACE, _SLOWEST_PACE = 0.7, 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", metavar="GAME", help="see 'matclash games'")
    parser.add_argument(
        "--bot", help=f"{_PERSON} for a second person, or {BOT_HELP} (default: {USUAL_OPPONENT})"
    )
    parser.add_argument("--seat", help="yours: 0 (the default), 1 or random")
    parser.add_argument("--seed", metavar="N", help="one seed gives one deal (default: a new deal)")
    add_config_arguments(parser)
    parser.add_argument("--replay", metavar="FILE", help="play on from a replay")
    parser.add_argument("--moves", metavar="N", help="with --replay: from after its first N moves")
    parser.add_argument("--watch", metavar="BOT", help="let this bot take your seat")
    parser.add_argument(
        "--pace", metavar="SECONDS", help=f"for each move of a bot's (default: {_PACE}, or 0 in a pipe)"
    )
    parser.add_argument(
        "--puzzles",
        nargs="?",
        const=SHIPPED,
        metavar="FILE",
        help="solve puzzles (default: the shipped ones)",
    )
    # Taken now, because standard output is diverted while a command runs.
    parser.set_defaults(screen=sys.stdout)


def run(options: argparse.Namespace) -> Outcome:
    from matclash_app.terminal.game_loop import GameLoop, dice_for
    from matclash_app.terminal.screen import Screen

    if options.puzzles is not None:
        return _solve_puzzles(options)
    replay = _replay(options)
    game = load_game(options.game, options.config) if replay is None else replay.game
    seed = None if options.seed is None else read_seed(options.seed)
    seat = _seat("0" if options.seat is None else options.seat, seed)
    screen = Screen(sys.stderr if options.json else options.screen)
    usual_pace = _PACE if screen.is_live else 0
    seconds = usual_pace if options.pace is None else _seconds(options.pace)
    typed = [USUAL_OPPONENT if options.bot is None else options.bot]
    typed.insert(seat, _PERSON if options.watch is None else options.watch)
    chosen = [None if name.lower() == _PERSON else name for name in typed]
    dice = dice_for(seed)
    bots = [None if name is None else load_for(game, name, dice[each]) for each, name in enumerate(chosen)]
    with screen.waiting("Setting up (the first time, the game has to be compiled)"):
        if replay is None:
            session = Session(game, bots, seed, dice=dice)
        else:
            session = Session.from_replay(replay, bots, _moves(options.moves, replay), dice)
        pace = _pace(seconds, game, filter(None, chosen))
    loop = GameLoop(
        screen, session, pace, [printable(name) for name in typed], seat, is_seeded=seed is not None
    )
    return Outcome(loop.run(), loop.report())


def _solve_puzzles(options: argparse.Namespace) -> Outcome:
    from matclash_app.terminal.puzzles import PuzzleLoop
    from matclash_app.terminal.screen import Quit, Screen

    for flag in ("bot", "seat", "seed", "config", "replay", "moves", "watch", "pace"):
        if getattr(options, flag) is not None:
            raise InputError(f"--{flag} is for a game, and cannot go with --puzzles")
    puzzles = puzzles_for(options.game, options.puzzles)
    loop = PuzzleLoop(Screen(sys.stderr if options.json else options.screen), puzzles)
    with contextlib.suppress(Quit, EOFError, KeyboardInterrupt, BrokenPipeError):
        loop.run()
    tried, solved = len(loop.solved), sum(loop.solved.values())
    document = {"game": puzzles[0].replay.game.name, "tried": tried, "solved": solved}
    return Outcome(f"You solved {solved} of the {tried} that you tried.", document)


def _replay(options: argparse.Namespace) -> Replay | None:
    if options.replay is None:
        if options.moves is not None:
            raise InputError("--moves needs --replay FILE")
        if options.game is None:
            raise InputError("name a game, as in 'matclash play folkstyle'; 'matclash games' lists them")
        return None
    if options.config is not None:
        raise InputError("--config cannot change a replay, which holds its own")
    replay = read_replay(options.replay)
    if options.game is not None and game_type(options.game).name != replay.game.name:
        raise InputError(f"{replay.source}: is a game of {replay.game.name}, not of {options.game}")
    return replay


def _moves(typed: str | None, replay: Replay) -> int | None:
    return None if typed is None else whole_argument("--moves", typed, 0, len(replay.moves))


def _seat(typed: str, seed: int | None) -> int:
    if spelling(typed) == "random":
        return secrets.randbelow(2) if seed is None else seed % 2
    try:
        return read_seat(typed)
    except InputError as error:
        raise InputError(f"--seat: {error}") from None


def _seconds(typed: str) -> float:
    try:
        return read_real(typed, 0, _SLOWEST_PACE)
    except InputError as error:
        raise InputError(f"--pace: {error}") from None


def _pace(seconds: float, game: Game, bots: Iterable[str]) -> Pace:
    if not seconds:
        return Pace(most=0)
    pace = Pace(least=seconds)
    with warnings.catch_warnings(action="ignore"):  # The seated bots have given their notes.
        for bot in set(bots):
            pace.warm_up(game, bot)
    return pace

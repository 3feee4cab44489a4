"""Narrate a replay, and check what it expects."""

import argparse
from dataclasses import replace

from matclash_app.commands import Outcome
from matclash_env.errors import printable
from matclash_env.render.words import status
from matclash_env.replay import Replay, play_back, read_replay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a replay, in YAML or JSON")


def run(options: argparse.Namespace) -> Outcome:
    replay = read_replay(options.file)
    playback = play_back(replay)
    note = {"note": replay.note} if replay.note else {}
    lines = [replay.game.title, *map(printable, note.values()), playback.opening, ""]
    for number, words in enumerate(playback.commentary, 1):
        if number - 1 == replay.moment:
            lines += _moment(replay)
        lines.append(f"{number:4}. " + words.replace("\n", "\n      "))
    lines += ["", *replay.game.render_text(playback.view), status(playback.view)]
    failures = [f"{replay.source}: {failure}" for failure in playback.failures]
    return Outcome("\n".join(lines), playback.view | note, failures)


def _moment(replay: Replay) -> list[str]:
    view = play_back(replace(replay, moves=replay.moves[: replay.moment], expect={})).view
    position = [f"      {line}" for line in replay.game.render_text(view)]
    return ["", "  >>> The moment to see, from player 0's seat:", *position, ""]

"""A replay's note says what there is to see in it."""

import dataclasses
from argparse import Namespace

from matclash_app.commands import replay as command
from matclash_env.registry import load_game
from matclash_env.replay import MAX_NOTE, Replay, read_replay, write_replay


def test_a_note_is_told_first_and_as_plain_text(tmp_path):
    write_replay(
        tmp_path / "game.yaml", Replay(load_game("grapple"), 1, ["wait"], note="Nobody\x1b[2J moves.")
    )
    text, document, _ = dataclasses.astuple(command.run(Namespace(file=tmp_path / "game.yaml")))[:3]
    assert text.splitlines()[1].startswith("Nobody")
    assert "\x1b" not in text
    assert document["note"] == "Nobody\x1b[2J moves."


def test_a_replay_with_too_long_a_note_still_opens(tmp_path):
    write_replay(tmp_path / "game.yaml", Replay(load_game("grapple"), 1, [], note="word " * MAX_NOTE))
    assert read_replay(tmp_path / "game.yaml").note.endswith("word...")

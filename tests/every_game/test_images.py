"""`render_mode="rgb_array"`."""

import itertools
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from moviepy import VideoFileClip

import matclash_env
from matclash_env.render import fonts
from matclash_env.render.canvas import Box, Canvas, fitted
from matclash_env.render.guide import Guide
from support import is_over, play, positions

pytestmark = pytest.mark.slow

SHAPE = (608, 800, 3)


def test_each_kind_of_decision_has_its_own_image_of_one_size(game):
    frames = {}
    for env in positions(matclash_env.make(game, render_mode="rgb_array"), 400):
        kind = env.view(env.agent_selection)["phase"], is_over(env)
        if kind not in frames:
            frames[kind] = env.render()
    assert {(frame.shape, frame.dtype.name) for frame in frames.values()} == {(SHAPE, "uint8")}
    assert len({frame.tobytes() for frame in frames.values()}) == len(frames) > 3


def test_an_image_shows_the_seats_own_cards_and_no_others(game):
    env = next(
        env
        for env in itertools.islice(positions(matclash_env.make(game, render_mode="rgb_array"), 50), 1, None)
        if env.view(env.agent_selection)["hand"]
    )
    me = env.agent_selection
    [rival] = set(env.agents) - {me}
    assert (env.redeal(me, seed=1).render() == env.render()).all()
    assert (env.redeal(rival, seed=1).render() != env.render()).any()


@pytest.mark.parametrize(
    ("name", "config", "moves"),
    [
        ("folkstyle", {"deck": {"takedown": 900}, "rules": {"hand_size": 470}}, ""),
        (
            "grapple",
            {"grid": {"columns": 26, "rows": 1}, "fighters": [{"blood": 999}, {"sweat": 1}]},
            "versus",
        ),
        ("grapple", {"pools": {"blood": 999}, "fighters": [{"blood": 1}, {}]}, ""),
        (
            "scuffle",
            {
                "cards": [
                    {"name": "W" * 20 + " \u76f8\u64b2", "type": "action", "colour": "blue", "count": 14}
                ]
            },
            "",
        ),
    ],
)
def test_a_config_at_the_limits_can_be_drawn(name, config, moves):
    assert play(name, moves, config=config, render_mode="rgb_array").render().shape == SHAPE


def test_a_game_with_no_image_of_its_own_gets_its_text():
    env = play("scraplords", "")
    plain = Guide(env.game)
    assert plain.frame(env.view("player_0")).shape == SHAPE
    assert (plain.frame(env.view("player_0")) != plain.frame(env.view("player_1"))).any()


def test_accented_letters_are_drawn():
    def drawn(text):
        return Canvas(text).finish("").tobytes()

    letters = ["e", "\u00e9", "\u00e8", "\u00f1", "\u0142", "\u0416", "\u03a9"]
    assert len({drawn(letter) for letter in [*letters, "\ue000"]}) == len(letters) + 1  # The last is a box.
    assert drawn("e\u0301") == drawn("\u00e9")


def test_gymnasium_records_a_video(game, tmp_path):
    env = gymnasium.make(f"matclash_agents:matclash/{game}-v0", opponent="random", render_mode="rgb_array")
    env = gymnasium.wrappers.RecordVideo(env, str(tmp_path / "videos"))
    env.reset(seed=1)
    env.step(int(env.unwrapped.action_masks().argmax()))
    last = env.unwrapped.render()
    env.close()
    [path] = (tmp_path / "videos").glob("*.mp4")
    with VideoFileClip(path, audio=False) as video:
        recorded = list(video.iter_frames())
    assert len(recorded) == 2
    assert np.abs(recorded[-1].astype(int) - last).mean() < 4


def test_pillow_is_not_loaded_until_an_image_is_drawn():
    script = "import sys, matclash_env; matclash_env.registry.load_game('folkstyle').guide.rules();"
    subprocess.run([sys.executable, "-c", script + "assert 'PIL' not in sys.modules"], check=True)


@pytest.mark.parametrize(
    "name", ["Doppelbeinangriffsverteidigung", "Ein Sehr Langer Kartenname Hier", "相撲" * 7]
)
def test_a_long_name_is_wrapped_whole(name, monkeypatch):
    canvas, drawn = Canvas(""), []
    monkeypatch.setattr(canvas._draw, "text", lambda at, text, *_: drawn.append(text))
    canvas.paragraph(Box(0, 0, 74, 34), name, 12)
    assert "".join(line.removesuffix("-") for line in drawn).replace(" ", "") == name.replace(" ", "")


def test_a_word_is_divided_between_syllables_rather_than_set_tiny():
    assert fitted("Rückenbrücke", 12, 50, 34) == (12, ["Rücken-", "brücke"])
    assert fitted("Takedown", 12, 50, 34) == (10, ["Takedown"])
    assert fitted("x" * 99, 12, 50, 34)[1][-1].endswith("..")


def test_letters_that_the_usual_font_lacks_get_one_that_has_them(monkeypatch):
    usual = Path(fonts.font_file("Takedown"))
    monkeypatch.setattr(fonts, "_installed", lambda: [__file__, str(usual.with_name("STIXGeneral.ttf"))])
    assert Path(fonts.font_file("\N{HIRAGANA LETTER NO}")).name != "DejaVuSans.ttf"
    assert Path(fonts.font_file("Übergriff")) == usual

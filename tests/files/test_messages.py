"""A refusal says what is wrong in our words, and hints only at what is near."""

from typing import Annotated, Literal

import pytest
from pydantic import BeforeValidator, Field

from matclash_env import InputError
from matclash_env.files.names import Names
from matclash_env.files.schema import Listed, Section

CARDS = Names("card", ["takedown", "scramble", "wild", "near_fall_2"], usual={"joker": "wild"})


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("takedwon", "; the nearest is 'takedown'"),
        ("near", "; the nearest is 'near_fall_2'"),
        ("Joker", "; here it is called 'wild'"),
        *(
            (typed, "; choose from takedown, scramble, wild, near_fall_2")
            for typed in ("whizzer", "cradle", "")
        ),
    ],
)
def test_a_hint_is_given_only_when_it_is_near(typed, hint):
    assert CARDS.hint(typed) == hint


class Plain(Section):
    """Pydantic's own types, as a game from another package may use them."""

    usual_names = {"lr": "rate"}
    size: Annotated[int, Field(ge=1)] = 1
    rate: float = 0.1
    fast: bool = False
    mode: Literal["a", "b"] = "a"
    widths: Annotated[Listed[int], Field(max_length=2)] = []
    pair: tuple[int, int] = (0, 0)
    by_number: dict[int, int] = {}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"lr": 1}, "unknown key 'lr'; here it is called 'rate'"),
        ({"size": "big"}, "size: expected a whole number, but found 'big'"),
        ({"size": 0}, "size: must be greater than or equal to 1, but found 0"),
        ({"rate": None}, "rate: expected a number, but found nothing"),
        ({"fast": "2"}, "fast: expected true or false, but found '2'"),
        ({"mode": "c"}, "mode: must be 'a' or 'b', but found 'c'"),
        ({"widths": [1, 2, 3]}, "widths: expected a list of at most 2, but found [1, 2, 3]"),
        ({"pair": [1, 2, 3]}, "pair: expected a list of at most 2, but found [1, 2, 3]"),
        ({"by_number": {"x": 1}}, "by_number.x: expected a whole number, but found 'x'"),
    ],
)
def test_pydantics_errors_are_in_our_words(settings, message):
    with pytest.raises(InputError) as refusal:
        Plain.read(settings, "mine")
    assert str(refusal.value) == f"mine: {message}"


def test_a_long_list_is_refused_at_its_first_mistake():
    looked_up = []

    class Hand(Section):
        cards: Listed[
            Annotated[str, BeforeValidator(lambda name: CARDS.match(looked_up.append(name) or name))]
        ]

    with pytest.raises(InputError, match=r"cards\[1\]: unknown card 'x0'"):
        Hand.read({"cards": ["wild", *(f"x{number}" for number in range(20_000))]}, "setup")
    assert looked_up == ["wild", "x0"]

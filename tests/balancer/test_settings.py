"""What may change, and what is kept."""

import json
import random

import pytest

from matclash_audit.balancer.keeping import is_kept, read_kept
from matclash_audit.balancer.mended import as_file, mended_file
from matclash_audit.balancer.settings import changed, settings_of
from matclash_audit.balancer.space import Space
from matclash_audit.faces import faults_on_faces
from matclash_audit.versions import card_rules
from matclash_env import InputError, InputWarning
from matclash_env.core.config import config_bytes
from matclash_env.editing.files import check_editable
from matclash_env.editing.values import as_played
from matclash_env.files.layering import FileContents
from matclash_env.registry import load_game

TWO_DECKS = {"decks": [{"tin_scout": 9, "bolts": 4}, {"rivet_rat": 9, "bolts": 2}]}


def settings(game):
    """A number of an ability after the first has a # for each before it, and its wording ends in a ?."""
    return {one.name + ("?" if one.place < 0 else "#" * one.place): one for one in settings_of(game)}


def edits(game, config, wanted, too_strong=()):
    """What the balancer makes of these changes. None if it would not make them."""
    loaded, changes = load_game(game, config), {}
    space, found = Space(loaded, settings_of(loaded), too_strong), settings(loaded)
    for name, value in wanted.items():
        if found[name] not in space.settings or value not in space.values_near({}, found[name]):
            return None
        changes = changed(changes, found[name], value)
    made = space.made(changes)
    return made and {".".join(map(str, key)): value for key, value in made.edits.items()}


def test_counts_card_numbers_and_options_may_change():
    card = {"like": "push_out", "ability": "on play: score 9, draw 1"}
    found = settings(load_game("freestyle", {"cards": {"lunge": card}, "deck": {"pin": 3}}))
    assert (found["deck.pin"].value, found["deck.pin"].standard) == (3, 1)
    assert [found[f"cards.lunge.{key}"].value for key in ("points", "ability", "ability#")] == [1, 9, 1]
    assert found["rules.must_play"].choices == (False, True)
    assert found["rules.defended_reversal"].choices == ("neutral", "bottom")
    assert not {"cards.pin.threat", "cards.takedown.position", "cards.defense.points"} & {*found}


def test_cards_that_share_a_name_change_together_unless_they_differ():
    found = settings(load_game("scuffle", {"cards": {"escape_blue_green": {"points": 2}}}))
    assert (found["deck.takedown"].value, len(found["cards.takedown.points"].cards)) == (12, 6)
    assert {"cards.escape_blue_green.points", "charts.penalty[2]"} <= {*found}
    assert not {"cards.escape.points", "deck.takedown_blue_green"} & {*found}


def test_with_a_deck_for_each_seat_those_hold_the_counts():
    found = settings(load_game("scraplords", TWO_DECKS))
    assert {name for name in found if found[name].is_count} == {
        "decks[0].tin_scout",
        "decks[0].bolts",
        "decks[1].rivet_rat",
        "decks[1].bolts",
    }
    assert "cards.crane_queen.attack" not in found


def test_one_large_change_costs_less_than_two_small_ones():
    pin = settings(load_game("folkstyle", {"deck": {"pin": 8}}))["deck.pin"]
    assert pin.cost(8) == 0 < pin.cost(7) < pin.cost(3) < pin.cost(80) < 2 * pin.cost(7)


@pytest.mark.parametrize(
    ("game", "config", "keep", "kept", "free"),
    [
        ("folkstyle", None, "rules", "rules.draws", "deck.pin"),
        ("folkstyle", None, "Deck.Mat Beast", "deck.mat_beast", "deck.pin"),
        ("folkstyle", None, "cards.takedown", "deck.takedown", "deck.escape"),
        ("folkstyle", None, "cards.takedown.count", "deck.takedown", "cards.takedown.points"),
        ("folkstyle", None, "cards", "cards.takedown.points", "deck.takedown"),
        (
            "folkstyle",
            {"cards": {"Mr. T": {"like": "escape"}}},
            "cards.Mr. T.pts",
            "cards.Mr. T.points",
            "deck.Mr. T",
        ),
        ("scuffle", None, "deck.takedown_blue_green", "deck.takedown", "deck.escape"),
        ("scuffle", None, "charts.penalty[1]", "charts.penalty[1]", "charts.penalty[0]"),
        ("scraplords", TWO_DECKS, "deck.bolts", "decks[1].bolts", "decks[1].rivet_rat"),
        ("scraplords", TWO_DECKS, "decks[0]", "decks[0].bolts", "decks[1].bolts"),
        ("grapple", None, "tiers.basic", "tiers.basic.hit.tears", "pools.tears"),
    ],
)
def test_a_kept_key_protects_all_that_is_under_it(game, config, keep, kept, free):
    loaded = load_game(game, config)
    keys, found = read_kept(loaded, [keep]), settings(loaded)
    assert [is_kept(loaded, found[name], keys) for name in (kept, free)] == [True, False]


@pytest.mark.parametrize(
    ("keep", "message"),
    [
        ("rule", "the nearest is 'rules'"),
        ("deck.mat_best", "the nearest is 'mat_beast'"),
        ("mat_beast", "such as deck.mat_beast"),
        ("rules.draws.x", "'draws' has no parts"),
        ("", "name a key"),
        (3, "name a key"),
    ],
)
def test_a_key_that_the_config_lacks_is_refused(keep, message):
    with pytest.raises(InputError, match=message):
        read_kept(load_game("folkstyle"), [keep])


def test_a_stand_in_is_left_alone():
    found = settings(load_game("scraplords", {"cards": {"tin_scout": {"stand_in": True}}}))
    assert not [name for name in found if "tin_scout" in name]


LUNGE = {
    "cards": {"lunge": {"like": "takedown", "count": 4, "points": 8, "ability": "on play: draw two cards"}}
}


@pytest.mark.parametrize(
    ("wanted", "made"),
    [
        ({"cards.lunge.points": 4}, {"cards.lunge.points": 4}),
        ({"cards.lunge.points": 9}, None),
        ({"cards.lunge.ability": 1}, {"cards.lunge.ability": "on play: draw 1 card"}),
        ({"cards.lunge.ability": 3}, None),
        ({"deck.lunge": 2}, {"deck.lunge": 2, "deck.takedown": 12}),
        ({"deck.lunge": 6}, None),
        ({"deck.lunge": 0}, None),
        ({"deck.defense": 11}, {"deck.defense": 11, "deck.takedown": 8}),
        ({"deck.defense": 11, "deck.escape": 4}, {"deck.defense": 11, "deck.escape": 4}),
        ({"deck.escape": 12}, None),
        ({"deck.defense": 4}, None),
        ({"cards.near_fall_2.points": 1}, None),
        ({"cards.scramble.points": 10}, {"cards.scramble.points": 10}),
        ({"cards.scramble.points": 15}, None),
    ],
)
def test_a_strong_card_only_loses_and_the_deck_keeps_its_size_and_its_names(wanted, made):
    assert edits("folkstyle", LUNGE, wanted, too_strong=["lunge"]) == made


def test_a_ladder_stays_in_order_and_a_slip_can_be_put_back():
    assert edits("freestyle", None, {"cards.chest_wrap.points": 3})
    assert edits("freestyle", None, {"cards.chest_wrap.points": 6}) is None
    big = {"cards": {"big": {"like": "takedown", "points": 12}}}
    assert edits("folkstyle", big, {"cards.big.points": 3}, ["big"]) == {"cards.big.points": 3}
    slip = {"cards": {"near_fall_3": {"points": 33}}}
    assert edits("folkstyle", slip, {"cards.near_fall_3.points": 3}, ["near_fall_3"])
    assert edits("folkstyle", slip, {"cards.near_fall_3.points": 8}, ["near_fall_3"]) is None


def test_a_draft_trades_copies_within_what_keeps_it_even():
    made = edits("scraplords", None, {"deck.crane_queen": 3})
    assert made == {"deck.crane_queen": 3, "deck.tin_scout": 6}
    assert edits("scraplords", TWO_DECKS, {"decks[1].bolts": 4}) == {
        "decks.1.bolts": 4,
        "decks.1.rivet_rat": 7,
    }


def test_a_condition_and_a_number_change_one_ability_together():
    wording = settings(load_game("folkstyle", LUNGE))["cards.lunge.ability?"]
    made = edits("folkstyle", LUNGE, {"cards.lunge.ability?": wording.choices[1], "cards.lunge.ability": 1})
    assert made == {"cards.lunge.ability": wording.choices[1].replace("draw 2", "draw 1")}


@pytest.mark.filterwarnings("ignore:nothing can stop")
@pytest.mark.parametrize(
    ("game", "card", "mildest"),
    [
        ("folkstyle", {"like": "takedown", "ability": "on play, if on top: score 1"}, "on play: score 1"),
        ("freestyle", {"like": "leg_lace", "ability": "on being stopped: draw 1"}, "on play: draw 1"),
        ("folkstyle", {"like": "takedown", "ability": "on play: play again"}, "on scoring: play again"),
        ("scraplords", {"like": "tin_scout", "count": 2, "ability": "always: cannot be captured"}, ""),
    ],
)
def test_an_ability_at_fault_is_reworded_before_it_is_taken_off(game, card, mildest):
    loaded = load_game(game, {"cards": {"odd": card}})
    wording = settings(loaded)["cards.odd.ability?"]
    assert min(wording.choices[1:], key=wording.cost) == mildest
    assert "" in wording.choices
    file, made = as_file({"cards": {"odd": card}}), Space(loaded, [wording]).made({wording: mildest})
    assert loaded.face_faults()
    assert not mended_file(file, made.edits, made.game)[1].face_faults()


@pytest.mark.filterwarnings("error:the config is written afresh")
@pytest.mark.parametrize("form", ["mine.yaml", "mine.csv"])
@pytest.mark.parametrize(
    ("key", "own", "usual"), [("answered_by", ["wild"], ("defense",)), ("position", "any", "neutral")]
)
def test_a_word_of_an_own_card_may_become_its_models(key, own, usual, form):
    loaded = load_game("freestyle", {"cards": {"odd": {"like": "throw", key: own}}})
    file, setting = FileContents(form, config_bytes(loaded, form)), settings(loaded)[f"cards.odd.{key}"]
    assert setting.choices[1:] == (usual,)
    made = Space(loaded, [setting]).made({setting: usual})
    rules = card_rules(
        load_game("freestyle", file._replace(data=mended_file(file, made.edits, made.game)[0]))
    )
    assert rules["odd"] == rules["throw"]


def test_a_threat_that_nothing_answers_may_be_given_the_usual_answer():
    config = {"cards": {"odd": {"count": 1, "position": "top", "threat": True, "answered_by": []}}}
    wanted = {"cards.odd.answered_by": ("defense",)}
    assert edits("folkstyle", config, wanted) == {"cards.odd.answered_by": ["defense"]}


def test_a_card_that_gains_by_a_stop_is_not_mended_by_gaining_in_another_way():
    config = {"cards": {"odd": {"like": "takedown", "ability": "on being stopped: score 6, go to top"}}}
    loaded = load_game("folkstyle", config)
    found = settings(loaded)
    assert all("being stopped" in text for text in found["cards.odd.ability?"].choices if text)
    faults = [finding.excess for finding in faults_on_faces(loaded)]
    assert not Space(loaded, [], ["odd"]).can_clear([found["cards.odd.points"]], faults)


def test_a_card_that_does_nothing_may_be_given_points():
    assert edits("folkstyle", {"cards": {"odd": {"count": 2}}}, {"cards.odd.points": 1})


def test_a_file_that_fails_after_the_search_is_written_afresh(monkeypatch):
    def refuse(*_):
        raise InputError("it is odd")

    monkeypatch.setattr("matclash_audit.balancer.mended.edited_file", refuse)
    wanted = load_game("folkstyle", {"deck": {"pin": 3}})
    with pytest.warns(InputWarning, match="written afresh"):
        data, _ = mended_file(FileContents("balanced.json", b"{}"), [("deck", "pin")], wanted)
    assert json.loads(data)["deck"]["pin"] == 3


@pytest.mark.filterwarnings("error:the config is written afresh")
@pytest.mark.parametrize(
    ("game", "config", "form"),
    [
        ("folkstyle", "expansion", "as shipped"),
        ("freestyle_dual", None, "as shipped"),
        ("scuffle", "gambits", "as shipped"),
        ("grapple", "armed", "as shipped"),
        ("scraplords", TWO_DECKS, "as shipped"),
        pytest.param("scraplords", "junkyard_gangs", ".csv", marks=pytest.mark.slow),
        ("scuffle", "since_2024", ".yaml"),
        ("freestyle", "small", ".json"),
    ],
)
def test_any_changes_read_back_from_any_form(game, config, form):
    loaded, rng = load_game(game, config), random.Random(0)
    if form != "as shipped":
        given = FileContents(f"mine{form}", config_bytes(loaded, f"mine{form}"))
    elif isinstance(config, str):
        given = FileContents("mine.yaml", loaded.shipped_configs()[config].read_bytes())
    else:
        given = config or {}
    loaded = load_game(game, given)
    space, changes = Space(loaded, settings_of(loaded)), {}
    while len(changes) < 8:
        setting = rng.choice(space.settings)
        for value in rng.sample(values := space.values_near(changes, setting), min(len(values), 1)):
            if space.made(more := changed(changes, setting, value)):
                changes = more
    file, made = as_file(given), space.made(changes)
    data, _ = mended_file(file, made.edits, made.game)
    assert as_played(load_game(game, file._replace(data=data))) == as_played(made.game)


def test_an_ability_at_fault_is_found_after_a_card_with_no_copies():
    odd = {"like": "tin_scout", "count": 2, "ability": "always: cannot be captured"}
    loaded = load_game("scraplords", {"deck": {"rivet_rat": 0}, "cards": {"odd": odd}})
    assert "" in settings(loaded)["cards.odd.ability?"].choices


@pytest.mark.parametrize(
    ("game", "model"), [("folkstyle", "takedown"), ("scuffle", "takedown"), ("scraplords", "tin_scout")]
)
def test_a_config_that_only_adds_a_card_can_be_written_back(game, model):
    config = {"cards": {"odd": {"like": model, "count": 6}}}
    check_editable(as_file(config), load_game(game, config))

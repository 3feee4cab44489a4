"""Until the end, nothing that the server sends depends on what the person cannot see."""

import json
import random
import time

import pytest

from matclash_app.session.session import Session
from matclash_app.web import reviews
from matclash_app.web.table import Table
from matclash_app.web.visit import Visit
from support import AGENTS
from web.opponents import HEURISTIC, SEARCH

pytestmark = pytest.mark.filterwarnings("ignore:ppo was trained on another config")

SEED = 7_312_458_906_113


@pytest.mark.parametrize("seat", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_every_message_would_be_the_same_with_other_hidden_cards(serve, game, seat):
    client, rng = serve(seed=SEED), random.Random(seat)
    message = client.deal(game, seat=seat)
    table = client.manager.tables[message["id"]]
    session, redeals_that_differed, hints = table.session, 0, 0
    hinted = {*range(8), *range(30, 34)}
    while not message["scene"]["view"]["result"]:
        assert str(SEED) not in json.dumps(message)
        assert message["log"]["lines"][-1]["text"] == session.narrate([seat])
        # A hint is a search, so it is asked for only now and then.
        is_asked = not message["automatic"] and len(session.steps) in hinted
        hints += is_asked
        hint = is_asked and client.ask(f"tables/{table.id}/hint")

        true_env = session._env
        session._env = true_env.redeal(AGENTS[seat], rng.getrandbits(32))
        real, redealt = (
            session.game.hidden(env.get_state().record(0), seat) for env in (true_env, session._env)
        )
        redeals_that_differed += real != redealt
        assert message == (Visit(table).whole() if "about" in message else Visit(table).news())
        if is_asked:
            # Some builds of BLAS round the last bit differently from call to call.
            moves = [
                one | {"probability": pytest.approx(one["probability"], abs=1e-5)} for one in hint["moves"]
            ]
            rounded = {"chance": pytest.approx(hint["chance"], abs=1e-6), "moves": moves}
            assert reviews.hint(table) == hint | rounded
        session._env = true_env
        message = client.go_on(message, rng.choice)
    assert min(redeals_that_differed, hints) > 0


def test_a_bots_forced_move_reads_like_a_chosen_one(client):
    def story(their_hand):
        table = client.bout("near_fall_2", their_hand)
        held = client.manager.tables[table["id"]]
        messages = [table, client.change(table, "step")]
        held.session.play("pass")
        held.changed()
        return held.session.steps[-1].forced, [
            message | {"id": None} for message in [*messages, Visit(held).whole()]
        ]

    (was_forced, forced_story), (other_was_forced, chosen_story) = story("escape"), story("takedown")
    assert (was_forced, other_was_forced) == (True, False)
    assert forced_story == chosen_story


def test_a_bots_forced_move_is_held_back_as_long_as_it_has_lately_thought(client):
    table = client.go_on(client.bout("near_fall_2", "escape", opponent=SEARCH))
    held = client.manager.tables[table["id"]]
    thinking_times = held.opponents[1].pace._thinking_times
    assert thinking_times
    thinking_times.append(0.3)
    start = time.perf_counter()
    client.change(table, "step")
    assert time.perf_counter() - start > 0.25
    assert held.session.steps[-1].forced


def test_review_and_playing_on_wait_for_the_end(client):
    table = client.deal()
    path = f"tables/{table['id']}"

    def statuses():
        looks = [client.get(f"{path}/review/{part}") for part in ("0", "1", "1/mistakes", "1/positions/0")]
        return {reply.status_code for reply in [*looks, client.post(f"{path}/play-on", json={"position": 0})]}

    assert statuses() == {403}
    assert not client.ask(path)["practice"]
    table = client.finish(table)
    assert statuses() == {200}
    copy = client.change(table, "undo")
    assert copy["practice"]
    assert client.get(f"tables/{copy['id']}/review/0").status_code == 403


def test_there_is_no_hint_and_no_moving_for_the_bot(client):
    table = client.go_on(client.bout("near_fall_2", "takedown"))
    path = f"tables/{table['id']}"
    replies = [client.get(f"{path}/hint"), client.post(f"{path}/move", json={"version": 1, "move": "pin"})]
    assert [reply.json() for reply in replies] == [{"error": "it is not your move"}] * 2


def test_without_a_seed_no_two_tables_share_a_deal(serve):
    client = serve(seed=None)
    first = client.deal()
    second = client.ask(f"tables/{first['id']}/rematch", {})
    seeds = [client.manager.tables[table["id"]].session.seed for table in (first, second)]
    assert abs(seeds[0] - seeds[1]) > 2**20


def test_only_a_table_without_a_person_shows_both_hands(menu):
    deck = menu.decks["folkstyle"]["default"]
    watched = Table(deck, Session(deck.game, [object(), object()], 0), [deck.opponents[HEURISTIC]] * 2)
    played = Table(deck, Session(deck.game, [None, object()], 0), [None, deck.opponents[HEURISTIC]])
    assert Visit(watched).news()["scene"]["rival"] == watched.session.view(1)
    assert Visit(played).news()["scene"]["rival"] is None

"""A seat learns nothing of what it cannot see."""

import itertools
from collections import Counter

import numpy as np
import pytest

import matclash_env
from matclash_env.core.state import as_record
from support import AGENTS, is_over, positions, random_action, seen_by

SEATS = pytest.mark.parametrize("seat", [0, pytest.param(1, marks=pytest.mark.slow)])


@SEATS
def test_a_redeal_leaves_all_that_the_seat_sees(game, seat):
    rng = np.random.default_rng(0)
    for step, env in enumerate(positions(matclash_env.make(game), 1200, seed=seat)):
        if step % 3 == 0 or is_over(env):
            before = env._state.copy()
            twin = env.redeal(AGENTS[seat], seed=step)
            assert (env._state == before).all()
            assert seen_by(twin, AGENTS[seat]) == seen_by(env, AGENTS[seat])
            assert twin.game.violations(twin._record()) == []
            if not is_over(twin):
                twin.step(random_action(twin, rng))
                assert twin.game.violations(twin._record()) == []


@SEATS
def test_a_redeal_keeps_no_trace_of_the_hidden_cards(game, seat):
    """Two games that look alike are redealt alike, so a search cannot lean toward the truth."""
    rng, agent = np.random.default_rng(0), AGENTS[seat]
    for step, env in enumerate(positions(matclash_env.make(game), 600, seed=seat)):
        if step % 20 == 0:
            one, two = env.redeal(agent, seed=7), env.redeal(agent, seed=step).redeal(agent, seed=7)
            assert (one._state == two._state).all()
            for _ in range(15):
                assert one.game.places(one._record()) == two.game.places(two._record())
                if not is_over(one):
                    action = random_action(one, rng)
                    one.step(action)
                    two.step(action)


@SEATS
def test_a_redeal_can_move_every_hidden_card(game, seat):
    checked = 0
    for env in itertools.islice(positions(matclash_env.make(game), 600, seed=seat), 0, None, 37):
        pools = env.game.hidden(env._record(), seat)
        unmoved = {
            (index, place, card): copies
            for index, pool in enumerate(pools)
            for place, cards in pool.items()
            for card, copies in Counter(cards).items()
            if any(
                rival != card for elsewhere, others in pool.items() if elsewhere != place for rival in others
            )
        }
        checked += len(unmoved)
        for seed in range(1000):
            moved = env.game.hidden(env.redeal(AGENTS[seat], seed=seed)._record(), seat)
            unmoved = {
                (i, at, card): n for (i, at, card), n in unmoved.items() if moved[i][at].count(card) == n
            }
            if not unmoved:
                break
        assert unmoved == {}
    assert checked > 0


@SEATS
def test_narration_for_a_seat_tells_nothing_that_it_cannot_see(game, seat):
    """Where one move leaves two games looking alike, it is told in the same words."""
    env, rng, agent, compared = matclash_env.make(game), np.random.default_rng(0), AGENTS[seat], 0

    def tell(table, action):
        before = as_record(table._state.copy(), table.game.core.state)
        table.step(action)
        return table.game.narrate(
            before, table.game.slots[table.action_names[action]], table._record(), [seat]
        )

    for seed in range(100):
        env.reset(seed=seed)
        twin = env.redeal(agent, seed=seed)
        assert env.game.introduce(env._record(), [seat]) == env.game.introduce(twin._record(), [seat])
        while not is_over(env):
            twin, action = env.redeal(agent, seed=compared), random_action(env, rng)
            words = tell(env, action)
            if twin.observe(twin.agent_selection)["action_mask"][action]:
                twins_words = tell(twin, action)
                if twin.view(agent) == env.view(agent):
                    assert twins_words == words
                    compared += 1
        if compared > 300:
            break
    assert compared > 300

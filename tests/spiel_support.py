"""What the tests of OpenSpiel's games and of exact scores share."""

from matclash_env.registry import load_game


def with_deck(deck, draws=0, **more):
    """A freestyle config with these cards alone, and hands of one before the start draw."""
    no_cards = dict.fromkeys(load_game("freestyle").config.deck, 0)
    return {"deck": no_cards | deck, "rules": {"hand_size": 1, "draws": draws}, **more}


TINY = with_deck({"takedown": 2, "defense": 2, "pin": 1})


def sampled(game, rng, decisions=None):
    """A state after so many random decisions and the chance that follows them, or at the end."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(outcomes, p=chances))
        elif decisions == 0:
            break
        else:
            state.apply_action(rng.choice(state.legal_actions()))
            decisions = decisions and decisions - 1
    return state
